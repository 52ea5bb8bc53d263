import { Checker, type Definition } from '../catalog/check.js';
import { AllowedCatalogs, type Registry } from '../catalog/registry.js';
import { readDocuments } from '../protocol/documents.js';
import { findDialect, openEnvelope, peek, unwrap, type Incoming } from '../protocol/envelope.js';
import { copyWithin, defined, type JsonObject } from '../protocol/json.js';
import { LegacyReader } from '../protocol/legacy.js';
import { DEFAULT_LIMITS, limitError, type Limits } from '../protocol/limits.js';
import { splitPointer } from '../protocol/pointer.js';
import { A2uiError, invalid, quote, toProblem, type Problem } from '../protocol/problem.js';
import { canonicalCatalogId, dialectOf, type Dialect } from '../protocol/versions.js';
import { describeIncoming, type HeardText, type Received } from '../protocol/traffic.js';
import { checkComposition, checkCycles } from './composition.js';
import type { Edit } from './edits.js';
import type { EngineCore, EngineHost } from './engine-core.js';
import { RENDERER_VERSION, type Emit, type Trace } from './events.js';
import { Inbox } from './inbox.js';
import type { Locals } from './locals.js';
import { Notes } from './notes.js';
import { RendererCalls } from './renderer-calls.js';
import { Surface } from './surface.js';
import { Uplink } from './uplink.js';

/** Reporting costs time too, so input that is nothing but faults is not gone through one by one. */
const MOST_JUNK = 1000;

const integrity = (message: string, path = '/surfaceId') => new A2uiError('INTEGRITY_ERROR', message, path);

/** The state of one conversation: it validates and applies the agent's messages. */
export class Engine implements EngineCore {
  /** In order of creation. */
  readonly surfaces = new Map<string, Surface>();
  readonly limits: Limits = { ...DEFAULT_LIMITS };
  readonly catalogs: AllowedCatalogs;
  readonly inbox: Inbox;
  readonly uplink: Uplink = new Uplink(this);
  strict = false;
  /** Messages may be ones that came before. It ends when the user next sends something. */
  replaying = false;
  /** Messages are those of a snapshot: a surface may exist already, and the agent has heard of any faults. */
  restoring = false;
  alive = 0;
  borrowed = 0;
  #legacy = new LegacyReader(this.limits, (catalogId, type) => this.catalogs.registry.isCopy(catalogId, type));
  #rendererCalls = new RendererCalls(this, (response) => this.uplink.send(response));
  /** The user's input on surfaces that a replay has deleted, and is likely to create again. */
  #orphans = new Map<string, { edits: Edit[]; locals: Locals }>();
  turn: EngineCore['turn'];
  server: EngineCore['server'];

  constructor(
    registry: Registry,
    readonly host: EngineHost,
  ) {
    this.catalogs = new AllowedCatalogs(registry);
    this.inbox = new Inbox(this.catalogs, (part, arrived) => host.need?.(part, arrived));
  }

  emit: Emit = (...args) => this.host.emit(...args);

  /** Applies a message, a list, `{messages}`, `{text}`, or JSON or JSONL text of those. It never throws. */
  push(input: unknown): void {
    let junk = 0;
    const count = () => {
      if (++junk > MOST_JUNK) throw invalid(`Over ${MOST_JUNK} entries are not messages; the rest was skipped.`);
    };
    const fail = (error: unknown) => this.report(toProblem(error, 'VALIDATION_FAILED'));
    const value = (found: unknown) => unwrap(found).forEach((message) => this.#admit(message) || count());
    try {
      if (typeof input !== 'string') value(input);
      else readDocuments(input, this.limits, { value, error: (error) => (fail(error), count()) });
    } catch (error) {
      fail(error);
    }
  }

  expectReplay(): void {
    this.replaying = true;
    for (const surface of this.surfaces.values()) surface.edits.expectReplay();
  }

  /** Tells the host of a fault found outside any message, and the agent too if given its dialect. */
  report(problem: Problem, dialect?: Dialect): void {
    const { code, severity, surfaceId } = problem;
    this.trace({ direction: 'local', surfaceId, errors: [{ code, severity }] });
    this.#announce(problem, dialect);
  }

  #announce(problem: Problem, dialect?: Dialect, functionCallId?: string): void {
    this.emit('error', defined(problem));
    if (dialect && !this.restoring && (problem.surfaceId ?? functionCallId) !== undefined)
      this.uplink.tell(dialect, problem, functionCallId);
  }

