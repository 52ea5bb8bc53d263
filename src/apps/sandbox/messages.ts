/** What the widget and `sandbox.html` say to each other, over a port that the app never holds. */

/** The sandbox posts this to its parent, with the port. It changes whenever these messages do. */
export const HELLO = 'a2ui-sandbox 1';

/** The origins that an app may use, by the names of the MCP Apps specification. */
export interface Grants {
  connectDomains?: string[];
  resourceDomains?: string[];
  frameDomains?: string[];
  baseUriDomains?: string[];
}

export type AppContent = { html: string; grants?: Grants } | { url: string };

export type ToSandbox = { start: AppContent; title: string } | { message: object };

export type FromSandbox =
  /** The app's message as JSON text, and whether the user has just acted in the app. */
  | { message: string; activated: boolean }
  /** A message was not passed on, for this reason. */
  | { refused: string; id?: string | number }
  /** The app has been removed, for this reason. */
  | { stopped: string };

/** The `type` of the two messages that the prelude sends from inside an app, each with a `url`. */
export const LINK = 'a2ui_sandbox_link';
export const BLOCKED = 'a2ui_sandbox_blocked';

/** The message of the iframe catalog's protocol that brings the app its port. */
export const FRAME_INIT = 'a2ui_app_frame_init';
