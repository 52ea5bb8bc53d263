import { html, nothing } from 'lit';
import { WIDGET_WORDS } from '../i18n/strings.js';
import { AgentElement, type BodyCode } from './agent-element.js';
import { spinner } from './notice.js';
import type { SurfaceBody } from './surface-body.js';

/**
 * Shows an agent's A2UI surfaces.
 *
 * @tag a2ui-surface
 * @slot loading - Shown while there is nothing yet, and the agent is being reached or is working.
 * @slot empty - Shown while there is no surface.
 * @slot error - Shown when the connection has failed.
 * @csspart surface - The box around each surface.
 * @csspart loading - The default loading state.
 * @csspart notice - A notice of being offline, of a failed connection or of a message that wasn't sent.
 * @csspart notice-button - Retry and Dismiss.
 * @fires {CustomEvent<Action>} a2ui-action - The user acted. Cancel it to keep the action from the agent.
 * @fires {CustomEvent<Outgoing>} a2ui-send - A message goes to the agent.
 * @fires {CustomEvent} a2ui-navigate - A link is about to open. Cancel it to route it yourself.
 * @fires {CustomEvent<Problem>} a2ui-error - A fault or a repair.
 * @fires {CustomEvent} a2ui-text - The agent said something.
 * @fires {CustomEvent} a2ui-status - The connection's state changed.
 * @fires {CustomEvent} a2ui-surface-change - A surface was created or deleted.
 * @fires {CustomEvent<Trace>} a2ui-trace - A record for monitoring, with no user data.
 */
export class SurfaceElement extends AgentElement<SurfaceBody> {
  /** @internal Set by the entry that defines the element, which either has the code or knows where to fetch it. */
  static code: BodyCode<SurfaceBody>;

  protected get code(): BodyCode<SurfaceBody> {
    return SurfaceElement.code;
  }

  protected renderContent(): unknown {
    const waiting = this.loadFailed ? nothing : spinner(this.language.words(WIDGET_WORDS).loading);
    return html`${this.body ? this.body.render() : waiting}${this.renderLoadFailure()}`;
  }
}
