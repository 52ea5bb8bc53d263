import { isObject, type Action, type History } from '../core.js';

/** Whether a component has an event of this name, at any depth. v0.8 names one directly under `action`. */
function hasEvent(value: unknown, name: string): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, inner]) => {
    const isEvent = (key === 'event' || key === 'action') && isObject(inner);
    return (isEvent && inner.name === name) || hasEvent(inner, name);
  });
}

/** Whether a conversation's surfaces offer an action now, on that very component. */
export const isOffered = ({ surfaces }: History, { surfaceId, sourceComponentId, name }: Action): boolean =>
  hasEvent(surfaces.get(surfaceId)?.components.get(sourceComponentId), name);
