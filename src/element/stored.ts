/** Where an element's conversation is stored. The shell uses this too, so it stays small. */
import type { SettingsElement } from './settings-element.js';

export type Persist = 'tab' | 'browser' | 'none';

/** Tells other tabs that conversations with an agent are over. */
export interface Farewell {
  agent: string;
  /** Which ones: all, the one with this `id`, or those of this `user`. */
  of: 'all' | 'id' | 'user';
  id?: string;
  user?: string;
}

/** Undefined if storage is blocked. */
export function storageFor(persist?: Persist): Storage | undefined {
  try {
    return persist === 'none' ? undefined : persist === 'browser' ? localStorage : sessionStorage;
  } catch {
    return undefined;
  }
}

/** Every key that concerns the element's agent starts with this. */
export function agentKey({ protocol, transport, id }: SettingsElement): string {
  const url = transport && URL.canParse(transport, document.baseURI) ? new URL(transport, document.baseURI) : `#${id}`;
  return `a2ui ${protocol || 'a2ui'} ${url} `;
}

/** What follows the agent's key, for this element's conversation. */
export const conversationKey = (element: SettingsElement): string =>
  JSON.stringify([element.givenConversationId, element.tool, element.arguments, element.resource].map((it) => it || 0));

export const hasStored = (element: SettingsElement): boolean =>
  !!storageFor(element.persist)?.getItem(agentKey(element) + conversationKey(element));

/** Holds when the agent's conversations were last reset, for a tab that was on another page then. */
export const resetKey = (agent: string): string => `${agent}reset`;

export function wipe(agent: string): void {
  for (const storage of [storageFor('tab'), storageFor('browser')]) {
    for (const key of Object.keys(storage ?? {})) {
      if (key.startsWith(agent) && key !== resetKey(agent)) storage!.removeItem(key);
    }
  }
}

let channel: BroadcastChannel | undefined;

/** The page has one channel, so that it doesn't hear itself. */
export const tabs = (): BroadcastChannel => (channel ??= new BroadcastChannel('a2ui-surface'));

export const tellTabs = (farewell: Farewell): void => tabs().postMessage(farewell);

/** Wipes what is stored of an agent's conversations, and has every other tab do the same. */
export function forgetEverywhere(farewell: Farewell, persist?: Persist): void {
  wipe(farewell.agent);
  tellTabs(farewell);
  try {
    if (persist !== 'none') localStorage.setItem(resetKey(farewell.agent), String(Date.now()));
  } catch {
    // Storage is full or blocked. The tabs that show the agent have been told.
  }
}
