import { copyWithin, DEFAULT_LIMITS, isObject, mapValues, type JsonObject } from '../api.js';
import { propertyOf, type AppHost, type AppProps, type AppView } from './app-host.js';
import { SandboxFrame } from './sandbox-frame.js';
import { BLOCKED, LINK, type AppContent, type FromSandbox } from './sandbox/messages.js';
import type { DataChange } from './shared-data.js';

const MESSAGE_LIMITS = { ...DEFAULT_LIMITS, jsonDepth: 32 };

/** What a run needs from the element that shows it. */
export interface RunOwner<Props> extends Pick<AppView<Props>, 'services' | 'surface' | 'look' | 'resize' | 'warn'> {
  write(property: string, value: unknown): void;
  createHost(view: AppView<Props>): AppHost<AppProps>;
  /** The browser has loaded the frame again, and the app is gone. */
  reloaded(): void;
  failed(message: string): void;
}

/** One app, from its start to its end: a frame, and the host that speaks with it. */
export class AppRun<Props extends AppProps> {
  readonly frame: SandboxFrame;
  readonly host: AppHost<AppProps>;
  #owner: RunOwner<Props>;
  /** An app that is leaving keeps the properties that it had, and the places that they were bound to. */
  #props: Props;
  #places: Record<string, (subpath: string, value: unknown) => void> = {};
  #isLeaving = false;
  /** Whether the message at hand came with a gesture in the app. One elsewhere on the page does not count. */
  #activated = false;

  constructor(owner: RunOwner<Props>, props: Props, address: string, content: AppContent, title: string) {
    this.#owner = owner;
    this.#props = props;
    this.#pinPlaces();
    this.frame = new SandboxFrame(address, content, title, {
      heard: (news) => this.#heard(news),
      reloaded: () => this.#isLeaving || owner.reloaded(),
      silent: () =>
        owner.failed(
          `The "sandbox" at ${address} did not answer. It must be the sandbox.html of this release, be in the ` +
            `page's frame-src, and be served without the page's own Content-Security-Policy or X-Frame-Options.`,
        ),
    });
    this.host = owner.createHost({
      ...owner,
      props: () => this.#props,
      write: (change) => this.#write(change),
      resize: (height) => this.#isLeaving || owner.resize(height),
      send: (message) => this.frame.send(message),
      activated: () => this.#activated,
    });
  }

  follow(props: Props): void {
    this.#props = props;
    this.#pinPlaces();
    this.host.dataChanged();
  }

  /** Hides the app, and ends it once it has saved. Undefined if it has ended at once. */
  leave(): Promise<void> | undefined {
    const saved = this.host.tearDown?.();
    if (!saved) return void this.dispose();
    this.#isLeaving = true;
    this.frame.element.blur();
    this.frame.element.style.display = 'none';
    const end = () => this.dispose();
    return saved.then(end, end);
  }

  dispose(): void {
    this.host.dispose();
    this.frame.dispose();
  }

  #pinPlaces(): void {
    this.#places = mapValues(this.#props.data?.paths ?? {}, (_, key) => this.#owner.surface.pin(propertyOf(key)));
  }

  #write({ key, subpath = '', value }: DataChange): void {
    if (this.#isLeaving) this.#places[key](subpath, value);
    else this.#owner.write(`${propertyOf(key)}/${subpath}`, value);
  }

  #heard(news: FromSandbox): void {
    if ('stopped' in news)
      return this.#isLeaving ? this.dispose() : this.#owner.failed(`The app was stopped: ${news.stopped}.`);
    if ('refused' in news) return this.#refuse(news.id, news.refused);
    this.#activated = news.activated;
    const message: unknown = JSON.parse(news.message);
    if (!isObject(message)) return;
    try {
      this.#receive(copyWithin(message, MESSAGE_LIMITS) as JsonObject);
    } catch (error) {
      this.#refuse(message.id ?? message.callId, (error as Error).message);
    }
  }

  #receive(message: JsonObject): void {
    if (message.type === LINK) this.host.openLink(String(message.url));
    else if (message.type === BLOCKED) this.#owner.warn(`The sandbox kept the app from ${message.url}.`);
    else this.host.receive(message);
  }

  #refuse(id: unknown, reason: string): void {
    this.#owner.warn(reason);
    if (typeof id === 'string' || typeof id === 'number') this.host.refuse(id, reason);
  }
}
