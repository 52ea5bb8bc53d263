import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { isBranch, type Alignment, type Block } from './blocks.js';
import { directionOf } from './direction.js';
import type { Embeds } from './embeds.js';
import { drawInline, drawUnlexed } from './inline-view.js';
import { isOverBudget, lexInline, unlexed } from './lexer.js';
import type { Tail } from './tail.js';
import { lexUnfinished } from './unfinished.js';

/** Children are drawn in runs of this many, so that a change to the last few passes over the others a run at a time. */
const RUN = 16;

const HEADINGS = [
  (dir: unknown, content: unknown) => html`<h1 part="heading" dir=${dir}>${content}</h1>`,
  (dir: unknown, content: unknown) => html`<h2 part="heading" dir=${dir}>${content}</h2>`,
  (dir: unknown, content: unknown) => html`<h3 part="heading" dir=${dir}>${content}</h3>`,
  (dir: unknown, content: unknown) => html`<h4 part="heading" dir=${dir}>${content}</h4>`,
  (dir: unknown, content: unknown) => html`<h5 part="heading" dir=${dir}>${content}</h5>`,
  (dir: unknown, content: unknown) => html`<h6 part="heading" dir=${dir}>${content}</h6>`,
];

/** The words that a block starts with. */
function opening(block?: Block): string {
  if (!block || block.type === 'code') return '';
  if (block.type === 'table') return block.header.join(' ');
  return isBranch(block) ? opening(block.children[0]) : block.text;
}

const dirOf = (block: Block) => directionOf(opening(block)) ?? nothing;

const codeRun = (text: unknown) => html`<span>${text}</span>`;

const revisionOf = (block: Block) => (isBranch(block) ? block.revision : undefined);

/** Draws blocks through Lit templates, leaving alone those that are as they were. It serves for one render. */
export class BlockView {
  #embeds: Embeds;
  #tail: Tail;
  #level: number;
  /** All that a block's look depends on, besides the block. */
  #settings: string;
  /** Of the whole text. */
  #length: number;

  constructor(embeds: Embeds, tail: Tail, level: number, length: number) {
    this.#tail = tail;
    this.#length = length;
    this.#embeds = embeds;
    this.#level = level;
    this.#settings = `${level} ${embeds.version}`;
  }

  document(blocks: Block[]): unknown {
    return this.#each(blocks, (block) => {
      const isTitle = this.#level && (block.type === 'paragraph' || block.type === 'heading');
      return isTitle ? this.#heading(block, block.text, this.#level) : this.#block(block);
    });
  }

  /** Only the end of a list of children ever changes, so a run is as it was if its last block is. */
  #runs(blocks: Block[], draw: (run: Block[], start: number) => unknown): unknown[] {
    const views = [];
    for (let start = 0; start < blocks.length; start += RUN) {
      const last = blocks[Math.min(start + RUN, blocks.length) - 1];
      const state = [last, revisionOf(last), start + RUN < blocks.length, this.#settings];
      views.push(guard(state, () => draw(blocks.slice(start, start + RUN), start)));
    }
    return views;
  }

  #each(blocks: Block[], draw: (block: Block, index: number) => unknown): unknown[] {
    return this.#runs(blocks, (run, start) =>
      run.map((block, index) => this.#once(block, () => draw(block, start + index))),
    );
  }

  #once(block: Block, draw: () => unknown): unknown {
    return guard([block, revisionOf(block), this.#settings], draw);
  }

  #block(block: Block): unknown {
    switch (block.type) {
      case 'paragraph':
        return html`<p dir=${dirOf(block)}>${this.#inline(block.text, block.unfinished)}</p>`;
      case 'heading':
        return this.#heading(block, block.text, block.level);
      case 'rule':
        return html`<hr>`;
      case 'quote':
        return html`<blockquote dir=${dirOf(block)}>${this.#blocks(block.children)}</blockquote>`;
      case 'list': {
        const items = this.#items(block.children);
        return block.ordered ? html`<ol start=${block.start}>${items}</ol>` : html`<ul>${items}</ul>`;
      }
      case 'item':
        return this.#item(block, block.children, block.checked);
      case 'code':
        return this.#code(block.children);
      case 'table':
        return this.#table(block, block.header, block.align, block.children);
      default:
        return drawUnlexed(opening(block));
    }
  }

  #blocks(blocks: Block[]): unknown {
    return this.#each(blocks, (block) => this.#block(block));
  }

  #heading(block: Block, text: string, level: number): unknown {
    return HEADINGS[level - 1]?.(dirOf(block), this.#inline(text, block.unfinished));
  }

  /** Later runs are boxes, which the browser passes over whole. A slot is the one box that a list may hold unseen. */
  #items(items: Block[]): unknown {
    return this.#runs(items, (run, start) => {
      const views = run.map((item) => this.#once(item, () => this.#block(item)));
      return start ? html`<slot name="run-of-items">${views}</slot>` : views;
    });
  }

  #item(item: Block, children: Block[], checked?: boolean): unknown {
    const box = checked ? '☑ ' : '☐ ';
    const content = this.#each(children, (block, index) => {
      if (index || block.type !== 'paragraph') return this.#block(block);
      return this.#inline(checked === undefined ? block.text : box + block.text, block.unfinished);
    });
    return html`<li dir=${dirOf(item)}>${content}</li>`;
  }

  /** Each run of lines is a box, so that the browser lays out only the last. */
  #code(lines: Block[]): unknown {
    const runs = this.#runs(lines, (run, start) => {
      const text = run.map(opening).join('\n');
      if (start + RUN < lines.length) return codeRun(`${text}\n`);
      const tail = run.at(-1)?.unfinished ? this.#tail.drawCode(text) : undefined;
      return codeRun(tail ?? text);
    });
    return html`<div class="code" dir="ltr"><pre part="code"><code>${runs}</code></pre>${this.#embeds.copyButton()}</div>`;
  }

  #table(table: Block, header: string[], align: Alignment[], rows: Block[]): unknown {
    // A figure keeps its order in a table of either direction.
    const dir = (text: string) => directionOf(text) ?? 'ltr';
    const head = guard([header, this.#settings], () =>
      header.map(
        (text, column) =>
          html`<th class=${align[column] ?? nothing} dir=${dir(text)}>${this.#inline(text, false, true)}</th>`,
      ),
    );
    const drawRow = (row: Block) => {
      const cells = row.type === 'row' ? row.cells : [];
      const growing = row.unfinished ? cells.findLastIndex(Boolean) : -1;
      return html`<tr>${cells.map(
        (text, column) =>
          html`<td class=${align[column] ?? nothing} dir=${dir(text)}>${this.#inline(text, column === growing, true)}</td>`,
      )}</tr>`;
    };
    const body = this.#runs(
      rows,
      (run) => html`<tbody>${run.map((row) => this.#once(row, () => drawRow(row)))}</tbody>`,
    );
    return html`<div class="table" tabindex="0" dir=${dirOf(table)}><table part="table"><thead><tr>${head}</tr></thead>${body}</table></div>`;
  }

  #inline(text: string, unfinished = false, inCell = false): unknown {
    return guard([text, unfinished, this.#settings], () => {
      const lex = unfinished ? lexUnfinished : lexInline;
      const tokens = isOverBudget(this.#length) ? [unlexed(text)] : lex(text, inCell);
      const tail = unfinished && !inCell ? this.#tail.drawProse(text, tokens) : undefined;
      return drawInline(tokens, this.#embeds, false, tail);
    });
  }
}
