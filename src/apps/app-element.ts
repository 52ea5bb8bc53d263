import { css, html, nothing, type PropertyValues } from 'lit';
import {
  anchored,
  buttonStyles,
  CatalogElement,
  equal,
  focusStyles,
  lingering,
  theme,
  type SurfaceAccess,
} from '../api.js';
import { MAX_HEIGHT, type AppHost, type AppProps, type AppView } from './app-host.js';
import { AppRun, type RunOwner } from './app-run.js';
import { LookController } from './look.js';
import type { AppContent } from './sandbox/messages.js';
import { APP_WORDS } from './words.js';

const MIN_HEIGHT = 40;
const DEFAULT_HEIGHT = 320;
/** Past this many on a page, the app that started first is paused. */
const MAX_RUNNING = 24;
/** The page's developer hears this many things of one run of an app. */
const MAX_WARNINGS = 20;

/** The apps that have a turn to run, oldest first. */
const running = new Set<AppElement<AppProps>>();

const ENCODED = 'url_encoded:';

/** The markup of an `htmlContent` property. */
export const decodeHtml = (text: string): string =>
  text.startsWith(ENCODED) ? decodeURIComponent(text.slice(ENCODED.length)) : text;

/** Shows one app in the owner's sandbox, and starts it again only when its content changes. */
export abstract class AppElement<Props extends AppProps> extends CatalogElement<Props> {
  static parts = ['frame', 'notice', 'notice-button'];
  static namesItself = true;
  static usesSurface = true;
  static override styles = [
    focusStyles,
    buttonStyles,
    css`
      :host {
        display: block;
        /* A frame has no width of its own to offer to a row or a bubble. */
        width: 100%;
        min-width: 0;
      }
      iframe {
        display: block;
        width: 100%;
        border: 0;
        border-radius: ${theme.radius};
      }
      [part='notice'] {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        justify-content: space-between;
        gap: 0.5em;
        padding: ${theme.space};
        border-radius: ${theme.radius};
        background: ${theme.fill};
        color: ${theme.muted};
      }
    `,
  ];

  declare surface: SurfaceAccess;

  /** Why the app is not running, if it has content. */
  #halt?: 'refused' | 'stopped' | 'paused';
  /** What the present run started from. */
  #started?: unknown;
  #run?: AppRun<Props>;
  /** Earlier runs that are still saving. Each resolves when it has ended. */
  #leaving = new Map<AppRun<Props>, Promise<void>>();
  /** Its component is gone, and it stays on the page only for those. */
  #isGone = false;
  #height = DEFAULT_HEIGHT;
  #locale?: string;
  #warned = new Set<string>();
  #look = new LookController(this, () => this.#run?.host.contextChanged());

  /** The properties that say what the app is. It starts again when they change. Empty while they are yet to come. */
  protected abstract source(): [content: string, ...rest: unknown[]];
  /** What to run, given the owner's `app-origins`. Throws if it may not run. */
  protected abstract content(allowedOrigins: string[]): AppContent;
  protected abstract createHost(view: AppView<Props>): AppHost<AppProps>;

  /** What screen readers call the app. */
  protected get label(): string {
    return this.props['@accessibility']?.label || this.services.words(APP_WORDS).app;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    lingering.set(this, () => this.#linger());
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    lingering.delete(this);
    this.#stop();
    for (const run of this.#leaving.keys()) run.dispose();
    this.#started = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.isConnected || this.#isGone) return;
    const source = this.source();
    const wanted = [source, this.services.sandbox];
    if (!equal(wanted, this.#started)) {
      this.#started = wanted;
      this.#dismiss();
      if (source[0]) this.#queue();
    }
    if (changed.has('props')) this.#run?.follow(this.props);
    if (this.#locale !== this.services.locale) this.#run?.host.contextChanged();
    this.#locale = this.services.locale;
  }

  protected override render() {
    if (this.#run) this.#run.frame.element.title = this.label;
    return html`${this.#renderNotice()}${this.#look.probes}`;
  }

  protected resize(height: number): void {
    this.#height = Math.min(MAX_HEIGHT, Math.max(MIN_HEIGHT, Math.ceil(height)));
    this.#run?.frame.element.style.setProperty('height', `${this.#height}px`);
  }

  protected warn(message: string): void {
    if (this.#warned.has(message) || this.#warned.size >= MAX_WARNINGS) return;
    this.#warned.add(message);
    this.surface.report({ code: 'APP_REFUSED', message: message.slice(0, 500), severity: 'warning' });
  }

  #renderNotice(): unknown {
    if (!this.#halt) return nothing;
    const { strings, words } = this.services;
    const { appPaused, appResume, appStopped } = words(APP_WORDS);
    const [text, action] = {
      refused: [strings.failed],
      stopped: [appStopped, strings.retry],
      paused: [appPaused, appResume],
    }[this.#halt];
    const button = html`<button class="button" part="notice-button" @click=${this.#queue}>${action}</button>`;
    return html`<div part="notice" role="status"><span>${text}</span>${action ? button : nothing}</div>`;
  }

  /** Takes a turn to run. The frame waits until all that come at once have asked, so that none is made for nothing. */
  #queue(): void {
    running.add(this);
    const [oldest] = running;
    if (running.size > MAX_RUNNING) oldest.#dismiss('paused');
    queueMicrotask(() => {
      if (running.has(this) && !this.#run) this.#start();
    });
  }

  #start(): void {
    const { sandbox } = this.services;
    this.#warned.clear();
    try {
      const address = this.services.link(sandbox?.url ?? '');
      if (!sandbox || !address?.startsWith('http'))
        throw new Error('The "sandbox" attribute must be the address of sandbox.html.');
      this.#run = new AppRun(this.#asOwner(), this.props, address, this.content(sandbox.origins), this.label);
      // The frame of an earlier run may still be here, and would not survive being drawn again.
      this.renderRoot.prepend(this.#run.frame.element);
      this.#halt = undefined;
      anchored.add(this);
      this.resize(this.#height);
      this.requestUpdate();
    } catch (error) {
      this.#fail('refused', (error as Error).message);
    }
  }

  #asOwner(): RunOwner<Props> {
    return {
      services: () => this.services,
      surface: this.surface,
      look: () => this.#look.read(),
      write: (property, value) => this.write(property, value),
      resize: (height) => this.resize(height),
      warn: (message) => this.warn(message),
      createHost: (view) => this.createHost(view),
      reloaded: () => {
        this.#stop();
        this.#queue();
      },
      failed: (message) => this.#fail('stopped', message),
    };
  }

  #fail(halt: 'refused' | 'stopped', message: string): void {
    this.#stop(halt);
    this.surface.report({ code: 'APP_ERROR', message, severity: 'error' });
  }

  #linger(): Promise<unknown> | undefined {
    this.#isGone = true;
    this.#dismiss();
    return this.#leaving.size ? Promise.all(this.#leaving.values()) : undefined;
  }

  /** Like `#stop`, but the app may save first. */
  #dismiss(halt?: 'paused'): void {
    const run = this.#run;
    const ended = run?.leave();
    if (run && ended)
      this.#leaving.set(
        run,
        ended.finally(() => this.#leaving.delete(run)),
      );
    this.#run = undefined;
    this.#stop(halt);
  }

  #stop(halt?: 'refused' | 'stopped' | 'paused'): void {
    running.delete(this);
    anchored.delete(this);
    this.#run?.dispose();
    this.#run = undefined;
    this.#halt = halt;
    this.requestUpdate();
  }
}
