import { quote, type Problem } from '../protocol/problem.js';
import type { Traffic } from '../protocol/traffic.js';
import type { Engine } from '../state/engine.js';
import { gapsIn } from '../state/gaps.js';

/** Input that never says when it is over may be so after this many milliseconds of silence. */
const QUIET = 2000;
const MOST_GAPS = 20;
const BUILDS_SURFACE = /^(createSurface|updateComponents|beginRendering|surfaceUpdate)$/;

/** Tells the host what the surfaces still lack when no more is coming, so that a blank always has its reason. */
export class GapWatch {
  #engine: Engine;
  #isBusy: () => boolean;
  /** The surfaces that have had components since the input last ended, each with the type of its last message. */
  #touched = new Map<string, string>();
  /** The gaps that the host has been warned of since then. */
  #warned = new Set<string>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(engine: Engine, isBusy: () => boolean) {
    this.#engine = engine;
    this.#isBusy = isBusy;
  }

  heard(traffic: Traffic): void {
    if (traffic.kind !== 'received' || traffic.surfaceId === undefined) return;
    if (traffic.type === 'deleteSurface') this.#touched.delete(traffic.surfaceId);
    if (!this.#touched.size) this.stop();
    if (!BUILDS_SURFACE.test(traffic.type ?? '')) return;
    this.#touched.set(traffic.surfaceId, traffic.type ?? '');
    this.stop();
    this.#timer = setTimeout(() => this.#warn(), QUIET);
    // It must not keep a Node process waiting.
    Object(this.#timer).unref?.();
  }

  /** A turn, a stream or a script has ended. */
  ended(): void {
    this.#engine.inbox.add(() => {
      const gaps = this.#gaps();
      this.stop();
      this.#touched.clear();
      this.#warned.clear();
      for (const problem of gaps) this.#engine.report(problem);
    });
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #warn(): void {
    if (this.#isBusy()) return;
    for (const problem of this.#gaps()) {
      const key = problem.surfaceId + problem.message;
      if (!this.#warned.has(key)) this.#engine.report({ ...problem, severity: 'warning' });
      this.#warned.add(key);
    }
  }

  #gaps(): Problem[] {
    return [...this.#touched].flatMap(([surfaceId, type]): Problem[] => {
      const surface = this.#engine.surfaces.get(surfaceId);
      if (surface) return Array.from(gapsIn(surface), ({ problem }) => problem).slice(0, MOST_GAPS);
      if (type !== 'surfaceUpdate') return [];
      const message = `The surface ${quote(surfaceId)} has had no beginRendering, so nothing is drawn.`;
      return [{ code: 'INTEGRITY_ERROR', severity: 'error', message, surfaceId }];
    });
  }
}
