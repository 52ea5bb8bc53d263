import type { ReactiveController, ReactiveElement } from 'lit';
import { AgentElement, type Traffic } from '../api.js';
import type { LogLimits } from './log.js';
import { Recording } from './recording.js';

interface TapHost extends ReactiveElement {
  for?: string;
}

/** Finds the element that `for` names, whenever it appears, and records its conversation. */
export class Tap implements ReactiveController {
  target?: AgentElement;
  #host: TapHost;
  #limits: () => LogLimits;
  #changed: () => void;
  #recording?: Recording;
  #page?: MutationObserver;
  #listening?: AbortController;
  #awaited?: string;

  constructor(host: TapHost, limits: () => LogLimits, changed: () => void) {
    this.#host = host;
    host.addController(this);
    this.#limits = limits;
    this.#changed = changed;
  }

  get recording(): Recording | undefined {
    this.#follow();
    return this.#recording;
  }

  hostConnected(): void {
    this.#page = new MutationObserver(() => this.find());
    this.#page.observe(this.#host.getRootNode(), { subtree: true, childList: true, attributeFilter: ['id'] });
    this.find();
  }

  hostDisconnected(): void {
    this.#page!.disconnect();
    // It may be only moving.
    queueMicrotask(() => this.find());
  }

  find(): void {
    const host = this.#host;
    const element = host.isConnected && host.for ? (host.getRootNode() as Document).getElementById(host.for) : null;
    const tag = element?.localName;
    if (tag?.includes('-') && tag !== this.#awaited && !customElements.get(tag))
      void customElements.whenDefined((this.#awaited = tag)).then(() => this.find());
    const target = element instanceof AgentElement ? element : undefined;
    if (target === this.target) return;
    this.#listening?.abort();
    this.target = target;
    if (target) {
      this.#recording = undefined;
      this.#listen(target);
    }
    this.#changed();
  }

  /** A recording starts again when the target turns to another agent, and outlasts a target that has gone. */
  #follow(): void {
    const session = this.target?.isConnected && this.target.session;
    if (session && session !== this.#recording?.session) this.#recording = new Recording(session, this.#limits);
  }

  #listen(target: AgentElement): void {
    const { signal } = (this.#listening = new AbortController());
    const options = { signal, capture: true };
    const record = (act: (recording: Recording) => void) => {
      const { recording } = this;
      if (recording) act(recording);
      this.#changed();
    };
    const observer = (traffic: Traffic) => record((recording) => recording.received(traffic));
    target.observers.add(observer);
    signal.addEventListener('abort', () => target.observers.delete(observer));

    // Elements that share a conversation take turns to fire its events.
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      act: (recording: Recording, event: HTMLElementEventMap[Type]) => void,
    ) =>
      target.getRootNode().addEventListener(
        type,
        (event) => {
          const source = event.composedPath().find((node) => node instanceof AgentElement);
          if (source?.session === target.session)
            record((recording) => act(recording, event as HTMLElementEventMap[Type]));
        },
        options,
      );
    const edited = (recording: Recording) => (recording.edited = true);
    on('a2ui-send', (recording, { detail }) => recording.sent(detail));
    on('a2ui-error', (recording, { detail }) => recording.failed(detail));
    on('a2ui-action', ({ secrets }) => secrets.readFields());
    on('input', (recording, event) => {
      const isInSurface = event.composedPath().some((node) => (node as Element).part?.contains('surface'));
      if (isInSurface) edited(recording);
    });
    target.shadowRoot?.addEventListener('a2ui-write', () => record(edited), options);
    for (const type of ['a2ui-status', 'a2ui-surface-change']) target.addEventListener(type, this.#changed, options);
    this.#follow();
  }
}
