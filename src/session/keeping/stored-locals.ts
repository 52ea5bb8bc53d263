/** What the user has set outside the data, such as the open tab, to a record and back. */
import type { Engine } from '../../state/engine.js';
import type { Surface } from '../../state/surface.js';
import type { ConversationRecord, StoredLocal } from './record.js';
import { allowsLocal } from './redactor.js';

export function storeLocals({ locals }: Surface): StoredLocal[] {
  return [...locals.all]
    .filter(([, local]) => allowsLocal(local))
    .map(([key, { type, values }]) => ({ key, type, values: Object.fromEntries(values) }));
}

export function restoreLocals(engine: Engine, { drafts }: ConversationRecord): void {
  for (const { surface: id, locals = [] } of drafts) {
    const surface = engine.surfaces.get(id);
    if (!surface || !locals.length) continue;
    for (const { key, type, values } of locals)
      surface.locals.waiting.set(key, { type, values: new Map(Object.entries(values)) });
    // It is drawn already if a later surface had to wait for its catalog.
    for (const componentId of surface.components.keys()) surface.changed(componentId);
  }
}
