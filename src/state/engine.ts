import { Checker, type Definition } from '../catalog/check.js';
import { AllowedCatalogs, type Registry } from '../catalog/registry.js';
import { readDocuments } from '../protocol/documents.js';
import { findDialect, openEnvelope, peek, unwrap, type Incoming, type MessageType } from '../protocol/envelope.js';
import { copyWithin, defined, isObject, type JsonObject } from '../protocol/json.js';
import { LegacyReader } from '../protocol/legacy.js';
import { DEFAULT_LIMITS, limitError, type Limits } from '../protocol/limits.js';
import type { Outgoing } from '../protocol/outgoing.js';
import { splitPointer } from '../protocol/pointer.js';
import { A2uiError, invalid, quote, toProblem, type Problem, type Repair } from '../protocol/problem.js';
import { canonicalCatalogId, dialectOf, type Dialect } from '../protocol/versions.js';
import { checkComposition, checkCycles } from './composition.js';
import type { Edit } from './edits.js';
import { RENDERER_VERSION, type Emit, type Trace } from './events.js';
import { RendererCalls } from './renderer-calls.js';
import { Surface } from './surface.js';
import { Uplink } from './uplink.js';

export interface EngineHost {
  emit: Emit;
  /** Takes a message to the agent. Resolves to whether it arrived, and never rejects. */
  deliver(message: Outgoing, metadata?: JsonObject): Promise<boolean>;
  /** The locale for functions that the agent calls. */
  locale(): string;
  /** Sees each incoming message before it is repaired in place. */
  observe?(message: unknown): void;
}

/** Notes a fault or a repair while a message is applied. */
interface Notes {
  repair: Repair;
  /** A fault that spoils one component. */
  fault(error: unknown): void;
}

/** Reporting costs time too, so input that is nothing but faults is not gone through one by one. */
const MOST_JUNK = 1000;
const MOST_NOTES = 100;

const integrity = (message: string, path = '/surfaceId') => new A2uiError('INTEGRITY_ERROR', message, path);

/** The state of one conversation: it validates and applies the agent's messages. */
export class Engine {
  /** In order of creation. */
  readonly surfaces = new Map<string, Surface>();
  readonly limits: Limits = { ...DEFAULT_LIMITS };
  readonly catalogs: AllowedCatalogs;
  readonly uplink = new Uplink(this);
  strict = false;
  /** Messages may be ones that came before. It ends when the user next sends something. */
  replaying = false;
  /** The nodes alive in all trees. */
  alive = 0;
  #legacy = new LegacyReader(this.limits);
  #rendererCalls = new RendererCalls(this);
  /** The edits of surfaces that a replay has deleted, and is likely to create again. */
  #orphans = new Map<string, Edit[]>();
  /** The evaluation work of the current redraw. */
  turn?: { spent: number; shown: Set<string> };

  constructor(
    registry: Registry,
    readonly host: EngineHost,
  ) {
    this.catalogs = new AllowedCatalogs(registry);
  }

  emit: Emit = (...args) => this.host.emit(...args);

