<?php
/** The page on which the site's owner lists what authors' surfaces may reach, and sets up the floating chat. */

namespace A2UI_Surface;

defined( 'ABSPATH' ) || exit;

const AGENTS        = 'a2ui_surface_agents';
const MEDIA_ORIGINS = 'a2ui_surface_media_origins';
const CHAT_AGENT    = 'a2ui_surface_chat_agent';
const CHAT_PROTOCOL = 'a2ui_surface_chat_protocol';
const CHAT_HEADING  = 'a2ui_surface_chat_heading';

const ADDRESS   = '~^((https?|wss?)://[\w.:\[\]-]+(?=/|$)|(?=/(?!/)))[^"<>\\\\]*$~i';
const ORIGIN    = '~^https?://(\*\.)?[\w.:\[\]-]+/?$~i';
const PROTOCOLS = array( '' => 'A2UI', 'a2a' => 'A2A', 'ag-ui' => 'AG-UI' );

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

function textarea( string $attributes, string $value ): string {
	return "<textarea $attributes rows=\"4\" class=\"large-text code\">" . esc_textarea( $value ) . '</textarea>';
}

function text_input( string $attributes, string $value ): string {
	return "<input $attributes type=\"text\" class=\"regular-text\" value=\"" . esc_attr( $value ) . '">';
}

function protocol_select( string $attributes, string $value ): string {
	$options = '';
	foreach ( PROTOCOLS as $name => $label ) {
		$options .= "<option value=\"$name\"" . selected( $value, $name, false ) . ">$label</option>";
	}
	return "<select $attributes>$options</select>";
}

/** `$control` names one of the three functions above. */
function add_field( string $section, string $option, string $control, callable $clean, string $label, string $help ): void {
	register_setting( HANDLE, $option, array( 'sanitize_callback' => $clean ) );
	$print = function () use ( $option, $control, $help ) {
		$draw = __NAMESPACE__ . "\\$control";
		echo $draw( "id=\"$option\" name=\"$option\" aria-describedby=\"{$option}_help\"", get_option( $option, '' ) );
		printf( '<p id="%s_help" class="description">%s</p>', esc_attr( $option ), esc_html( $help ) );
	};
	add_settings_field( $option, esc_html( $label ), $print, HANDLE, $section, array( 'label_for' => $option ) );
}

function add_lists(): void {
	add_settings_section( 'lists', '', '__return_null', HANDLE );
	add_field(
		'lists',
		AGENTS,
		'textarea',
		fn( $text ) => clean_list( AGENTS, ADDRESS, $text ),
		__( 'Agents', 'a2ui-surface' ),
		__( 'One a line, such as https://agent.example/ui. Anyone who can write a post can make its readers talk to these addresses and those below them.', 'a2ui-surface' )
	);
	add_field(
		'lists',
		MEDIA_ORIGINS,
		'textarea',
		fn( $text ) => clean_list( MEDIA_ORIGINS, ORIGIN, $text ),
		__( 'Media origins', 'a2ui-surface' ),
		__( 'One a line, such as https://cdn.example. Images and videos from anywhere but these, this site and the agent load only on a click.', 'a2ui-surface' )
	);
}

function add_floating_chat(): void {
	add_settings_section( 'chat', esc_html__( 'Floating chat', 'a2ui-surface' ), '__return_null', HANDLE );
	add_field(
		'chat',
		CHAT_AGENT,
		'text_input',
		fn( $text ) => explode( "\n", clean_list( CHAT_AGENT, ADDRESS, $text ) )[0],
		__( 'Agent URL', 'a2ui-surface' ),
		__( 'With one, every page has a chat button. It counts as listed above.', 'a2ui-surface' )
	);
	add_field(
		'chat',
		CHAT_PROTOCOL,
		'protocol_select',
		fn( $name ) => is_string( $name ) && isset( PROTOCOLS[ $name ] ) ? $name : '',
		__( 'Protocol', 'a2ui-surface' ),
		__( 'How that agent speaks.', 'a2ui-surface' )
	);
	add_field(
		'chat',
		CHAT_HEADING,
		'text_input',
		'sanitize_text_field',
		__( 'Heading', 'a2ui-surface' ),
		__( 'The title of the open chat.', 'a2ui-surface' )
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
add_action( 'admin_init', __NAMESPACE__ . '\add_floating_chat' );
add_action(
	'admin_menu',
	fn() => add_options_page( 'A2UI Surface', 'A2UI Surface', 'manage_options', HANDLE, __NAMESPACE__ . '\render_settings' )
);
