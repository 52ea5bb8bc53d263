import { quote, type JsonObject } from '../../core.js';
import type { Progress } from './display.js';
import type { Statement } from './parser.js';
import type { Revision } from './revision.js';
import { Section, type SectionHost } from './section.js';
import type { Unfinished } from './unfinished.js';

/** The statements from one `surface(…)` to the next, from their text to their messages. */
export class Block {
  readonly section: Section;
  #host: SectionHost;
  #faultsBefore: number;
  /** Whole statements that wait for a name, with the length of their source. Their other parts can show. */
  #unsketched: [Statement, number][] = [];

  constructor(
    host: SectionHost,
    readonly revision: Revision,
    line: number,
  ) {
    this.#host = host;
    this.#faultsBefore = host.faults.length;
    this.section = new Section(host, revision.writer, line);
  }

  get isFaulty(): boolean {
    return this.#host.faults.length > this.#faultsBefore;
  }

  async run(statement: Statement, length: number): Promise<void> {
    await this.section.run(statement);
    const { name } = statement;
    if (name !== undefined && !this.revision.writer.variables.has(name)) this.#unsketched.push([statement, length]);
  }

  /** The messages for what is certain so far. */
  show(progress: Progress, unfinished?: Unfinished, length = 0): JsonObject[] {
    const { revision, section } = this;
    const { display } = revision;
    if (revision.waits && progress === 'open') return [];
    display.collect((name) => section.failed.has(name));
    for (const [statement, size] of this.#unsketched.splice(0)) {
      if (!section.failed.has(statement.name ?? ''))
        display.sketch({ ...statement, openBrackets: 0, openString: false }, size);
    }
    if (unfinished) display.sketch(unfinished, length);
    return revision.show(progress, this.isFaulty);
  }

  /** Reports what is missing, and returns the last messages. */
  finish(progress: Progress): JsonObject[] {
    const { revision, section } = this;
    try {
      if (revision.kind === 'update' || section.namesRoot || progress === 'cut') section.close();
      else this.#closeWithoutRoot();
    } catch (error) {
      this.#host.faults.push({ line: section.line, message: (error as Error).message });
    }
    return revision.finish(progress, this.isFaulty || progress === 'cut');
  }

  /** With no root it is an update: of a surface that is known to be showing, or of any surface's data. */
  #closeWithoutRoot(): void {
    const { revision, section } = this;
    if (revision.mayBeUpdate) {
      revision.becomeUpdate();
      section.writer = revision.writer;
      return section.close();
    }
    section.close();
    if (revision.writer.components.size)
      throw new Error(
        `The surface ${quote(revision.id)} needs root = …. To change one that is showing, add update=true.`,
      );
    if (!this.isFaulty) revision.becomeUpdate();
  }
}
