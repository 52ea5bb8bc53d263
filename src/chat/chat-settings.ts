import type { PropertyDeclarations } from 'lit';
import { AgentElement, type Body } from '../api.js';
import type { ChatWords } from './words.js';

/** What a page can set on `<a2ui-chat>`, besides what it can on `<a2ui-surface>`. */
export abstract class ChatSettings<Kind extends Body = Body> extends AgentElement<Kind> {
  static override properties: PropertyDeclarations = {
    heading: {},
    placeholder: {},
    attachments: {},
    suggestions: { type: Array },
    launcher: { type: Boolean, reflect: true },
    open: { type: Boolean, reflect: true },
  };

  /** The title. An inline chat without one has no header. */
  declare heading?: string;
  /** The hint in the empty composer. */
  declare placeholder?: string;
  /** Lets the user attach files: of these kinds, as in `image/*,.pdf`, or of any if it is empty. */
  declare attachments?: string;
  /** Prompts to offer, as a JSON list. They go when the user writes or picks one, and return when set to others. */
  declare suggestions?: string[];
  /** Float in a corner of the window, behind a button. The agent is not contacted until the chat first opens. */
  declare launcher?: boolean;
  /** Whether a floating chat is open. */
  declare open?: boolean;
  /** Replacements for the words of the widget and of the chat. */
  declare strings?: Partial<ChatWords>;

  /** @internal Opens or closes a floating chat as its user does, with the focus following. */
  abstract toggle(): Promise<void>;
}
