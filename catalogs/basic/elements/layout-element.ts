import { adoptLayout, reflectLayout } from './layout.js';

/** A server has no elements, but must be able to import this. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** A text or a container. Those have no template and no state, and so no need of Lit. */
export class LayoutElement<Props extends object> extends Base {
  static takesProps = true;
  protected readonly root = this.attachShadow({ mode: 'open' });
  #props?: Props;

  get props(): Props {
    return this.#props!;
  }

  set props(props: Props) {
    reflectLayout(this, props, this.#props);
    this.#props = props;
    this.propsChanged?.();
  }

  protected propsChanged?(): void;

  connectedCallback(): void {
    adoptLayout(this);
  }

  connectedMoveCallback(): void {
    adoptLayout(this);
  }
}
