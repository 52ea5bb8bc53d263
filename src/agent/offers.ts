import { APP_MESSAGE, isObject, type Action, type History, type JsonObject } from '../core.js';

/** Whether a component has an event of this name, at any depth. v0.8 names one directly under `action`. */
function hasEvent(value: unknown, name: string): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, inner]) => {
    const isEvent = (key === 'event' || key === 'action') && isObject(inner);
    return (isEvent && inner.name === name) || hasEvent(inner, name);
  });
}

/** An app's component lists the names of its actions. Any MCP App may also speak for the user. */
function appHasEvent({ component, allowedEvents, allowedTools }: JsonObject, name: string): boolean {
  if (component !== 'McpApp') return isObject(allowedEvents) && Object.hasOwn(allowedEvents, name);
  return name === APP_MESSAGE || (Array.isArray(allowedTools) && allowedTools.includes(name));
}

/** Whether a conversation's surfaces offer an action now, on that very component. */
export function isOffered({ surfaces }: History, { surfaceId, sourceComponentId, name }: Action): boolean {
  const component = surfaces.get(surfaceId)?.components.get(sourceComponentId);
  return !!component && (hasEvent(component, name) || appHasEvent(component, name));
}
