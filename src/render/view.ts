import type { ReactiveElement } from 'lit';
import type { Definition } from '../catalog/check.js';
import { Lazy } from '../loading/lazy.js';
import { toProblem } from '../protocol/problem.js';
import type { UiNode } from '../state/node.js';
import type { Rows } from '../state/rows.js';
import type { Surface } from '../state/surface.js';
import { Tree, type Changes, type TreeHost } from '../state/tree.js';
import { lazyElements } from './catalogs.js';
import { classOf, tagOf } from './classes.js';
import { afterPageScripts, discard, move, order } from './dom.js';
import { drawnBy, Instance, instanceOf } from './instance.js';
import type { Services } from './services.js';
import type { ListWindow } from './windowing/list-window.js';

const instances = new WeakMap<Node, Instance>();
const longLists = new WeakMap<Element, ListWindow>();
const windowCode = new Lazy(() => import('./windowing/list-window.js'));

const elementOf = (node: UiNode) => instanceOf(node)?.element;

/** The node of the component that an element is, or is inside. */
export function nodeAt(element: Node | null): UiNode | undefined {
  while (element && !instances.has(element)) element = element.parentNode;
  return instances.get(element!)?.node;
}

/** The long lists under an element, each with its window once the code for that has come. */
export function* longListsIn(scope: Element): Iterable<[HTMLElement, ListWindow | undefined]> {
  // A walker also meets the lists in rows that are drawn on the way.
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
  for (let at: Node | null = scope; at; at = walker.nextNode()) {
    const instance = instances.get(at);
    if (instance?.node.rows.some(({ windowed }) => windowed)) yield [instance.element, longLists.get(instance.element)];
  }
}

/** The element of the nearest earlier sibling that is in `parent` already. */
function placedBefore(node: UiNode, parent: Element): Element | undefined {
  for (let position = node.position - 1; position >= 0; position--) {
    const element = elementOf(node.parent!.children[position]);
    if (element?.parentNode === parent) return element;
  }
}

/** Draws one surface's tree as elements, with each child in its parent's light DOM. */
export class View {
  readonly container = document.createElement('div');
  readonly tree: Tree;
  /** The elements of the last flush that render later. */
  rendering: ReactiveElement[] = [];
  #windows = new Map<Instance, ListWindow>();
  #unplaced: UiNode[] = [];
  #awaited = new Set<string>();

  constructor(
    readonly surface: Surface,
    readonly host: TreeHost & { services: () => Services },
  ) {
    this.container.setAttribute('class', 'surface');
    this.container.setAttribute('part', 'surface');
    this.container.setAttribute('data-surface-id', surface.id);
    this.tree = new Tree(surface, host);
  }

  flush(): void {
    const changes = this.tree.flush();
    this.#applyTheme();
    for (const node of changes.rearranged) this.#windowOf(node)?.windowing.hold();
    const { drawn, stale } = this.#drawChanged(changes);

    const root = this.container.getRootNode() as ShadowRoot;
    const hadFocus = stale.length > 0 && this.container.contains(root.activeElement);
    for (const node of this.#unplaced.splice(0)) this.#insert(node);
    const moved = [...changes.rearranged].flatMap((node) => (node.disposed ? [] : (this.#arrange(node) ?? [])));
    for (const instance of stale) {
      discard(instance.element);
      this.#closeWindow(instance);
    }
    // An agent often answers by replacing the button that was pressed. The keyboard goes on from its surface.
    if (hadFocus && !root.activeElement) Object.assign(this.container, { tabIndex: -1 }).focus({ preventScroll: true });

    this.#renderNow(drawn);
    for (const { windowing } of moved) windowing.measure();
  }

  #applyTheme(): void {
    if (!this.surface.theme) return;
    const color = String(this.surface.theme.primaryColor);
    this.container.style.setProperty('--a2ui-agent-accent', /^#[\da-f]{6}$/i.test(color) ? color : '');
  }

  /** Gives each changed node an element, and adds to `rearranged`. The `stale` instances have no node any more. */
  #drawChanged({ changed, rearranged, removed }: Changes): { drawn: Instance[]; stale: Instance[] } {
    // A component that has only moved keeps its element, and with it focus, caret and scroll.
    const gone = removed.filter((node) => drawnBy.has(node));
    const spare = new Map(gone.map((node) => [node.key, instanceOf(node)!]));
    const stale = new Set(gone.map((node) => instanceOf(node)!));
    const drawn: Instance[] = [];

    for (const node of changed) {
      const old = instanceOf(node);
      this.#guard(node, () => {
        const instance = this.#draw(node, old ?? spare.get(node.key));
        if (instance) drawn.push(instance);
        if (old) return;
        if (instance) stale.delete(instance);
        spare.delete(node.key);
      });
      if (instanceOf(node) === old) continue;
      if (old) stale.add(old);
      // Children that were drawn before need their new parent, and a window needs its spacers.
      if (node.rows.length || node.children.some((child) => !changed.has(child))) rearranged.add(node);
      const parent = node.parent!;
      const isRowOfWindow = node.scope !== parent.scope && this.#windowOf(parent);
      if (isRowOfWindow) rearranged.add(parent);
    }
    return { drawn, stale: [...stale] };
  }

  /** Rendering now, with all children in place, lets a failure be caught and a list be measured. */
  #renderNow(drawn: Instance[]): void {
    this.rendering = [];
    for (const { element, node } of drawn) {
      const lit = element as ReactiveElement;
      if (!lit.isUpdatePending || !element.isConnected) continue;
      this.#guard(node, () => lit['performUpdate']?.());
      if (lit.isUpdatePending) this.rendering.push(lit);
    }
  }

