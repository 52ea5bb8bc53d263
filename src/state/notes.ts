import { invalid, toProblem, type Problem, type Repair } from '../protocol/problem.js';

export interface Note {
  problem: Problem;
  tellAgent: boolean;
}

/** Reporting costs time too, so a message that is nothing but faults is not gone through one by one. */
const MOST_NOTES = 100;

/** The faults and repairs that are found while one message is applied. In strict mode any of them ends it. */
export class Notes {
  #found: Record<Problem['severity'], Note[]> = { error: [], warning: [] };
  #unlisted = 0;
  #strict: boolean;

  constructor(strict: boolean) {
    this.#strict = strict;
  }

  /** Errors come first, as the agent hears of only so many. */
  get all(): Note[] {
    const notes = [...this.#found.error, ...this.#found.warning];
    if (!this.#unlisted) return notes;
    const problem = toProblem(`${this.#unlisted} more are not listed.`, 'VALIDATION_FAILED');
    return [...notes, { problem, tellAgent: false }];
  }

  repair: Repair = (message, path, lossy = false) => {
    if (this.#strict) throw invalid(`Strict mode: ${message}`, path);
    this.#add({ code: 'VALIDATION_FAILED', message, severity: 'warning', path }, lossy);
  };

  /** A fault that spoils one component. */
  fault = (error: unknown): void => {
    if (this.#strict) throw error;
    this.refuse(error);
  };

  /** A fault that spoils the message, or one step of it. */
  refuse(error: unknown): void {
    this.#add(toProblem(error, 'VALIDATION_FAILED'), true);
  }

  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.refuse(error);
    }
  }

  #add(problem: Problem, tellAgent: boolean): void {
    const list = this.#found[problem.severity];
    if (list.length < MOST_NOTES) list.push({ problem, tellAgent });
    else this.#unlisted++;
  }
}
