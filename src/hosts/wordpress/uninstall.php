<?php

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

foreach ( array( 'agents', 'media_origins', 'chat_agent', 'chat_protocol', 'chat_heading' ) as $a2ui_option ) {
	delete_option( "a2ui_surface_$a2ui_option" );
}
