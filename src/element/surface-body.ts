import { html, nothing } from 'lit';
import { pageLoading } from '../render/dom.js';
import type { Session } from '../session/session.js';
import type { Body } from './agent-element.js';
import { Conversation } from './conversation.js';
import { spinner } from './notice.js';
import type { Shell } from './shell.js';

/** What `<a2ui-surface>` shows: its surfaces one under another, and then its notices. */
export class SurfaceBody implements Body {
  readonly conversation: Conversation;

  constructor(shell: Shell) {
    this.conversation = new Conversation(shell, {
      place: (container) => shell.element.renderRoot.querySelector('.surfaces')!.append(container),
    });
  }

  settled(): Promise<void> {
    return this.conversation.settled();
  }

  render(): unknown {
    const { session } = this.conversation;
    return html`<div class="surfaces"></div>${session && this.#renderBlank(session)}${this.conversation.tray.home}`;
  }

  #renderBlank({ status, busy }: Session): unknown {
    const { element, empty, services } = this.conversation;
    if (!empty || status === 'failed' || status === 'offline') return nothing;
    const waiting = status === 'connecting' || busy > 0 || (pageLoading() && !!element.transport);
    return waiting ? spinner(services.strings.loading) : html`<slot name="empty"></slot>`;
  }
}
