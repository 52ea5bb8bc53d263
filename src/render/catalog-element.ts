import { ContextConsumer } from '@lit/context';
import {
  LitElement,
  unsafeCSS,
  type CSSResult,
  type CSSResultGroup,
  type CSSResultOrNative,
  type PropertyDeclarations,
} from 'lit';
import type { FailedCheck } from '../catalog/types.js';
import type { JsonObject } from '../protocol/json.js';
import { servicesContext, type Services } from './services.js';

/** The resolved accessibility keys of a component. The surface itself applies `live` and `hidden`. */
export interface Accessibility {
  label?: string;
  description?: string;
  live?: 'off' | 'polite' | 'assertive';
  hidden?: boolean;
}

export interface CommonProps {
  '@checks'?: FailedCheck[];
  '@accessibility'?: Accessibility;
  '@metadata'?: { extensions?: Record<string, unknown> };
  /** What the component last wrote there, such as its open tab. It may come from storage, so check it. */
  '@view'?: JsonObject;
}

/** The `detail` of `a2ui-write`, the event by which any component writes back. */
export interface WriteDetail {
  /** A property, or a pointer into one such as `rows/3/done`. */
  property: string;
  value: unknown;
}

/** What a component's class may declare in static fields, whether or not it extends `CatalogElement`. */
export interface ComponentTraits {
  /**
   * The parts in its shadow root. Each is exported by role (`control`) and by type (`check-box-control`). The host
   * is the part named after the type, unless the list has that name itself.
   */
  parts?: readonly string[];
  /** It is a flex container of its default slot, so a long template there may be windowed. */
  windowed?: boolean;
  /** Whether a new instance shows a slot's children; all do by default. Hidden inputs are not checked. */
  showsSlot?(props: JsonObject, slot: string): boolean;
  /** Its default slot is a list, and each child a list item. */
  list?: boolean;
  /** It puts the accessible label and description on a control of its own. Otherwise they go on the host. */
  namesItself?: boolean;
  /** It is given a `SurfaceAccess` as its `surface` property. */
  usesSurface?: boolean;
}

/** A thin, optional base for components written in Lit: resolved values in, writes out. */
export class CatalogElement<Props = Record<string, unknown>> extends LitElement {
  static override properties: PropertyDeclarations = { props: { attribute: false } };
  /** @internal Marks the class for any copy of the surface. */
  static takesProps = true;

  /** Each sheet that a shadow root adopts costs time, for every element, so they are joined. */
  protected static override finalizeStyles(styles?: CSSResultGroup): CSSResultOrNative[] {
    const sheets = super.finalizeStyles(styles) as CSSResult[];
    return sheets.every((sheet) => sheet.cssText) ? [unsafeCSS(sheets.join(''))] : sheets;
  }

  /** All resolved properties, replaced whenever one changes. A child is the name of its slot. Treat it as read-only. */
  declare props: Props & CommonProps;

  #services?: ContextConsumer<typeof servicesContext, this>;
  #internals?: ElementInternals;

  /** Asked for on first use, as most components never need them. Available once connected. */
  protected get services(): Services {
    return (this.#services ??= new ContextConsumer(this, { context: servicesContext, subscribe: true })).value!;
  }

  /** Writes to the data bound to a property. A literal property keeps the value locally. */
  protected write(property: string, value: unknown): void {
    this.dispatchEvent(new CustomEvent<WriteDetail>('a2ui-write', { detail: { property, value } }));
    // The control has changed even if the model refuses the write.
    this.requestUpdate();
  }

  /** Sets a custom state, for `::part(name):state(state)`. */
  protected setState(state: string, on: boolean): void {
    if (on) (this.#internals ??= this.attachInternals()).states.add(state);
    else this.#internals?.states.delete(state);
  }

  /** With this, `moveBefore` keeps the element connected, and so keeps its focus and dialogs. */
  connectedMoveCallback(): void {}
}
