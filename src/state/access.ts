import { equal, own, toJson, type JsonObject } from '../protocol/json.js';
import type { Action } from '../protocol/outgoing.js';
import { splitPointer } from '../protocol/pointer.js';
import type { Problem } from '../protocol/problem.js';
import type { ToolServer } from '../protocol/tool-server.js';
import type { UiNode } from './node.js';
import { OneShot } from './one-shot.js';

/** For a component that decides at run time what to do. The values that it gives are data, and never bindings. */
export interface SurfaceAccess {
  readonly surfaceId: string;
  readonly server?: ToolServer;
  /** Sends an action. Edits under the bound `properties` count as sent with it. */
  act(action: Pick<Action, 'name' | 'context' | 'userMessage'>, properties?: string[]): Promise<unknown>;
  /** Calls a local function of the surface's catalog, or else of the component's own. */
  call(name: string, args: JsonObject): Promise<unknown>;
  /**
   * Gives a way to write inside what a property is bound to now, which works after the component has changed or gone.
   * In a template's row it then does nothing, as that place may have passed to another item.
   */
  pin(property: string): (subpath: string, value: unknown) => void;
  /** Fires `a2ui-error` with the component's path. */
  report(problem: Problem): void;
}

/** `current` gives the component's node, which is another after each move. */
export function accessTo(current: () => UiNode): SurfaceAccess {
  const { surface, host } = current().tree;
  return {
    surfaceId: surface.id,
    get server() {
      return surface.engine.server;
    },
    act(given, properties = []) {
      if (surface.engine.surfaces.get(surface.id) !== surface) throw new Error('The surface has been deleted.');
      const node = current();
      const action = {
        ...given,
        surfaceId: surface.id,
        sourceComponentId: node.id,
        timestamp: new Date().toISOString(),
      };
      const reads = properties.map((pointer) => node.boundPath(pointer)).filter((path) => !!path);
      return surface.engine.uplink.act(surface, toJson(action), reads, host);
    },
    call(name, args) {
      const { definition, scope } = current();
      const ofSurface = surface.engine.catalogs.get(surface.catalogId);
      const catalog = own(ofSurface.implementations, name) ? ofSurface : definition!.catalog;
      const evaluation = new OneShot('action', surface, host, surface.dialect, scope);
      return evaluation.run(() => evaluation.callLocal(catalog, name, args));
    },
    pin(property) {
      const path = current().boundPath(property);
      return (subpath, value) => {
        const node = current();
        if (!path) return;
        if (!node.scope.parent) surface.userWrite([...path, ...splitPointer(subpath)], toJson(value), () => false);
        else if (equal(node.boundPath(property), path)) node.write(`${property}/${subpath}`, value);
      };
    },
    report: (problem) => surface.report({ ...problem, path: current().definition?.path }),
  };
}
