import { Tree, type Engine, type Surface, type UiNode } from '../../core.js';
import { drawingOf } from './catalogs.js';
import type { Block } from './layout.js';
import type { Control, Local, Painter } from './painter.js';
import { wrap } from './text.js';

export interface ScreenHost {
  locale: string;
  /** For a reader that finds controls by name. */
  hidesNumbers?: boolean;
  /** Asks for a call to `redraw` soon. */
  schedule(): void;
  navigate(url: string): void;
}

export interface Offered {
  node: UiNode;
  control: Control;
}

interface Shown {
  tree: Tree;
  text: string;
  controls: Map<number, Offered>;
}

/** Draws an engine's surfaces as text. A control keeps its number for good, so a number seen earlier is never wrong. */
export class Screen {
  #engine: Engine;
  #host: ScreenHost;
  #shown = new Map<Surface, Shown>();
  #numbers = new Map<string, number>();
  #locals = new WeakMap<UiNode, Local>();

  constructor(engine: Engine, host: ScreenHost) {
    this.#engine = engine;
    this.#host = host;
  }

  /** All that showed at the last redraw. */
  get text(): string {
    return [...this.#shown.values()].flatMap(({ text }) => text || []).join('\n\n');
  }

  /** The controls of each surface at the last redraw, oldest surface first. */
  get controls(): Offered[][] {
    return [...this.#shown.values()].map(({ controls }) => [...controls.values()]);
  }

  control(number: number): Control | undefined {
    return [...this.#shown.values()].find(({ controls }) => controls.has(number))?.controls.get(number)?.control;
  }

  /** The text of each surface that looks different now, or with `all` of every one. */
  redraw(width: number, all = false): string[] {
    const { surfaces } = this.#engine;
    const texts: string[] = [];
    for (const [surface, { tree, text }] of this.#shown) {
      if (surfaces.get(surface.id) === surface) continue;
      tree.dispose();
      this.#shown.delete(surface);
      if (text && !surfaces.has(surface.id)) texts.push(wrap(`(${surface.id} was closed)`, width).join('\n'));
    }
    for (const surface of surfaces.values()) {
      const shown = this.#shown.get(surface) ?? this.#add(surface);
      shown.tree.flush();
      shown.controls.clear();
      const { root } = shown.tree;
      const text = root ? this.#painter(shown).draw(root, width).join('\n') : '';
      if (text && (all || text !== shown.text)) texts.push(text);
      shown.text = text;
    }
    return texts;
  }

  #add(surface: Surface): Shown {
    const tree = new Tree(surface, {
      ...this.#host,
      activated: () => true,
      windowed: () => false,
      focused: () => undefined,
    });
    const shown = { tree, text: '', controls: new Map() };
    this.#shown.set(surface, shown);
    return shown;
  }

  #painter({ tree, controls }: Shown): Painter {
    const painter: Painter = {
      locale: this.#host.locale,
      draw(node, width): Block {
        const { definition, props } = node;
        if (!definition) return [];
        return drawingOf(definition)(props, width, node, painter);
      },
      offer: (node, name, control) => {
        // One component may be in two places, so the whole way down to it counts.
        const way = [tree.surface.id, name];
        for (let above: UiNode | undefined = node; above; above = above.parent) way.push(above.key);
        const key = JSON.stringify(way);
        const number = this.#numbers.get(key) ?? this.#numbers.size + 1;
        this.#numbers.set(key, number);
        controls.set(number, { node, control });
        return this.#host.hidesNumbers ? '' : `[${number}] `;
      },
      local: (node) => this.#locals.get(node) ?? this.#locals.set(node, {}).get(node)!,
    };
    return painter;
  }
}
