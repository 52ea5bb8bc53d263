import { adoptLayout, reflectLayout } from './layout.js';

/** A server has no elements, but must be able to import this. */
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** An element whose shadow root is one slot. It has no template and no state, and so no need of Lit. */
export class Container<Props extends object> extends Base {
  static takesProps = true;
  #props?: Props;

  constructor() {
    super();
    this.attachShadow({ mode: 'open' }).append(document.createElement('slot'));
  }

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