  /** The user has acted on what is shown, so any replay is over. */
  endReplay(): void {
    this.replaying = false;
    this.#orphans.clear();
  }

  trace(trace: Omit<Trace, 'rendererVersion'>): void {
    const catalogId = this.surfaces.get(trace.surfaceId!)?.catalogId;
    this.emit('trace', defined({ ...trace, catalogId, rendererVersion: RENDERER_VERSION }));
  }

  /** Drops every surface. */
  clear(): void {
    this.inbox.clear();
    for (const id of [...this.surfaces.keys()]) this.remove(id);
    this.uplink.heard();
  }

  /** Takes a copy, which is applied in its turn. Returns false if this was no message at all. */
  #admit(raw: unknown): boolean {
    const { type } = peek(raw);
    let message: unknown;
    try {
      message = copyWithin(raw, this.limits);
    } catch (error) {
      this.#withNotes(raw, (notes) => notes.refuse(error));
      return !!type;
    }
    const traffic = describeIncoming(message);
    this.inbox.add(() => this.#withNotes(message, (...found) => this.#receive(traffic, ...found)), message);
    return !!type || traffic.kind === 'text' || !!traffic.activity;
  }

  /** Runs `work` on a message, then reports what it noted. `known` is the dialect of the surface that it names. */
  #withNotes(message: unknown, work: (notes: Notes, dialect?: Dialect, known?: Dialect) => void): void {
    this.uplink.heard();
    const { type, surfaceId, functionCallId } = peek(message);
    const known = this.surfaces.get(surfaceId!)?.dialect;
    const dialect = findDialect(message, type, known);
    const notes = new Notes(this.strict);
    notes.attempt(() => work(notes, dialect, known));

