<?php
/** The widget's module tag, and what the site's owner tells it. */

namespace A2UI_Surface;

defined( 'ABSPATH' ) || exit;

function script_url(): string {
	return plugins_url( 'a2ui/a2ui.js', __FILE__ );
}

/** The widget reads these from any script tag, which authors cannot write. */
function owner_attributes(): array {
	$user = get_current_user_id();
	return array(
		// The floating chat's agent is the owner's own choice.
		'data-a2ui-agents'          => trim( get_option( AGENTS, '' ) . "\n" . get_option( CHAT_AGENT, '' ) ),
		'data-a2ui-allowed-origins' => get_option( MEDIA_ORIGINS, '' ),
		// When this changes, the browser forgets the conversation.
		'data-a2ui-user'            => $user ? wp_hash( "a2ui-surface user $user" ) : '',
	);
}

/** In a tag of their own that holds no code, so that an optimiser has no reason to move or merge it. */
function print_owner_attributes(): void {
	if ( wp_script_is( HANDLE ) ) {
		wp_print_inline_script_tag( '{}', array( 'type' => 'application/json' ) + owner_attributes() );
	}
}

/** Has the browser ask for one of the widget's parts now, and not only once the script before it has run. */
function preload( string $part ): void {
	static $named = array();
	if ( isset( $named[ $part ] ) ) {
		return;
	}
	$named[ $part ] = true;
	foreach ( glob( __DIR__ . "/a2ui/$part-*.js" ) as $file ) {
		$url = plugins_url( 'a2ui/' . basename( $file ), __FILE__ );
		add_action( 'wp_footer', fn() => printf( '<link rel="modulepreload" href="%s">', esc_url( $url ) ), 19 );
	}
}

/** A floating chat needs no more than its shell until it is opened. */
function enqueue_widget( bool $shows_at_once ): void {
	wp_enqueue_script( HANDLE );
	preload( 'tag' );
	if ( $shows_at_once ) {
		preload( 'core' );
	}
}

/** Inline scripts that follow the widget's become modules too, so that they still run after it. */
function as_module( string $tags, string $handle ): string {
	if ( HANDLE !== $handle ) {
		return $tags;
	}
	return preg_replace_callback(
		'/<script(\s[^<>]*\bid=["\']' . HANDLE . '-js(-after)?["\'][^<>]*)>/',
		fn( $tag ) => '<script type="module"' . preg_replace( '/\stype=\S+/', '', $tag[1] ) . '>',
		$tags
	);
}

add_action( 'init', fn() => wp_register_script( HANDLE, script_url(), array(), VERSION, true ) );
add_filter( 'script_loader_tag', __NAMESPACE__ . '\as_module', 10, 2 );
add_action( 'wp_footer', __NAMESPACE__ . '\print_owner_attributes', 19 );
