import { html, nothing, type ReactiveElement } from 'lit';
import { savedFileUrls } from '../protocol/files.js';
import { flatParent } from '../render/flat-parent.js';
import { MediaGate } from '../render/media-gate.js';
import type { Services } from '../render/services.js';
import { copyButton } from './copy-button.js';

/** The parts of Markdown that depend on the surface's policy or language: links, images and the Copy button. */
export class Embeds {
  #host: ReactiveElement;
  #getServices: () => Services;
  #gate: MediaGate;
  /** Asked for only when something needs them. */
  #services?: Services;
  #version = 0;

  constructor(host: ReactiveElement, getServices: () => Services) {
    this.#host = host;
    this.#getServices = getServices;
    this.#gate = new MediaGate(host);
  }

  /** Goes up when what has been drawn would now be drawn otherwise. */
  get version(): number {
    if (this.#services && this.#services !== this.#use()) this.#version++;
    return this.#version + this.#gate.version;
  }

  link(url: string, title: string | undefined, label: unknown): unknown {
    const isOwnFile = savedFileUrls.has(url);
    if (isOwnFile && this.#interactive) return html`<a part="link" href=${url} download=${title ?? ''}>${label}</a>`;
    const href = this.#interactive && this.#use().link(url);
    if (!href) return label;
    const onClick = (event: MouseEvent) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#getServices().navigate(href);
    };
    return html`<a part="link" href=${href} title=${title ?? nothing} target="_blank" rel="noopener noreferrer"
      @click=${onClick}>${label}</a>`;
  }

  image(url: string, alt: string, inLink: boolean): unknown {
    const draw = (src: string, onError: () => void) =>
      html`<img referrerpolicy="no-referrer" alt=${alt} src=${src} @error=${onError}>`;
    return this.#gate.render(this.#use(), url, { kind: 'image', label: alt, draw }, !inLink && this.#interactive);
  }

  copyButton(): unknown {
    return this.#interactive ? copyButton(this.#use()) : nothing;
  }

  #use(): Services {
    this.#services = this.#getServices();
    return this.#services;
  }

  /** Nothing inside a button or a Modal's trigger may be interactive. */
  get #interactive(): boolean {
    // The host may be a component, or be at the top of one's shadow root.
    return ![this.#host, flatParent(this.#host)].some((element) => element?.closest('a2s-button,[slot=trigger]'));
  }
}
