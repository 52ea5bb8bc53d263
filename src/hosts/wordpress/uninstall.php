<?php

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

delete_option( 'a2ui_surface_agents' );
delete_option( 'a2ui_surface_media_origins' );
