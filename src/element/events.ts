import type { SessionEvents } from '../session/session.js';

export interface SurfaceEvents extends SessionEvents {
  navigate: { url: string };
}

/** Every event of the element, by name. */
export type A2uiEventMap = { [Type in keyof SurfaceEvents as `a2ui-${Type}`]: CustomEvent<SurfaceEvents[Type]> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges ours into the DOM's map
  interface GlobalEventHandlersEventMap extends A2uiEventMap {}
}

/** Returns false if a listener cancelled. */
export const fire = <Type extends keyof SurfaceEvents>(
  target: EventTarget,
  type: Type,
  detail: SurfaceEvents[Type],
): boolean =>
  target.dispatchEvent(
    new CustomEvent(`a2ui-${type}`, {
      detail,
      bubbles: true,
      composed: true,
      cancelable: type === 'action' || type === 'navigate',
    }),
  );
