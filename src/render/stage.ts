import type { Definition } from '../catalog/check.js';
import type { UiNode } from '../state/node.js';
import type { Surface } from '../state/surface.js';
import type { Tree, TreeHost } from '../state/tree.js';
import type { WriteDetail } from './catalog-element.js';
import { classOf } from './classes.js';
import { userActivated } from './dom.js';
import { DoubleClicks } from './double-clicks.js';
import type { Services } from './services.js';
import { keepTyping } from './typing.js';
import { nodeAt, View } from './view.js';

/** What a stage needs from its element. */
export interface StageOwner {
  readonly element: HTMLElement;
  shows(surfaceId: string): boolean;
  services(): Services;
  /** Whether the element can take content now. */
  ready(): boolean;
  surfaces(): Map<string, Surface> | undefined;
  place(container: HTMLElement, surfaceId: string): void;
  /** Its chrome may be out of date. */
  changed(): void;
}

/** Surfaces that come within this many milliseconds are one piece of news to a screen reader. */
const BURST = 1000;

/** The surfaces that one element shows. It draws their changes together, in a microtask. */
export class Stage implements TreeHost {
  readonly element: HTMLElement;
  /** As of the last flush, so a surface that replaces another causes no empty state in between. */
  empty = true;
  #owner: StageOwner;
  #views = new Map<string, View>();
  #dirty = new Set<Tree>();
  /** The views that have something on screen. */
  #filled = new Set<View>();
  #flushed: View[] = [];
  #scheduled?: Promise<void>;
  #announced = 0;
  #clicks = new DoubleClicks();

  constructor(owner: StageOwner) {
    this.#owner = owner;
    this.element = owner.element;
  }

  get locale(): string {
    return this.#owner.services().locale;
  }

  /** Whether a change is waiting for its microtask. */
  get drawing(): boolean {
    return !!this.#scheduled;
  }

  get words() {
    return this.#owner.services().words;
  }

  services = () => this.#owner.services();
  navigate = (url: string) => this.#owner.services().navigate(url);
  activated = userActivated;
  isSecondClick = () => this.#clicks.isSecond();
  windowed = (definition: Definition) => !!classOf(definition)?.windowed;
  focused = (): UiNode | undefined => nodeAt(this.element.shadowRoot?.activeElement ?? null);

  /** Listens in the capture phase, so that events that don't bubble count too. */
  listen(root: EventTarget): void {
    this.#clicks.listen(root);
    keepTyping(root);
    root.addEventListener(
      'a2ui-write',
      (event) => {
        event.stopPropagation();
        // Vue's `emit` wraps its arguments in a list.
        const [{ property, value }] = [(event as CustomEvent<WriteDetail>).detail].flat();
        nodeAt(event.target as Node)?.write(property, value);
      },
      true,
    );
  }

  /** That surface was created or deleted. */
  refresh(surfaceId: string): void {
    const surface = this.#owner.shows(surfaceId) ? this.#owner.surfaces()?.get(surfaceId) : undefined;
    const view = this.#views.get(surfaceId);
    if (view?.surface === surface) return;
    if (view) {
      view.dispose();
      this.#views.delete(surfaceId);
      this.#flushed = [];
      this.#filled.delete(view);
      this.schedule(view.tree);
    }
    if (surface) this.#views.set(surfaceId, new View(surface, this));
  }

  /** Brings the set of views in line with the session and `surface-id`. */
  refreshAll(): void {
    for (const id of new Set([...(this.#owner.surfaces()?.keys() ?? []), ...this.#views.keys()])) {
      this.refresh(id);
      // Each is placed again, in order.
      this.#views.get(id)?.container.remove();
      this.schedule(this.#views.get(id)?.tree);
    }
  }

  /** Takes every surface out of use, and leaves it as it looks. */
  freeze(): void {
    for (const { container } of this.#views.values()) container.inert = true;
  }

  /** Evaluates everything again, in other words or another locale. */
  reevaluate(): void {
    for (const { tree } of this.#views.values()) tree.top.refresh();
  }

  schedule(tree?: Tree): void {
    if (tree) this.#dirty.add(tree);
    if (this.#dirty.size) this.#scheduled ??= Promise.resolve().then(() => this.flush());
  }

  /** Undefined if the tree's surface is gone. */
  #viewOf(tree?: Tree): View | undefined {
    const view = this.#views.get(tree?.surface.id as string);
    return view?.tree === tree ? view : undefined;
  }

  /** Draws what has changed, without waiting for the microtask. */
  flush(): void {
    this.#scheduled = undefined;
    if (!this.#owner.ready()) return;
    const views = [...this.#dirty].flatMap((tree) => this.#viewOf(tree) ?? []);
    this.#dirty.clear();
    this.#flushed = [];
    for (const view of views) {
      const { container, tree } = view;
      if (!this.#viewOf(tree)) continue;
      if (!container.parentNode) this.#owner.place(container, tree.surface.id);
      view.flush();
      this.#flushed.push(view);
      if (!container.firstChild) this.#filled.delete(view);
      else if (!this.#filled.has(view) && this.#viewOf(tree)) {
        this.#filled.add(view);
        this.#announce();
      }
    }
    if (this.empty === !this.#filled.size) return;
    this.empty = !this.#filled.size;
    this.#owner.changed();
  }

  #announce(): void {
    if (Date.now() - this.#announced < BURST) return;
    this.#announced = Date.now();
    const services = this.#owner.services();
    services.announce(services.strings.newContent);
  }

  /** Resolves when every change so far is drawn. */
  async settled(): Promise<void> {
    do {
      await this.#scheduled;
      await Promise.allSettled(
        this.#flushed.flatMap((view) => view.rendering.splice(0).map((element) => element.updateComplete)),
      );
    } while (this.#scheduled);
  }
}