    const { all } = notes;
    this.trace({
      direction: 'in',
      protocolVersion: dialect?.version ?? dialect?.family,
      surfaceId,
      messageType: type,
      errors: all.map(({ problem: { code, severity } }) => ({ code, severity })),
    });
    for (const { problem, tellAgent } of all) {
      const answerIn = tellAgent ? (known ?? dialect ?? dialectOf('1.0')) : undefined;
      this.#announce({ ...problem, surfaceId }, answerIn, problem.severity === 'error' ? functionCallId : undefined);
    }
  }

  #receive(traffic: HeardText | Received, notes: Notes, dialect?: Dialect, known?: Dialect): void {
    this.host.observe?.(traffic);
    if (traffic.kind === 'text') {
      const { kind, ...piece } = traffic;
      return void this.emit('text', piece);
    }
    if (traffic.activity) return;
    const { message, type } = traffic;
    const body = openEnvelope(message, type, dialect, known, notes.repair);
    for (const step of this.#legacy.read(type!, body, dialect!, !!known))
      notes.attempt(() => step().forEach((incoming) => this.#apply(incoming, notes)));
  }

  #apply(incoming: Incoming, notes: Notes): void {
    const { type, body, dialect } = incoming;
    const checker = new Checker(this.catalogs, dialect, notes.repair);
    checker.body(type, body);
    const id = body.surfaceId as string;
    if (type === 'createSurface') return this.#create(incoming, checker, notes);
    if (type === 'deleteSurface') return this.remove(id);
    if (type === 'callRendererFunction') return this.#rendererCalls.run(body, checker);
    if (type === 'agentFunctionResponse') return this.uplink.answer(body);
    const surface = this.surfaces.get(id);
    if (!surface) throw integrity(`There is no surface ${quote(id)}; send createSurface first.`);
    if (type === 'updateComponents') {
      for (const definition of this.#check(surface, body, checker, notes)) surface.define(definition);
    } else {
      const path = (body.path ?? '') as string;
      if (/^[^/]/.test(path)) notes.repair('The path must start with "/".', '/path');
      surface.agentWrite(splitPointer(path), body.value);
    }
  }

  /** The valid components of a message. */
  #check(surface: Surface, body: JsonObject, checker: Checker, { fault }: Notes): Iterable<Definition> {
    const { limits } = this;
    const list = (body.components ?? []) as unknown[];
    if (list.length > limits.components) throw limitError('components', limits, '/components');
    const incoming = new Map<string, Definition>();
    let count = surface.components.size;
    checker.catalogId = surface.catalogId;
    list.forEach((raw, index) => {
      try {
        for (const definition of checker.component(raw, `/components/${index}`)) {
          const { id, path, children } = definition;
          if (children.some(({ ids }) => ids.length > limits.elements)) throw limitError('elements', limits, path);
          if (incoming.has(id)) fault(integrity(`The id ${quote(id)} is used twice.`, `${path}/id`));
          else if (!surface.components.has(id)) count++;
          incoming.set(id, definition);
        }
      } catch (error) {
        if (surface.refused.size < limits.components) surface.refused.add((raw as JsonObject | null)?.id);
        fault(error);
      }
    });
    if (count > limits.components) throw limitError('components', limits, '/components');
    checkComposition(surface, incoming, fault);
    if (this.strict) checkCycles(surface, incoming);
    return incoming.values();
  }

  #create({ body, dialect, root }: Incoming, checker: Checker, notes: Notes): void {
    const { surfaceId: id, catalogId } = body as { surfaceId: string; catalogId?: string };
    if (catalogId !== undefined) checker.catalog(catalogId, '/catalogId');
    const hasOtherCatalog = (surface?: Surface) =>
      canonicalCatalogId(surface?.catalogId ?? '') !== canonicalCatalogId(catalogId ?? '');
    if (this.restoring && hasOtherCatalog(this.surfaces.get(id))) this.remove(id);
    const existing = this.surfaces.get(id);
    if (existing && !this.restoring) {
      existing.edits.expectReplay(this.replaying);
      const exists = `The surface ${quote(id)} exists already`;
      if (hasOtherCatalog(existing) || (this.strict && !root)) throw integrity(`${exists}; delete it first.`);
      // v0.8 repeats beginRendering to change the root.
      if (!root) notes.repair(`${exists}, and was kept.`, '/surfaceId');
    }
    if (!existing && this.surfaces.size >= this.limits.surfaces) throw limitError('surfaces', this.limits);

    const surface = existing ?? new Surface(this, id, dialect, catalogId);
    const definitions = this.#check(surface, body, checker, notes);
    const orphans = this.#orphans.get(id);
    for (const edit of orphans?.edits ?? []) surface.edits.all.add(edit);
    if (orphans) surface.locals = orphans.locals;
    this.#orphans.delete(id);
    if (body.dataModel || !existing) surface.agentWrite([], body.dataModel);
    Object.assign(surface, {
      root: root ?? 'root',
      sendDataModel: body.sendDataModel === true,
      theme: body.theme,
      metadata: body.metadata,
    });
    for (const definition of definitions) surface.define(definition);
    if (existing) return surface.changed();
    this.surfaces.set(id, surface);
    this.emit('surface-change', { surfaceId: id, change: 'created' });
  }

  /** Drops one surface. */
  remove(id: string): void {
    const surface = this.surfaces.get(id);
    if (!surface) return;
    const { locals } = surface;
    const edits = [...surface.edits.all].filter((edit) => edit.replay);
    const hasLocalsToKeep = (this.replaying || this.restoring) && locals.all.size;
    if (edits.length || hasLocalsToKeep) this.#orphans.set(id, { edits, locals });
    this.surfaces.delete(id);
    surface.calls.cancel();
    this.emit('surface-change', { surfaceId: id, change: 'deleted' });
  }
}
