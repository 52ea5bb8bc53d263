import { APP_MESSAGE, isObject, type Action, type History, type JsonObject } from '../../core.js';

/** The events of this name in a component, at any depth. v0.8 names one directly under `action`. */
export function eventsNamed(name: string, value: unknown): JsonObject[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const isEvent = (key === 'event' || key === 'action') && isObject(inner);
    return isEvent && inner.name === name ? [inner] : eventsNamed(name, inner);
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
  return !!component && (eventsNamed(name, component).length > 0 || appHasEvent(component, name));
}
