import type { ReactiveElement } from 'lit';
import type { Services } from '../render/services.js';
import { BlockView } from './block-view.js';
import type { Block } from './blocks.js';
import { Embeds } from './embeds.js';
import { Outline } from './outline.js';

/** Text past this many characters is shown as it is. */
const MAX_LENGTH = 200_000;
const MAX_LABEL = 300;
/**
 * One line that is no block. It starts with a word; or it is a label such as "-", "3." or "> 5", or a fragment such as
 * " - each", and not a list or a quote.
 */
const LABEL = /^(?!#+ +\S)(?:\P{L}*$|[ \t]|\**\p{L})/u;

const isLabel = (text: string) => text.length < MAX_LABEL && !/[\n\r]/.test(text) && LABEL.test(text);

/** Draws one text. When it grows, only its last paragraph, item, row or lines of code are lexed and drawn again. */
export class Markdown {
  #embeds: Embeds;
  #outline = new Outline();
  /** What the outline has been given. */
  #text = '';
  #unfinished = false;

  constructor(host: ReactiveElement, getServices: () => Services) {
    this.#embeds = new Embeds(host, getServices);
  }

  /** With a `level`, paragraphs and headings become headings of that level. An `unfinished` text hides open marks. */
  render(text: string, level = 0, unfinished = false): unknown {
    return new BlockView(this.#embeds, level, text.length).document(this.#read(text, unfinished));
  }

  #read(text: string, unfinished: boolean): Block[] {
    // What starts without a word may yet become a block.
    const mayBeBlock = unfinished && !/^\p{L}/u.test(text);
    if (isLabel(text) && !mayBeBlock) return [{ type: 'paragraph', text, unfinished }];
    this.#update(text.slice(0, MAX_LENGTH), unfinished);
    const { children } = this.#outline.root;
    return text.length > MAX_LENGTH ? [...children, { type: 'unlexed', text: text.slice(MAX_LENGTH) }] : children;
  }

  #update(text: string, unfinished: boolean): void {
    if (text === this.#text && unfinished === this.#unfinished) return;
    const grew = text.slice(0, this.#text.length) === this.#text;
    if (!grew) this.#outline = new Outline();
    this.#outline.append(grew ? text.slice(this.#text.length) : text, unfinished);
    this.#text = text;
    this.#unfinished = unfinished;
  }
}
