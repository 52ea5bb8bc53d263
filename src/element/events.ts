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

/** The DOM can't say whether an event has listeners, but one that cares reads its `detail`. */
export function dispatch<Type extends keyof SurfaceEvents>(
  target: EventTarget,
  type: Type,
  detail: SurfaceEvents[Type],
): { cancelled: boolean; heard: boolean } {
  const cancelable = type === 'action' || type === 'navigate';
  const event = new CustomEvent(`a2ui-${type}`, { detail, bubbles: true, composed: true, cancelable });
  let heard = false;
  const read = () => {
    heard = true;
    return detail;
  };
  if (type === 'error' || type === 'send') Object.defineProperty(event, 'detail', { get: read, enumerable: true });
  const cancelled = !target.dispatchEvent(event);
  return { cancelled, heard };
}

/** Returns false if a listener cancelled. An error that nobody hears goes to the console. */
export function fire<Type extends keyof SurfaceEvents>(
  target: EventTarget,
  type: Type,
  detail: SurfaceEvents[Type],
): boolean {
  const { cancelled, heard } = dispatch(target, type, detail);
  if (type === 'error' && !heard) {
    const { severity, code, message, surfaceId = '', path = '' } = detail as SurfaceEvents['error'];
    console[severity === 'error' ? 'error' : 'warn'](
      'a2ui-surface: %s',
      `${message} [${code}] ${surfaceId} ${path}`.trim(),
    );
  }
  return !cancelled;
}
