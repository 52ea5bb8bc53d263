import type { ReactiveController, ReactiveElement } from 'lit';

/** Here the panel fills the screen. */
const SMALL_SCREEN = '(max-width: 480px), (max-height: 480px)';

interface LauncherHost extends ReactiveElement {
  open?: boolean;
}

/**
 * Shows a floating chat's button and panel in the top layer, where no ancestor can clip or shift them. The panel is
 * modal only while it covers the page.
 */
export class Launcher implements ReactiveController {
  #host: LauncherHost;
  #small?: MediaQueryList;

  /** In the top layer an open chat would print over the page, so it takes its place in the page for that time. */
  #printing = false;
  #onPrint = ({ type }: Event) => {
    this.#printing = type === 'beforeprint';
    this.hostUpdated();
  };

  constructor(host: LauncherHost) {
    (this.#host = host).addController(this);
  }

  focus(): void {
    this.#host.renderRoot.querySelector<HTMLElement>('.launcher')?.focus();
  }

  hostConnected(): void {
    this.#small = matchMedia(SMALL_SCREEN);
    this.#small.onchange = () => this.#host.requestUpdate();
    addEventListener('beforeprint', this.#onPrint);
    addEventListener('afterprint', this.#onPrint);
  }

  hostDisconnected(): void {
    removeEventListener('beforeprint', this.#onPrint);
    removeEventListener('afterprint', this.#onPrint);
    this.#small!.onchange = null;
  }

  hostUpdated(): void {
    const { shadowRoot, open, isConnected } = this.#host;
    const dock = shadowRoot!.querySelector<HTMLElement>('.dock');
    if (!dock || !isConnected) return;
    const panel = dock.querySelector('dialog')!;
    const focused = shadowRoot!.activeElement as HTMLElement | null;
    const hadFocus = panel.contains(focused);
    const modal = !!open && this.#small!.matches && !this.#printing;
    dock.togglePopover(!this.#printing);
    if (panel.open === !!open && panel.matches(':modal') === modal) return;
    panel.close();
    if (modal) {
      panel.showModal();
      // The browser picks the first button, which would put New conversation one key press away.
      panel.querySelector<HTMLElement>('.scroller')?.focus();
    } else {
      // Unlike `show()`, this leaves the focus alone, as a chat that the page opens must.
      panel.open = !!open;
    }
    if (hadFocus) (open ? focused : dock.querySelector<HTMLElement>('.launcher'))!.focus();
  }
}
