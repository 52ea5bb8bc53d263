import type { ReactiveController, ReactiveElement } from 'lit';
import { theme } from '../api.js';
import { COLOR_VARIABLES } from './color-variables.js';

/** How the place where an app stands looks. */
export interface Look {
  theme: 'light' | 'dark';
  width: number;
  height: number;
  /** By the names of the MCP Apps specification. */
  variables: Record<string, string>;
}

function probe(color: string): HTMLElement {
  const element = document.createElement('i');
  Object.assign(element.style, { color, transition: 'color 1ms' });
  return element;
}

/**
 * Reads an element's colours and size, and says when they change. A token can be set anywhere above the element, so
 * each has an empty probe whose transition gives the change away.
 */
export class LookController implements ReactiveController {
  /** The host draws this anywhere in its shadow root. */
  readonly probes = document.createElement('div');
  #host: ReactiveElement;
  #resizes: ResizeObserver;
  #colors = Object.entries(COLOR_VARIABLES).map(([name, token]) => [name, probe(`${theme[token]}`)] as const);

  constructor(host: ReactiveElement, changed: () => void) {
    this.#host = host;
    this.#resizes = new ResizeObserver(changed);
    this.probes.append(probe('light-dark(#000,#fff)'), ...this.#colors.map(([, element]) => element));
    this.probes.addEventListener('transitionend', changed);
    host.addController(this);
  }

  hostConnected(): void {
    this.#resizes.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#resizes.disconnect();
  }

  read(): Look {
    const { colorScheme, fontFamily } = getComputedStyle(this.#host);
    const colors = this.#colors.map(([name, element]) => [name, getComputedStyle(element).color]);
    return {
      theme: colorScheme === 'dark' ? 'dark' : 'light',
      width: this.#host.clientWidth,
      height: this.#host.clientHeight,
      variables: { ...Object.fromEntries(colors), '--font-sans': fontFamily },
    };
  }
}
