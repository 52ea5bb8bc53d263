import type { JsonObject } from '../protocol/json.js';
import { writeDataModels } from '../protocol/outgoing.js';
import type { Surface } from './surface.js';

/** Servers commonly refuse a body of 1 MiB, so the models of one message get this many bytes. */
const ROOM = 800_000;

export interface SharedModels {
  surfaces: Set<Surface>;
  metadata?: JsonObject;
  /** The ids of those that there was no room for. */
  omitted: string[];
}

const hasUnsentEdits = ({ edits }: Surface) => [...edits.all].some((edit) => !edit.sent);

/**
 * The data models that go with a message: as many as there is room for. First comes the one that was acted on, then
 * those with unsent edits, then the newest. The first goes whatever its size, as only the server knows its limit.
 */
export function sharedModels(all: Surface[], actedOn?: string): SharedModels {
  const sharing = all.filter((surface) => surface.sendDataModel);
  const newest = sharing.toReversed();
  const byNeed = new Set([...newest.filter(({ id }) => id === actedOn), ...newest.filter(hasUnsentEdits), ...newest]);
  const copies = new Map<Surface, unknown>();
  let room = ROOM;
  for (const surface of byNeed) {
    const json = JSON.stringify(surface.model.peek([]));
    const size = json.length > room ? Infinity : new TextEncoder().encode(json).length;
    const fits = size <= room;
    if (fits) room -= size;
    if (fits || !copies.size) copies.set(surface, JSON.parse(json));
  }
  const going = sharing.filter((surface) => copies.has(surface));
  const omitted = sharing.filter((surface) => !copies.has(surface)).map(({ id }) => id);
  const models = going.map((surface) => ({ id: surface.id, dialect: surface.dialect, data: copies.get(surface) }));
  return { surfaces: new Set(going), metadata: writeDataModels(models, omitted), omitted };
}
