import type { Strings, Vocabulary } from '../api.js';
import type { LauncherStrings } from './launcher-words.js';
import { TRANSLATIONS } from './translations.js';

/** The chat's own words. They are replaced like the widget's: through `strings` or `registerStrings`. */
export const CHAT_STRINGS = {
  chatWelcome: 'How can I help?',
  chatMessage: 'Message',
  chatPlaceholder: 'Write a message…',
  chatSend: 'Send',
  chatStop: 'Stop',
  chatStopped: 'Stopped.',
  chatEdit: 'Edit',
  chatWorking: 'Working on it…',
  chatLatest: 'Jump to latest',
  chatTranscript: 'Conversation',
  chatSuggestions: 'Suggestions',
  chatNew: 'New conversation',
  chatTool: 'Using a tool…',
  chatCard: 'Preparing a card…',
  chatShowCard: 'Show this earlier card',
  chatRetired: 'This card is no longer available.',
  chatUnreachable: 'The assistant can’t be reached.',
  // Screen readers hear these before each message.
  chatYou: 'You said:',
  chatAgent: 'The assistant said:',
};

export type ChatStrings = typeof CHAT_STRINGS;
export type ChatWords = Strings & LauncherStrings & ChatStrings;

export const CHAT_WORDS: Vocabulary<ChatStrings> = { english: CHAT_STRINGS, translations: TRANSLATIONS };
