import type { WordsOf } from '../i18n/words.js';
import type { Need } from '../loading/lazy.js';
import type { Traffic } from '../protocol/traffic.js';
import type { View } from '../session/keeping/keeper.js';
import type { Session } from '../session/session.js';
import type { SettingsElement } from './settings-element.js';

/** An element, as the session that it is in sees it. */
export interface Member {
  readonly element: SettingsElement;
  readonly locale: string;
  readonly words: WordsOf;
  /** What a chat stores besides the conversation. */
  readonly view?: View;
  shows(surfaceId: string): boolean;
  /** The session's state has changed; with an id, that surface was created or deleted. */
  refresh(surfaceId?: string): void;
  /** Another session has taken the place of the last. With `forget`, nothing that the user wrote may stay. */
  restarted(session: Session, forget: boolean): void;
  /** Its element is out of the page, and another has taken its place in the session. */
  superseded(): void;
  observe(traffic: Traffic): void;
  need: Need;
}
