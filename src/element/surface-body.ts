import { html, nothing } from 'lit';
import { pageLoading } from '../render/dom.js';
import type { Session } from '../session/session.js';
import type { Body } from './agent-element.js';
import { Conversation } from './conversation.js';
import { notice, spinner } from './notice.js';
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
    return html`<div class="surfaces"></div>${session && [this.#renderBlank(session), this.#renderNotices(session)]}`;
  }

  #renderBlank({ status, busy }: Session): unknown {
    const { element, empty, services } = this.conversation;
    if (!empty || status === 'failed' || status === 'offline') return nothing;
    const waiting = status === 'connecting' || busy > 0 || (pageLoading() && !!element.transport);
    return waiting ? spinner(services.strings.loading) : html`<slot name="empty"></slot>`;
  }

  #renderNotices(session: Session): unknown {
    const { strings } = this.conversation.services;
    const retry = { label: strings.retry, press: () => this.conversation.retry() };
    const dismiss = { label: strings.dismiss, press: () => session.dismiss() };
    if (session.status === 'failed') return html`<slot name="error">${notice(strings.failed, retry)}</slot>`;
    return [
      session.status === 'offline' ? notice(strings.offline) : nothing,
      session.unsent.length ? notice(strings.notSent, retry, dismiss) : nothing,
    ];
  }
}