  #windowOf(node: UiNode): ListWindow | undefined {
    return this.#windows.get(instanceOf(node)!);
  }

  /** A component that throws leaves the rest standing. */
  #guard(node: UiNode, work: () => void): void {
    try {
      work();
    } catch (error) {
      const { type, path } = node.definition!;
      const problem = toProblem(error, 'COMPONENT_ERROR');
      this.surface.report({ ...problem, message: `${type} failed: ${problem.message}`, path });
    }
  }

  #draw(node: UiNode, candidate?: Instance): Instance | undefined {
    const { definition } = node;
    const type = definition && classOf(definition);
    const old = instanceOf(node);
    drawnBy.delete(node);
    if (!type) return void (definition && this.#await(definition));
    const instance =
      candidate?.type === type && candidate.typeName === definition.type
        ? candidate
        : new Instance(type, node, this.host.services);
    instance.node = node;
    drawnBy.set(node, instance);
    if (instance !== old) {
      instances.set(instance.element, instance);
      // New subtrees are built outside the page, which is cheaper, and go into it whole.
      if (instance.element.isConnected || this.#parentElement(node.parent!)?.isConnected) this.#unplaced.push(node);
      else this.#insert(node);
    }
    instance.seat();
    instance.update();
    return instance;
  }

  #insert(node: UiNode): void {
    const element = elementOf(node)!;
    const parent = this.#parentElement(node.parent!);
    if (!parent) return element.remove();
    const previous = placedBefore(node, parent);
    const before = previous ? previous.nextSibling : parent.firstChild;
    if (before !== element) move(parent, element, before);
  }

  #parentElement(node: UiNode): HTMLElement | undefined {
    return node.parent ? elementOf(node) : this.container;
  }

  /** A component's element may be fetched on demand, or be defined after its catalog is registered. */
  #await(definition: Definition): void {
    const tag = tagOf(definition);
    if (!tag) throw new Error('no element is registered for it.');
    if (this.#awaited.has(tag)) return;
    this.#awaited.add(tag);
    const redraw = () => {
      for (const other of this.surface.components.values()) {
        if (tagOf(other) !== tag) continue;
        // Which children a container has may depend on its class, as only some can window a template.
        if (other.children.length) this.tree.redefine(other.id);
        else this.tree.redraw(other.id);
      }
    };
    const code = lazyElements.get(tag);
    if (code) return void this.host.services().need(code, redraw);
    void customElements.whenDefined(tag).then(redraw);
    afterPageScripts(() => this.#reportUndefined(definition, tag));
  }

  #reportUndefined({ id, type, path }: Definition, tag: string): void {
    if (customElements.get(tag) || !this.container.isConnected || !this.surface.components.has(id)) return;
    const message = `${type} is not drawn, as no custom element <${tag}> has been defined.`;
    this.surface.report({ code: 'COMPONENT_ERROR', severity: 'error', message, path });
  }

  /** Orders a node's children. Returns its window if that needs measuring. */
  #arrange(node: UiNode): ListWindow | undefined {
    const parent = this.#parentElement(node);
    const instance = instanceOf(node)!;
    if (!parent) return;
    const rows = node.rows.find(({ windowed }) => windowed);
    if (this.#windows.get(instance)?.rows !== rows) this.#closeWindow(instance);
    for (const each of [node, ...node.children]) instanceOf(each)?.seat();
    const window = rows && (this.#windows.get(instance) ?? this.#openWindow(instance, rows));
    const inWindow = (child: UiNode) => window && !child.slot;
    order(
      parent,
      node.children.flatMap((child) => (!inWindow(child) && elementOf(child)) || []),
    );
    return window?.arrange(node.children.filter(inWindow)) ? window : undefined;
  }

  /** Until the code for it has come, a long list is just its first rows. */
  #openWindow(instance: Instance, rows: Rows): ListWindow | undefined {
    const { services } = this.host;
    const code = services().need(windowCode, () => rows.wake());
    if (!code) return undefined;
    const window = new code.ListWindow(instance, rows, {
      services,
      flush: () => this.flush(),
      showsSlot: (definition, props, slot) => classOf(definition)?.showsSlot?.(props, slot) ?? true,
    });
    this.#windows.set(instance, window);
    longLists.set(instance.element, window);
    return window;
  }

  #closeWindow(instance: Instance): void {
    this.#windows.get(instance)?.dispose();
    this.#windows.delete(instance);
    longLists.delete(instance.element);
  }

  dispose(): void {
    this.tree.dispose();
    for (const window of this.#windows.values()) window.dispose();
    discard(this.container);
  }
}
