/** Catches up clients that can't take a snapshot: those on the plain binding, A2A, AG-UI and MCP. */
import type { Happening } from '../../core.js';
import type { Journal } from './journal.js';
import { surfaceKey, textKey, type Ledger } from './ledger.js';
import { happeningOf } from './recent.js';

export const deletion = (surfaceId: string) => ({ version: '1.0', deleteSurface: { surfaceId } });

/** The chat messages and surfaces that changed after a position, each of them whole and as it stands. */
export function changedAfter({ history, changed }: Ledger, position: number): Happening[] {
  const isNews = (key: string) => (changed.get(key) ?? 0) > position;
  const prefix = surfaceKey('');
  const happenings: Happening[] = [...changed.keys()]
    .filter((key) => key.startsWith(prefix) && isNews(key))
    .map((key) => key.slice(prefix.length))
    .filter((id) => !history.surfaces.has(id))
    .map((id) => ({ output: deletion(id) }));
  for (const entry of history.transcript) {
    if ('text' in entry && isNews(textKey(entry.id))) {
      happenings.push({ output: { text: entry.text, id: entry.id, replace: true }, turn: entry.turn });
    } else if ('surface' in entry && !entry.retired && isNews(surfaceKey(entry.surface))) {
      for (const output of history.surfaces.get(entry.surface)?.messages() ?? []) happenings.push({ output });
    }
  }
  return happenings;
}

/** What happened after a position: step by step if that is still known. */
export const missedAfter = (journal: Journal, position: number): Happening[] =>
  journal.recent.after(position)?.map(happeningOf) ?? changedAfter(journal.ledger, position);
