import { HELLO, type AppContent, type FromSandbox, type ToSandbox } from './sandbox/messages.js';

/** How long after its frame has loaded the sandbox may stay silent. */
const SILENCE = 5000;

export interface FrameListener {
  heard(message: FromSandbox): void;
  /** The page at the address is not our sandbox, or could not run. */
  silent(): void;
  /** The browser has loaded the frame again, as Firefox does when it moves, and the app is gone. */
  reloaded(): void;
}

/** One `sandbox.html` in an iframe, running one app. */
export class SandboxFrame {
  readonly element = document.createElement('iframe');
  #listening = new AbortController();
  #port?: MessagePort;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(address: string, content: AppContent, title: string, listener: FrameListener) {
    const { element } = this;
    const { signal } = this.#listening;
    // Without `allow-same-origin` the sandbox has no origin, even if it comes from the page's own.
    element.setAttribute('sandbox', 'allow-scripts allow-forms');
    element.setAttribute('part', 'frame');
    element.referrerPolicy = 'no-referrer';
    element.src = address;

    const greeted = ({ source, data, ports }: MessageEvent) => {
      if (source !== element.contentWindow || data !== HELLO) return;
      if (this.#port) return listener.reloaded();
      this.#port = ports[0];
      this.#port.onmessage = (event) => listener.heard(event.data);
      this.#post({ start: content, title });
    };
    const loaded = () => {
      this.#timer = setTimeout(() => this.#port || listener.silent(), SILENCE);
    };
    addEventListener('message', greeted, { signal });
    element.addEventListener('load', loaded, { signal, once: true });
  }

  /** Passes a message to the app. */
  send(message: object): void {
    this.#post({ message });
  }

  dispose(): void {
    this.#listening.abort();
    clearTimeout(this.#timer);
    if (this.#port) this.#port.onmessage = null;
    this.#port?.close();
    this.element.remove();
  }

  #post(message: ToSandbox): void {
    this.#port?.postMessage(message);
  }
}
