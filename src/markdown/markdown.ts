import type { ReactiveElement } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Services } from '../render/services.js';
import { BlockView } from './block-view.js';
import type { Block } from './blocks.js';
import { continues } from './continues.js';
import { Embeds } from './embeds.js';
import { Outline } from './outline.js';
import { Tail } from './tail.js';

/** Text past this many characters is shown as it is. */
const MAX_LENGTH = 200_000;
const MAX_LABEL = 300;
/**
 * One line that is no block. It starts with a word; or it is a label such as "-", "3." or "> 5", or a fragment such as
 * " - each", and not a list or a quote.
 */
const LABEL = /^(?!#+ +\S)(?:\P{L}*$|[ \t]|\**\p{L})/u;

const isLabel = (text: string) => text.length < MAX_LABEL && !/[\n\r]/.test(text) && LABEL.test(text);

/** Draws one text. When it grows, at most its last paragraph, item, row or lines of code are lexed and drawn again. */
export class Markdown {
  #embeds: Embeds;
  #outline = new Outline();
  /** How much of the text the outline has been given, and whether as unfinished. */
  #outlined = { length: 0, unfinished: false };
  #text = '';
  #settings = '';
  /** It is replaced whenever it can't draw a change by itself, and that has the blocks rendered. */
  #tail?: Tail;

  constructor(host: ReactiveElement, getServices: () => Services) {
    this.#embeds = new Embeds(host, getServices);
  }

  /** With a `level`, paragraphs and headings become headings of that level. An `unfinished` text hides open marks. */
  render(text: string, level = 0, unfinished = false): unknown {
    const grew = continues(text, this.#text);
    const settings = `${level} ${unfinished} ${this.#embeds.version}`;
    const mayExtend = grew && settings === this.#settings && text.length <= MAX_LENGTH;
    this.#text = text;
    this.#settings = settings;
    if (!grew) this.#startOver();
    const tail = mayExtend && this.#tail?.extend(text) ? this.#tail : new Tail(text);
    this.#tail = tail;
    return guard([tail], () =>
      new BlockView(this.#embeds, tail, level, text.length).document(this.#read(text, unfinished)),
    );
  }

  #startOver(): void {
    this.#outline = new Outline();
    this.#outlined = { length: 0, unfinished: false };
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
    const outlined = this.#outlined;
    if (text.length === outlined.length && unfinished === outlined.unfinished) return;
    this.#outline.append(text.slice(outlined.length), unfinished);
    this.#outlined = { length: text.length, unfinished };
  }
}
