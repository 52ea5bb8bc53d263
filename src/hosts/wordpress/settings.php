<?php
/** The page on which the site's owner lists what authors' surfaces may reach. */

namespace A2UI_Surface;

defined( 'ABSPATH' ) || exit;

const AGENTS        = 'a2ui_surface_agents';
const MEDIA_ORIGINS = 'a2ui_surface_media_origins';

/** Keeps the entries that match, one a line, and names each of the others. */
function clean_list( string $option, string $pattern, $text ): string {
	$kept = array();
	foreach ( preg_split( '/\s+/', is_string( $text ) ? $text : '', -1, PREG_SPLIT_NO_EMPTY ) as $entry ) {
		if ( preg_match( $pattern, $entry ) ) {
			$kept[] = $entry;
		} else {
			/* translators: %s: what was entered */
			$message = sprintf( __( 'Left out, as it is not a valid address: %s', 'a2ui-surface' ), $entry );
			add_settings_error( $option, $option, esc_html( $message ) );
		}
	}
	return implode( "\n", $kept );
}

function add_list( string $option, string $pattern, string $label, string $help ): void {
	register_setting( HANDLE, $option, array( 'sanitize_callback' => fn( $text ) => clean_list( $option, $pattern, $text ) ) );
	add_settings_field(
		$option,
		esc_html( $label ),
		fn() => printf(
			'<textarea id="%1$s" name="%1$s" rows="4" class="large-text code" aria-describedby="%1$s_help">%2$s</textarea><p id="%1$s_help" class="description">%3$s</p>',
			esc_attr( $option ),
			esc_textarea( get_option( $option, '' ) ),
			esc_html( $help )
		),
		HANDLE,
		'default',
		array( 'label_for' => $option )
	);
}

function add_lists(): void {
	add_settings_section( 'default', '', '__return_null', HANDLE );
	add_list(
		AGENTS,
		'~^((https?|wss?)://[\w.:\[\]-]+(?=/|$)|(?=/(?!/)))[^"<>\\\\]*$~i',
		__( 'Agents', 'a2ui-surface' ),
		__( 'One a line, such as https://agent.example/ui. Anyone who can write a post can make its readers talk to these addresses and those below them.', 'a2ui-surface' )
	);
	add_list(
		MEDIA_ORIGINS,
		'~^https?://(\*\.)?[\w.:\[\]-]+/?$~i',
		__( 'Media origins', 'a2ui-surface' ),
		__( 'One a line, such as https://cdn.example. Images and videos from anywhere but these, this site and the agent load only on a click.', 'a2ui-surface' )
	);
}

function render_settings(): void {
	echo '<div class="wrap"><h1>A2UI Surface</h1><form method="post" action="options.php">';
	settings_fields( HANDLE );
	do_settings_sections( HANDLE );
	submit_button();
	echo '</form></div>';
}

add_action( 'admin_init', __NAMESPACE__ . '\add_lists' );
add_action(
	'admin_menu',
	fn() => add_options_page( 'A2UI Surface', 'A2UI Surface', 'manage_options', HANDLE, __NAMESPACE__ . '\render_settings' )
);
