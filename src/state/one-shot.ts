import { step, type Path } from '../protocol/pointer.js';
import { toProblem } from '../protocol/problem.js';
import type { Dialect } from '../protocol/versions.js';
import { PENDING } from './calls.js';
import { Evaluation, type Environment } from './evaluation.js';
import type { Place } from './scope.js';
import type { Surface } from './surface.js';
import { Watcher } from './watcher.js';

let runs = 0;

class Retry extends Watcher {
  wake = () => {};
}

/** Evaluates once, for an action or for the agent. While it waits for calls, it sees the data as it was at the start. */
export class OneShot extends Evaluation {
  /** The paths that it has read. */
  readonly paths: Path[] = [];
  #start: unknown;
  protected override callPrefix = `${++runs}`;
  protected override results = new Map();

  constructor(
    readonly caller: 'action' | 'agent',
    surface: Surface,
    environment: Environment,
    dialect: Dialect,
    place: Place,
  ) {
    super(surface, environment, dialect, place, new Retry());
  }

  protected read(path: Path): unknown {
    this.paths.push(path);
    return this.#start ? path.reduce(step, this.#start) : this.surface.model.get(path);
  }

  report(error: unknown): void {
    this.surface.report(toProblem(error, 'EXPRESSION_ERROR'));
  }

  /** Whether it has had to wait for a call. */
  get waited(): boolean {
    return this.#start !== undefined;
  }

  /** Runs `compute` at once, and again whenever a call that it waits for is answered. */
  run<T>(compute: () => T): Promise<Awaited<T>> {
    return new Promise((resolve, reject) => {
      const { watcher } = this;
      watcher.wake = () => {
        try {
          resolve(watcher.track(compute) as Awaited<T>);
        } catch (error) {
          if (error === PENDING) return void (this.#start ??= this.surface.model.get([]));
          reject(error);
        }
        watcher.stop();
      };
      watcher.wake();
    });
  }
}