  /** Applies a message, a list, `{messages}`, `{text}`, or JSON or JSONL text of those. It never throws. */
  push(input: unknown): void {
    let junk = 0;
    const count = () => {
      if (++junk > MOST_JUNK) throw invalid(`Over ${MOST_JUNK} entries are not messages; the rest was skipped.`);
    };
    const fail = (error: unknown) => this.report(toProblem(error, 'VALIDATION_FAILED'));
    const value = (found: unknown) => unwrap(found).forEach((message) => this.#receive(message) || count());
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
    if (dialect && (problem.surfaceId ?? functionCallId) !== undefined)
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
    for (const id of [...this.surfaces.keys()]) this.#delete(id);
    this.uplink.heard();
  }

  /** Returns false if this was no message at all. */
  #receive(raw: unknown): boolean {
    this.uplink.heard();
    const { type, surfaceId, functionCallId } = peek(raw);
    const known = this.surfaces.get(surfaceId!)?.dialect;
    const dialect = findDialect(raw, type, known);
    const found = { error: [], warning: [] } as Record<Problem['severity'], [Problem, tellAgent: boolean][]>;
    let unlisted = 0;
    let isText = false;
    const add = (problem: Problem, tellAgent: boolean) => {
      const list = found[problem.severity];
      if (list.length < MOST_NOTES) list.push([problem, tellAgent]);
      else unlisted++;
    };
    const note = (error: unknown) => add(toProblem(error, 'VALIDATION_FAILED'), true);
    const warn: Repair = (message, path, lossy = false) =>
      add({ code: 'VALIDATION_FAILED', message, severity: 'warning', path }, lossy);
    const notes: Notes = {
      repair: this.strict
        ? (message, path) => {
            throw invalid(`Strict mode: ${message}`, path);
          }
        : warn,
      fault: (error) => {
        if (this.strict) throw error;
        note(error);
      },
    };
    const attempt = (work: () => void) => {
      try {
        work();
      } catch (error) {
        note(error);
      }
    };
    attempt(() => {
      const message = copyWithin(raw, this.limits);
      this.host.observe?.(message);
      if (!type && isObject(message) && typeof message.text === 'string') {
        isText = true;
        return void this.emit('text', {
          text: message.text,
          ...(typeof message.id === 'string' && { id: message.id }),
        });
      }
      const body = openEnvelope(message, type, dialect, known, notes.repair);
      if (!dialect!.mapTemplates) return this.#apply({ type: type as MessageType, body, dialect: dialect! }, notes);
      for (const convert of this.#legacy.read(type!, body, dialect!, !!known)) {
        attempt(() => convert().forEach((incoming) => this.#apply(incoming, notes)));
      }
    });

    // Errors go first, as the agent hears of only so many.
    const noted = [...found.error, ...found.warning];
    if (unlisted) noted.push([toProblem(`${unlisted} more are not listed.`, 'VALIDATION_FAILED'), false]);
    const errors = noted.map(([{ code, severity }]) => ({ code, severity }));
    this.trace({
      direction: 'in',
      protocolVersion: dialect?.version ?? dialect?.family,
      surfaceId,
      messageType: type,
      errors,
    });
    for (const [problem, tellAgent] of noted) {
      const answerIn = tellAgent ? (known ?? dialect ?? dialectOf('1.0')) : undefined;
      this.#announce({ ...problem, surfaceId }, answerIn, problem.severity === 'error' ? functionCallId : undefined);
    }
    return isText || !!type;
  }

  #apply(incoming: Incoming, notes: Notes): void {
    const { type, body, dialect } = incoming;
    const checker = new Checker(this.catalogs, dialect, notes.repair);
    checker.body(type, body);
    const id = body.surfaceId as string;
    if (type === 'createSurface') return this.#create(incoming, checker, notes);
    if (type === 'deleteSurface') return this.#delete(id);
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
    const existing = this.surfaces.get(id);
    if (existing) {
      existing.edits.expectReplay(this.replaying);
      const exists = `The surface ${quote(id)} exists already`;
      const other = canonicalCatalogId(existing.catalogId ?? '') !== canonicalCatalogId(catalogId ?? '');
      if (other || (this.strict && !root)) throw integrity(`${exists}; delete it first.`);
      // v0.8 repeats beginRendering to change the root.
      if (!root) notes.repair(`${exists}, and was kept.`, '/surfaceId');
    } else if (this.surfaces.size >= this.limits.surfaces) throw limitError('surfaces', this.limits);

    const surface = existing ?? new Surface(this, id, dialect, catalogId);
    const definitions = this.#check(surface, body, checker, notes);
    for (const edit of this.#orphans.get(id) ?? []) surface.edits.all.add(edit);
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

  #delete(id: string): void {
    const surface = this.surfaces.get(id);
    if (!surface) return;
    const held = [...surface.edits.all].filter((edit) => edit.replay);
    if (held.length) this.#orphans.set(id, held);
    this.surfaces.delete(id);
    surface.calls.cancel();
    this.emit('surface-change', { surfaceId: id, change: 'deleted' });
  }
}
