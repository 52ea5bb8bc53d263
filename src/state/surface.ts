import type { Definition } from '../catalog/check.js';
import type { AllowedCatalogs } from '../catalog/registry.js';
import type { Catalog } from '../catalog/types.js';
import { equal, type JsonObject } from '../protocol/json.js';
import { limitError, textSteps, type Limits } from '../protocol/limits.js';
import type { Action, AgentCall } from '../protocol/outgoing.js';
import type { Path } from '../protocol/pointer.js';
import type { Problem } from '../protocol/problem.js';
import type { ToolServer } from '../protocol/tool-server.js';
import { BASIC_CATALOG_ID, type Dialect } from '../protocol/versions.js';
import { Calls } from './calls.js';
import { DataModel } from './data-model.js';
import { Edits } from './edits.js';
import { Locals } from './locals.js';

/** One redraw may spend this many times what one expression may. */
const STEPS_PER_TURN = 5;
/** The checks of rows that are not built, when a form is sent, may spend this many times that. */
const STEPS_PER_FORM = 50;
/** Each surface may spend this part of it whatever the others do, so that a costly one can't starve them. */
const OWN_SHARE = 0.01;
/** The limit on elements is enough to bound texts shorter than this. */
const SHORT_TEXT = 100;

/** Where the user acts. */
export interface Origin {
  /** Notes that the user's present gesture sends an action. True if it only completes a double click that has. */
  isSecondClick?(): boolean;
}

/** Evaluation work that is counted together. */
interface Work {
  spent: number;
  /** The most that it may be, as a multiple of the limit on steps. */
  share: number;
  shown: Set<string>;
  /** What was spent meanwhile on rows that are not built. */
  unbuilt?: Work;
}

const newWork = (share: number): Work => ({ spent: 0, share, shown: new Set() });

/** What the surfaces of one conversation share. */
export interface SurfaceOwner {
  readonly surfaces: ReadonlyMap<string, Surface>;
  readonly limits: Limits;
  readonly catalogs: AllowedCatalogs;
  readonly uplink: {
    act(surface: Surface, action: Action, reads: Path[], origin: Origin, item?: Path): Promise<unknown>;
    call(surface: Surface, call: AgentCall, done: AbortSignal): Promise<unknown>;
  };
  /** The MCP server behind the connection, if there is one. */
  server?: ToolServer;
  /** The nodes alive in all trees. */
  alive: number;
  /** How many more than the limit there may be, for long lists to be printed or searched. */
  borrowed: number;
  /** The evaluation work of the current redraw. */
  turn?: Work;
  report(problem: Problem, dialect?: Dialect): void;
}

/** One UI area: its components and its data. Each element that shows it builds its own `Tree`. */
export class Surface {
  readonly components = new Map<string, Definition>();
  /** The ids of the components that name each child. */
  readonly parents = new Map<string, Set<string>>();
  /** The ids of components that were sent, but were not valid. */
  readonly refused = new Set<unknown>();
  readonly model: DataModel;
  readonly edits: Edits;
  readonly calls: Calls;
  /** Told the id of each component that changes, or nothing if the root or theme may have. */
  readonly listeners = new Set<(id?: string) => void>();
  locals = new Locals();
  root = 'root';
  sendDataModel = false;
  /** The latest value that a control has set for itself. */
  lastChoice?: { componentId: string; value: unknown };
  theme?: JsonObject;
  metadata?: JsonObject;
  /** Some component here restricts its parents or children. */
  constrained = false;
  /** The actions that wait for a call. */
  readonly running = new Map<string, Promise<unknown>>();
  #turn?: object;
  #spent = 0;
  #lastEdit = 0;
  #reported = new Set<string>();

  constructor(
    readonly engine: SurfaceOwner,
    readonly id: string,
    readonly dialect: Dialect,
    readonly catalogId?: string,
  ) {
    this.model = new DataModel(engine.limits);
    this.edits = new Edits(this.model);
    this.calls = new Calls(engine.limits);
  }

  /** Whether the change being drawn is the user's. */
  get typing(): boolean {
    return Date.now() - this.#lastEdit < 100;
  }

  get #redraw(): Work {
    const { engine } = this;
    if (!engine.turn) queueMicrotask(() => (engine.turn = undefined));
    return (engine.turn ??= newWork(STEPS_PER_TURN));
  }

  /** Charges evaluation work to the current redraw. False once that has had its share. */
  spend(steps: number): boolean {
    const turn = this.#redraw;
    this.#spent = steps + (this.#turn === turn ? this.#spent : 0);
    this.#turn = turn;
    const limit = this.engine.limits.steps;
    return (turn.spent += steps) <= limit * turn.share || this.#spent <= limit * OWN_SHARE;
  }

  /** Runs `check` on the share for rows that are not built, which leaves the redraw and the action all of theirs. */
  checkUnbuilt<T>(check: () => T): T {
    const redraw = this.#redraw;
    this.engine.turn = redraw.unbuilt ??= newWork(STEPS_PER_FORM);
    try {
      return check();
    } finally {
      this.engine.turn = redraw;
    }
  }

  /** Charges for a bound text, and throws if the redraw has no room for it. */
  show(text: string, property: string): void {
    if (text.length < SHORT_TEXT) return;
    const { engine } = this;
    if (!this.spend(textSteps(text, property, !!engine.turn?.shown.has(text))))
      throw limitError('steps', engine.limits);
    engine.turn!.shown.add(text);
  }

  /** A catalog's id as this surface's agent writes it. */
  spell({ catalogId }: Catalog): string {
    return catalogId === BASIC_CATALOG_ID &&
      this.engine.catalogs.registry.get(this.catalogId ?? '')?.catalogId === catalogId
      ? this.catalogId!
      : catalogId;
  }

  define(definition: Definition): void {
    const { id } = definition;
    const old = this.components.get(id);
    if (old?.shape === definition.shape && equal(old.props, definition.props)) return;
    for (const { ids } of old?.children ?? []) for (const child of ids) this.parents.get(child)?.delete(id);
    for (const { ids } of definition.children) {
      for (const child of ids) if (!this.parents.get(child)?.add(id)) this.parents.set(child, new Set([id]));
    }
    this.components.set(id, definition);
    this.changed(id);
  }

  changed(id?: string): void {
    for (const listener of this.listeners) listener(id);
  }

  agentWrite(path: Path, value: unknown): void {
    this.edits.agentWrite(path, value);
  }

  userWrite(path: Path, value: unknown, focused: () => boolean): void {
    this.#lastEdit = Date.now();
    this.edits.write(path, value, focused);
  }

  /** Reports a fault found while drawing, once however many instances have it. */
  report(problem: Problem, tellAgent = false): void {
    const key = JSON.stringify(problem);
    if (this.#reported.has(key)) return;
    if (!this.#reported.size) queueMicrotask(() => this.#reported.clear());
    this.#reported.add(key);
    this.engine.report({ ...problem, surfaceId: this.id }, tellAgent ? this.dialect : undefined);
  }
}
