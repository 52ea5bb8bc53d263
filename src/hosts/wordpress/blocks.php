<?php
/** The ways to put a surface or a chat on a page. Each gives a div, and the script decides what that may reach. */

namespace A2UI_Surface;

defined( 'ABSPATH' ) || exit;

/** A div that the script mounts on, with all that is in it. */
const MOUNTED_DIV = '~<div\s[^<>]*data-a2ui-(?:surface|chat)[^>]*>((?:[^<]++|<(?!/?div\b)|<div\b[^>]*>(?1)</div>)*)</div>~i';

/** `$kind` is "surface" or "chat". Only the block's own attributes are written. */
function markup( string $kind, array $values, string $wrapper = '' ): string {
	$known = \WP_Block_Type_Registry::get_instance()->get_registered( "a2ui/$kind" )->attributes;
	$html  = '';
	foreach ( $values as $name => $value ) {
		if ( ( $known[ $name ]['role'] ?? '' ) === 'content' && is_scalar( $value ) && false !== $value && '' !== $value ) {
			// WordPress runs shortcodes even inside attributes.
			$text  = strtr( esc_attr( true === $value ? '' : $value ), array( '[' => '&#091;', ']' => '&#093;' ) );
			$html .= sprintf( ' data-%s="%s"', $name, $text );
		}
	}
	enqueue_widget( ! str_contains( $wrapper . $html, 'data-launcher=' ) );
	return "<div $wrapper data-a2ui-$kind=\"\"$html></div>";
}

/** A chat follows its visitor from page to page, whatever its agent can do. */
function defaults( string $kind ): array {
	return 'chat' === $kind ? array( 'persist' => 'tab' ) : array();
}

/** A bare word, as in [a2ui_surface strict], comes with a number for its key. */
function shortcode_values( $attributes ): array {
	$values = array();
	foreach ( (array) $attributes as $name => $value ) {
		$values[ is_int( $name ) ? $value : $name ] = is_int( $name ) ? true : $value;
	}
	return $values;
}

/** The chat has all the surface's attributes besides its own. */
function register_blocks(): void {
	$attributes = array();
	foreach ( array( 'surface', 'chat' ) as $kind ) {
		$metadata    = __DIR__ . "/$kind-block.json";
		$attributes += wp_json_file_decode( $metadata, array( 'associative' => true ) )['attributes'];
		$render      = fn( $values ) => markup( $kind, $values + defaults( $kind ), get_block_wrapper_attributes() );
		register_block_type( $metadata, array( 'attributes' => $attributes, 'render_callback' => $render ) );
		add_shortcode( "a2ui_$kind", fn( $given ) => markup( $kind, shortcode_values( $given ) + defaults( $kind ) ) );
	}
}

function register_editor(): void {
	$needs = array( 'wp-blocks', 'wp-block-editor', 'wp-components', 'wp-element', 'wp-i18n' );
	wp_register_script( HANDLE . '-editor', plugins_url( 'editor.js', __FILE__ ), $needs, VERSION );
}

function inform_editor(): void {
	$site = array(
		'script' => add_query_arg( 'ver', VERSION, script_url() ),
		'home'   => home_url( '/' ),
		'owner'  => owner_attributes(),
	);
	wp_add_inline_script( HANDLE . '-editor', 'var a2uiSite = ' . wp_json_encode( $site ) . ';', 'before' );
}

function print_floating_chat(): void {
	$values = array(
		'transport' => get_option( CHAT_AGENT, '' ),
		'protocol'  => get_option( CHAT_PROTOCOL, '' ),
		'heading'   => get_option( CHAT_HEADING, '' ),
	);
	if ( $values['transport'] ) {
		echo markup( 'chat', $values + defaults( 'chat' ), 'data-launcher=""' );
	}
}

/** Loads the script for a div or element that was written by hand. An excerpt leaves out what stands in for it. */
function notice_markup( $html ) {
	if ( ! is_string( $html ) || ! preg_match( '/<(a2ui-(surface|chat)|div\s[^<>]*data-a2ui-(surface|chat))/', $html ) ) {
		return $html;
	}
	if ( doing_filter( 'get_the_excerpt' ) ) {
		return preg_replace( array( MOUNTED_DIV, '~<(a2ui-(?:surface|chat))\b.*?</\1>~is' ), '', $html ) ?? $html;
	}
	enqueue_widget( ! str_contains( $html, 'launcher' ) );
	return $html;
}

add_action( 'init', __NAMESPACE__ . '\register_editor' );
add_action( 'init', __NAMESPACE__ . '\register_blocks' );
add_action( 'enqueue_block_editor_assets', __NAMESPACE__ . '\inform_editor' );
add_action( 'wp_footer', __NAMESPACE__ . '\print_floating_chat', 5 );
foreach ( array( 'the_content', 'render_block_core/html', 'widget_text' ) as $a2ui_filter ) {
	add_filter( $a2ui_filter, __NAMESPACE__ . '\notice_markup', 99 );
}
