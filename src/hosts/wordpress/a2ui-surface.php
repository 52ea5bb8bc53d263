<?php
/**
 * Plugin Name: A2UI Surface
 * Description: Shows an AI agent's UI, with a block or the [a2ui_surface] shortcode.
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
const BLOCK   = 'a2ui/surface';
const VERSION = '%VERSION%';

require __DIR__ . '/settings.php';

/** The div that the script mounts on. The script, not this plugin, decides what the div may reach. */
function markup( array $values, string $wrapper = '' ): string {
	$known = \WP_Block_Type_Registry::get_instance()->get_registered( BLOCK )->attributes;
	$html  = '';
	foreach ( $values as $name => $value ) {
		if ( ( $known[ $name ]['role'] ?? '' ) === 'content' && is_scalar( $value ) && false !== $value && '' !== $value ) {
			// WordPress runs shortcodes even inside attributes.
			$text  = strtr( esc_attr( true === $value ? '' : $value ), array( '[' => '&#091;', ']' => '&#093;' ) );
			$html .= sprintf( ' data-%s="%s"', $name, $text );
		}
	}
	wp_enqueue_script( HANDLE );
	return "<div $wrapper data-a2ui-surface=\"\"$html></div>";
}

function render_block( array $attributes ): string {
	return markup( $attributes, get_block_wrapper_attributes() );
}

/** A bare word, as in [a2ui_surface strict], comes with a number for its key. */
function render_shortcode( $attributes ): string {
	$values = array();
	foreach ( (array) $attributes as $name => $value ) {
		$values[ is_int( $name ) ? $value : $name ] = is_int( $name ) ? true : $value;
	}
	return markup( $values );
}

/** Loads the script for a div or element that was written by hand. */
function notice_markup( $html ) {
	if ( is_string( $html ) && ! doing_filter( 'get_the_excerpt' ) && preg_match( '/<(a2ui-surface|div\s[^<>]*data-a2ui-surface)/', $html ) ) {
		wp_enqueue_script( HANDLE );
	}
	return $html;
}

/** In a tag of their own that holds no code, so that an optimiser has no reason to move or merge it. */
function print_lists(): void {
	if ( ! wp_script_is( HANDLE ) ) {
		return;
	}
	wp_print_inline_script_tag(
		'{}',
		array(
			'type'                      => 'application/json',
			'data-a2ui-agents'          => get_option( AGENTS, '' ),
			'data-a2ui-allowed-origins' => get_option( MEDIA_ORIGINS, '' ),
		)
	);
}

function register(): void {
	wp_register_script( HANDLE, plugins_url( 'a2ui-surface.min.js', __FILE__ ), array(), VERSION, true );
	wp_register_script(
		HANDLE . '-editor',
		plugins_url( 'editor.js', __FILE__ ),
		array( 'wp-blocks', 'wp-block-editor', 'wp-components', 'wp-element', 'wp-i18n' ),
		VERSION
	);
	register_block_type( __DIR__, array( 'render_callback' => __NAMESPACE__ . '\render_block' ) );
	add_shortcode( 'a2ui_surface', __NAMESPACE__ . '\render_shortcode' );
}

add_action( 'init', __NAMESPACE__ . '\register' );
add_action( 'wp_footer', __NAMESPACE__ . '\print_lists', 19 );
foreach ( array( 'the_content', 'render_block_core/html', 'widget_text' ) as $a2ui_filter ) {
	add_filter( $a2ui_filter, __NAMESPACE__ . '\notice_markup', 99 );
}
