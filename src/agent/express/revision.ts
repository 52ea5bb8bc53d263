import { DEFAULT_LIMITS, equal, limitError, toPointer, type JsonObject } from '../../core.js';
import { Display, type Changes, type Progress } from './display.js';
import { SurfaceWriter } from './surface-writer.js';
import type { Vocabulary } from './vocabulary.js';
import { writesBetween } from './writes.js';

/**
 * One block's change to one surface. It decides when the client hears of it, and leaves the last good surface if the
 * block fails. Until it finishes, `surfaces` knows nothing of what the client has, which is right if it never does.
 */
export class Revision {
  writer: SurfaceWriter;
  display: Display;
  /** Whether the client has had anything of this change. */
  started = false;
  #vocabulary: Vocabulary;
  #surfaces: Map<string, SurfaceWriter>;
  /** The surface that a new one is to replace. */
  #old?: SurfaceWriter;
  /** The old one could be lost or spoilt, so it stays until the block is whole. */
  #waits = false;

  constructor(
    vocabulary: Vocabulary,
    surfaces: Map<string, SurfaceWriter>,
    readonly id: string,
    /** `mend` is a second try at a surface that came out faulty, which is changed in place. */
    public kind: 'create' | 'mend' | 'update',
    options: JsonObject,
  ) {
    const known = surfaces.get(id);
    if (!known && surfaces.size >= DEFAULT_LIMITS.surfaces) throw limitError('surfaces', DEFAULT_LIMITS);
    this.#vocabulary = vocabulary;
    this.#surfaces = surfaces;
    if (kind === 'update') this.writer = this.#beginUpdate();
    else {
      this.writer = new SurfaceWriter(vocabulary, id, false, options);
      this.#old = known;
      this.#waits = kind === 'mend' || !!known?.hasInputs;
    }
    // With no root yet, a block for a surface that is showing may turn out to be an update.
    this.display = new Display(vocabulary, this.writer, kind !== 'update' && !known);
  }

  /** Whether the client has this surface as the block writes it. */
  get isShowing(): boolean {
    return this.started || this.kind === 'update';
  }

  /** Whether nothing can show before the block is whole. */
  get waits(): boolean {
    return this.#waits && !this.started;
  }

  /** Whether the surface that it would replace is still showing. */
  get mayBeUpdate(): boolean {
    return !this.started && !!this.#old;
  }

  /** Reads a block with no root as an update. */
  becomeUpdate(): void {
    const draft = this.writer;
    this.kind = 'update';
    this.writer = this.#beginUpdate();
    this.display = new Display(this.#vocabulary, this.writer, false);
    this.writer.adopt(draft);
  }

  /** The messages for what can be shown so far. */
  show(progress: Progress, isFaulty: boolean): JsonObject[] {
    const { display } = this;
    display.release(progress);
    if (this.isShowing) return this.#messages(display.take(false));
    if (isFaulty && this.#old && !this.#old.faulty) return [];
    const isWorthShowing = progress === 'open' ? display.hasContent() : this.writer.components.has('root');
    return isWorthShowing ? this.#create(this.writer, display.take(true)) : [];
  }

  /** The last messages. */
  finish(progress: Progress, isFaulty: boolean): JsonObject[] {
    const { writer, display } = this;
    const old = this.#old;
    display.collect(() => true);
    if (this.kind === 'update') return this.#finishUpdate(progress, isFaulty);
    if (!writer.components.has('root') || (isFaulty && old && !old.faulty)) return this.#withdraw();
    const mends = this.kind === 'mend' && !this.started && equal(old?.header, writer.header);
    const messages = mends && old ? this.#mend(old, progress) : this.show(progress, false);
    writer.faulty = isFaulty;
    this.#remember(writer);
    return messages;
  }

  /** Leaves only the surface's id in memory. */
  forget(): void {
    if (this.#surfaces.has(this.id)) this.#remember();
  }

  #beginUpdate(): SurfaceWriter {
    const writer = this.#surfaces.get(this.id) ?? new SurfaceWriter(this.#vocabulary, this.id, true);
    writer.begin();
    this.#remember();
    return writer;
  }

  #finishUpdate(progress: Progress, isFaulty: boolean): JsonObject[] {
    const { writer, display } = this;
    this.#remember(writer);
    writer.faulty &&= isFaulty;
    if (!isFaulty || writer.faulty || writer.foreign) return this.show(progress, false);
    writer.rollBack();
    display.discard();
    if (this.started) display.collect(() => true);
    else writer.takeParts();
    return this.show('whole', false);
  }

  #mend(old: SurfaceWriter, progress: Progress): JsonObject[] {
    this.display.release(progress);
    const { components } = this.display.take(true);
    return this.#messages({ components, writes: writesBetween([], old.data, this.writer.data) });
  }

  /** Takes back a surface that failed, and brings back the one that it replaced. */
  #withdraw(): JsonObject[] {
    const old = this.#old;
    if (!this.started) return [];
    if (!old) {
      this.#surfaces.delete(this.id);
      return [this.#deletion];
    }
    const messages = this.#create(old, { components: [...old.components.values()], writes: [] });
    this.#remember(old);
    return messages;
  }

  #create(writer: SurfaceWriter, { components, writes }: Changes): JsonObject[] {
    const deletion = this.#old ? [this.#deletion] : [];
    this.started = true;
    this.#remember();
    const creation = this.#vocabulary.spelling.create(writer.header, components, writer.data);
    return [...deletion, ...creation, ...this.#messages({ components: [], writes })];
  }

  #messages({ components, writes }: Changes): JsonObject[] {
    const { spelling } = this.#vocabulary;
    const messages = writes.map(({ path, value }) => spelling.data(this.id, toPointer(path) || '/', value));
    if (components.length) messages.push(spelling.components(this.id, components));
    this.started ||= messages.length > 0;
    return messages;
  }

  get #deletion(): JsonObject {
    return this.#vocabulary.spelling.message('deleteSurface', { surfaceId: this.id });
  }

  /** The latest surface comes last. */
  #remember(writer = new SurfaceWriter(this.#vocabulary, this.id, true)): void {
    this.#surfaces.delete(this.id);
    this.#surfaces.set(this.id, writer);
  }
}
