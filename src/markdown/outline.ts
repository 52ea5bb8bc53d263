import { abridge, type Cut } from './abridge.js';
import { isBranch, toBlocks, type Block, type Branch } from './blocks.js';
import { isOverBudget, lexBlocks } from './lexer.js';

/** The block rules may scan the rest of a paragraph for each line in it, so this bounds lines times length. */
const MAX_BLOCK_WORK = 30_000_000;
/** Up to 50 whole lines that hold something, with any blank ones before each. */
const WHOLE_LINES = /^(?:[\s>]*[^\s>][^\n]*\n){1,50}/;
/** A last line that may yet become a bullet, a heading, a fence or the rule under a table's head. */
const ONLY_MARKS = /(?<=^|\n)[ \t>#*+_=`~|:-]+$/;

/** Where newly lexed blocks join a branch of the tree. */
interface Seam {
  branch: Branch;
  /** How many of its children stay. */
  kept: number;
  /** How many of the new ones only repeat those. The last of them leads to the next seam. */
  repeated: number;
}

const childrenOf = (block?: Block) => (block && isBranch(block) ? block.children : []);

/** The blocks of a text that grows. Adding to it costs the same however long it is. */
export class Outline {
  readonly root: Branch = { type: 'document', children: [] };
  /** The whole lines so far, abridged. */
  #context = '';
  /** The text after those. */
  #rest = '';
  #seams: Seam[] = [{ branch: this.root, kept: 0, repeated: 0 }];
  #length = 0;

  /** While `unfinished`, a last line that has only marks is left out, and the last block is flagged. */
  append(text: string, unfinished = false): void {
    this.#length += text.length;
    // A carriage return at the very end may be half of a line break.
    this.#rest = (this.#rest + text).replace(/\r\n|\r(?!$)/g, '\n');
    for (let lines; (lines = WHOLE_LINES.exec(this.#rest)?.[0]);) {
      const children = this.#lex(lines);
      if (!children) return;
      this.#rest = this.#rest.slice(lines.length);
      this.#settle(children);
    }
    const rest = this.#rest.replace(/\r$/, '\n');
    const children = this.#lex(unfinished ? rest.replace(ONLY_MARKS, '') : rest);
    if (children && unfinished) flagLast(children);
  }

  /** Lexes what follows the context, and puts it in the tree. Past the budget, the rest is shown as it is. */
  #lex(text: string): Block[] | undefined {
    const tokens = isOverBudget(this.#length) ? undefined : lexBlocks(this.#context + text);
    const children = toBlocks(tokens ?? lexBlocks(this.#context) ?? []);
    this.#join(children);
    if (tokens) return children;
    this.root.children.push({ type: 'unlexed', text: this.#rest });
    this.#rest = '';
    this.#cut('', []);
  }

  #join(children: Block[]): void {
    for (const { branch, kept, repeated } of this.#seams) {
      branch.children.length = kept;
      for (const child of children.slice(repeated)) branch.children.push(child);
      branch.revision = (branch.revision ?? 0) + 1;
      children = childrenOf(children[repeated - 1]);
    }
  }

  #settle(children: Block[]): void {
    const { source, cuts } = abridge({ type: 'document', children });
    const isCostly = source.split('\n').length * source.length > MAX_BLOCK_WORK;
    if (isCostly) this.#cut('', []);
    else this.#cut(`${source}\n`, cuts);
  }

  /** With no cuts, every block so far is closed. */
  #cut(context: string, cuts: Cut[]): void {
    this.#context = context;
    let branch = this.root;
    this.#seams = (cuts.length ? cuts : [{ standIns: 0, open: 0 }]).map(({ standIns, open }, depth) => {
      const continued = depth < cuts.length - 1 ? 1 : 0;
      const seam = { branch, kept: branch.children.length - open + continued, repeated: standIns + continued };
      if (continued) branch = branch.children[branch.children.length - 1] as Branch;
      return seam;
    });
  }
}

function flagLast(blocks: Block[]): void {
  for (let last = blocks.at(-1); last; last = childrenOf(last).at(-1)) last.unfinished = true;
}
