<?php
/**
 * Plugin Name: A2UI Surface
 * Description: Shows an AI agent's UI and its chat, with blocks, shortcodes or a floating button.
 * Version: %VERSION%
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: Apache-2.0
 * Text Domain: a2ui-surface
 * Update URI: false
 */

namespace A2UI_Surface;

defined( 'ABSPATH' ) || exit;

const HANDLE  = 'a2ui-surface';
const VERSION = '%VERSION%';

require __DIR__ . '/settings.php';
require __DIR__ . '/script.php';
require __DIR__ . '/blocks.php';
