import { html, nothing, render } from 'lit';
import type { Strings } from '../i18n/strings.js';
import { flatParent } from '../render/flat-parent.js';
import type { Notice, Way } from '../session/notices.js';
import { notice } from './notice.js';

/** What a tray needs from its element's conversation. */
export interface TrayHost {
  readonly element: HTMLElement & { requestUpdate(): void };
  strings(): Strings;
  take(way: Way, about: Notice): void;
}

const FLOATING =
  'inset:auto 0 0;width:min(100% - 24px,36em);margin-inline:auto;padding:0;border:0;overflow:visible;' +
  'background:none;color:inherit;filter:drop-shadow(0 4px 16px #0004)';

/** The component's child slot that leads into an open dialog, if it has one. */
const slotInDialog = (component: Element) => component.shadowRoot?.querySelector<HTMLSlotElement>('dialog:modal slot');

/**
 * Shows notices where the visitor can see and use them. They sit in `home`, move into a dialog while one is open, and
 * float at the foot of the window while their place is out of view.
 */
export class NoticeTray {
  /** For the body to put in its template. */
  readonly home = document.createElement('div');
  #holder = this.home.appendChild(document.createElement('div'));
  #box = this.#holder.appendChild(document.createElement('div'));
  #host: TrayHost;
  #watcher?: IntersectionObserver;
  #inView = new Map<Element, boolean>();
  /** A notice is about something that the user has just done. */
  #urgent = false;
  #cameFrom?: HTMLElement;

  constructor(host: TrayHost) {
    this.#host = host;
    this.#box.addEventListener('focusin', ({ relatedTarget }) => {
      if (relatedTarget && !this.#box.contains(relatedTarget as Node)) this.#cameFrom = relatedTarget as HTMLElement;
    });
    // The user may open a dialog, or close one, while a notice shows.
    host.element.addEventListener('focusin', () => this.#watcher && queueMicrotask(this.#place));
  }

  /** The component whose dialog is open, if any. */
  get dialogOwner(): Element | undefined {
    const root = this.#host.element.shadowRoot!;
    for (let above = root.activeElement ?? undefined; above && above !== root.host; above = flatParent(above)) {
      if (above.getRootNode() === root && slotInDialog(above)) return above;
    }
    return [...root.querySelectorAll('a2s-modal')].findLast(slotInDialog);
  }

  /** `reword` gives other words for a cause. With `failed`, the `error` slot takes the connection's place. */
  show(notices: Notice[], failed: boolean, reword: Partial<Strings> = {}): void {
    const views = notices.map((about) => {
      const view = this.#render(about, { ...this.#host.strings(), ...reword });
      return failed && about === notices[0] && about.cause !== 'ended' && !about.letters.length && !about.turn
        ? html`<slot name="error">${view}</slot>`
        : view;
    });
    const bareSlot = failed && !notices.length ? html`<slot name="error"></slot>` : nothing;
    render([bareSlot, views], this.#box);
    this.#urgent = notices.some(({ letters }) => letters.some(({ press }) => press));
    if (notices.length) this.#watch();
    else this.stop();
  }

  stop(): void {
    if (!this.#watcher) return;
    this.#watcher.disconnect();
    this.#watcher = undefined;
    this.#inView.clear();
    this.#place();
  }

  #render(about: Notice, strings: Strings): unknown {
    const buttons = about.ways.map((way) => ({
      label: strings[way],
      calm: way === 'cancel',
      press: () => {
        // The button goes with its notice, so the focus needs somewhere to be.
        if (this.#cameFrom?.isConnected) this.#cameFrom.focus({ preventScroll: true });
        this.#host.take(way, about);
      },
    }));
    return notice(strings[about.cause], ...buttons);
  }

  #watch(): void {
    if (!this.#watcher) {
      const onChange = (entries: IntersectionObserverEntry[]) => {
        for (const { target, isIntersecting, intersectionRatio } of entries)
          this.#inView.set(target, target === this.#holder ? intersectionRatio > 0.9 : isIntersecting);
        this.#place();
      };
      this.#watcher = new IntersectionObserver(onChange, { threshold: [0, 0.9, 1] });
      for (const target of [this.#holder, this.#host.element]) this.#watcher.observe(target);
    }
    this.#place();
  }

  #place = (): void => {
    const owner = this.#watcher && this.dialogOwner;
    const parent = owner ?? this.home;
    const holder = this.#holder;
    if (holder.parentNode !== parent) {
      const slot = owner && slotInDialog(owner);
      this.#float(false);
      holder.slot = slot?.name ?? '';
      parent.append(holder);
      slot?.closest('dialog')!.addEventListener('close', this.#place, { once: true });
    }
    const isWatched = this.#urgent || !!owner || !!this.#inView.get(this.#host.element);
    this.#float(isWatched && this.#inView.get(holder) === false && holder.checkVisibility());
  };

  #float(floats: boolean): void {
    const box = this.#box;
    if (floats === box.matches(':popover-open')) return;
    // Its place stays as large, or it would come into view by floating.
    this.#holder.style.minHeight = floats ? `${box.offsetHeight}px` : '';
    box.style.cssText = floats ? FLOATING : '';
    box.popover = floats ? 'manual' : null;
    if (floats) box.showPopover();
  }
}
