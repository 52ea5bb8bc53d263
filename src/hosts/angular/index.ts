/** `<a2ui-surface>` for Angular. Angular's compiler builds this file, against the package's own types. */
import {
  afterNextRender,
  booleanAttribute,
  Directive,
  ElementRef,
  inject,
  input,
  type OnChanges,
  type OutputRef,
  type Signal,
  type SimpleChanges,
} from '@angular/core';
import { outputFromObservable } from '@angular/core/rxjs-interop';
import 'a2ui-surface';
import type { A2uiEventMap, NamedEvents, SurfaceElement, SurfaceProps as Props } from 'a2ui-surface';
import { fromEvent } from 'rxjs';

/** Angular needs each member written out. This makes the build fail until a new one of the element is. */
type Members = { [Name in keyof Required<Props>]: Signal<Props[Name]> } & {
  [Name in keyof NamedEvents as `a2ui${Capitalize<Name>}`]: OutputRef<NamedEvents[Name]>;
};

/** The element's properties are inputs, and each event is an output such as `a2uiAction`. */
@Directive({ selector: 'a2ui-surface', exportAs: 'a2uiSurface' })
export class A2uiSurface implements OnChanges, Members {
  readonly element: SurfaceElement = inject(ElementRef).nativeElement;

  readonly transport = input<Props['transport']>();
  readonly protocol = input<Props['protocol']>();
  readonly actionUrl = input<Props['actionUrl']>();
  readonly uploadUrl = input<Props['uploadUrl']>();
  readonly upload = input<Props['upload']>();
  readonly surfaceId = input<Props['surfaceId']>();
  readonly catalogs = input<Props['catalogs']>();
  readonly allowedOrigins = input<Props['allowedOrigins']>();
  readonly sandbox = input<Props['sandbox']>();
  readonly appOrigins = input<Props['appOrigins']>();
  readonly prompt = input<Props['prompt']>();
  readonly persist = input<Props['persist']>();
  readonly user = input<Props['user']>();
  readonly conversationId = input<Props['conversationId']>();
  readonly withCredentials = input(false, { transform: booleanAttribute });
  readonly noHandshake = input(false, { transform: booleanAttribute });
  readonly theme = input<Props['theme']>();
  readonly strict = input(false, { transform: booleanAttribute });
  readonly tool = input<Props['tool']>();
  readonly arguments = input<Props['arguments']>();
  readonly resource = input<Props['resource']>();
  readonly tools = input<Props['tools']>();
  readonly fetch = input<Props['fetch']>();
  readonly connection = input<Props['connection']>();
  readonly limits = input<Props['limits']>();
  readonly strings = input<Props['strings']>();

  readonly a2uiAction = outputFromObservable(this.events('a2ui-action'));
  readonly a2uiSend = outputFromObservable(this.events('a2ui-send'));
  readonly a2uiNavigate = outputFromObservable(this.events('a2ui-navigate'));
  readonly a2uiError = outputFromObservable(this.events('a2ui-error'));
  readonly a2uiText = outputFromObservable(this.events('a2ui-text'));
  readonly a2uiStatus = outputFromObservable(this.events('a2ui-status'));
  readonly a2uiSurfaceChange = outputFromObservable(this.events('a2ui-surface-change'));
  readonly a2uiTrace = outputFromObservable(this.events('a2ui-trace'));

  /** What was pushed before the first render. */
  #early?: unknown[] = [];

  constructor() {
    // Angular writes static attributes a task before bindings, so the element would connect without its `fetch`.
    this.element.removeAttribute('transport');
    afterNextRender(() => {
      for (const messages of this.#early!) this.element.push(messages);
      this.#early = undefined;
    });
  }

  ngOnChanges(changes: SimpleChanges): void {
    for (const [name, { currentValue }] of Object.entries(changes)) Reflect.set(this.element, name, currentValue);
  }

  /** The element's `push`, which may also be called before the inputs are set. */
  push(messages: unknown): void {
    if (this.#early) this.#early.push(messages);
    else this.element.push(messages);
  }

  /** The element's `reset`. */
  reset(): void {
    this.element.reset();
  }

  private events<Type extends keyof A2uiEventMap>(type: Type) {
    return fromEvent<A2uiEventMap[Type]>(this.element, type);
  }
}
