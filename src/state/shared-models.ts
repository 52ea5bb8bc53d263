import type { JsonObject } from '../protocol/json.js';
import { writeDataModels } from '../protocol/outgoing.js';
import type { Surface } from './surface.js';

/** Servers commonly refuse a body of 1 MiB, so past this many characters not every model can go. */
const TOO_MUCH = 800_000;
/** The room for the newest ones then. */
const ROOM = 200_000;

export interface SharedModels {
  surfaces: Set<Surface>;
  metadata?: JsonObject;
  /** Some were left out. */
  isPartial: boolean;
}

/** The data models that go with a message: all of them, or in a long conversation those that matter most. */
export function sharedModels(all: Surface[], actedOn?: string): SharedModels {
  const sharing = all.filter((surface) => surface.sendDataModel);
  const isWanted = ({ id, edits }: Surface) => id === actedOn || [...edits.all].some((edit) => !edit.sent);
  const wanted = sharing.filter(isWanted);
  const written = new Map<Surface, { json: string; fits: boolean }>();
  let size = 0;
  for (const surface of new Set([...wanted, ...sharing.toReversed()])) {
    const json = JSON.stringify(surface.model.peek([]));
    size += json.length;
    written.set(surface, { json, fits: size <= ROOM || !written.size || surface.id === actedOn });
    if (size > TOO_MUCH) break;
  }
  const going = size > TOO_MUCH ? sharing.filter((surface) => written.get(surface)?.fits) : sharing;
  const models = going.map((it) => ({ id: it.id, dialect: it.dialect, data: JSON.parse(written.get(it)!.json) }));
  return { surfaces: new Set(going), metadata: writeDataModels(models), isPartial: going.length < sharing.length };
}
