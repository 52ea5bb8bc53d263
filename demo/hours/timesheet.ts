import { budgetState, STATUS, sum } from '../../catalogs/hours/figures.js';

export const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'];
const HOURS_IN_A_DAY = 24;

const PROJECTS = [
  { project: 'Contoso migration', client: 'Contoso', budgetHours: 200, earlier: 118, hours: [4, 6, 3.5, 5, 0] },
  { project: 'Fabrikam app', client: 'Fabrikam', budgetHours: 120, earlier: 99, hours: [3, 2, 4, 0, 0] },
  { project: 'Northwind audit', client: 'Northwind', budgetHours: 40, earlier: 41, hours: [1, 0, 0.5, 2, 0] },
];

export const PROJECT_NAMES = PROJECTS.map(({ project }) => project);

/** A request that the timesheet turns down. Its message is for the user. */
export class Declined extends Error {}

/** One person's week. Each conversation has its own. */
export class Timesheet {
  #projects = structuredClone(PROJECTS);
  #approved = false;

  week() {
    const entries = this.#projects.map(({ project, hours }) => ({ project, hours: [...hours] }));
    return { week: '2026-W46', approved: this.#approved, entries };
  }

  budgets() {
    return this.#projects.map(({ project, client, budgetHours, earlier, hours }) => {
      const hoursUsed = earlier + sum(hours);
      return { project, client, hoursUsed, budgetHours, status: STATUS[budgetState(hoursUsed, budgetHours).tone] };
    });
  }

  /** The place of a project in `entries` and `budgets`. */
  indexOf(project: unknown): number {
    const index = PROJECT_NAMES.indexOf(project as string);
    if (index < 0) throw new Declined(`Which project? You have ${PROJECT_NAMES.join(', ')}.`);
    return index;
  }

  /** A model or a client chose the arguments, so they may be anything. */
  add(project: unknown, day: unknown, hours: unknown): void {
    if (this.#approved) throw new Declined('This week is approved, so its hours can no longer change.');
    const row = this.#projects[this.indexOf(project)].hours;
    const column = DAYS.indexOf(day as string);
    if (column < 0) throw new Declined('Which day? Pick one from Monday to Friday.');
    if (typeof hours !== 'number' || !(hours > 0) || !Number.isInteger(hours * 4))
      throw new Declined('How many hours? Give a number above zero, in quarters of an hour.');
    if (sum(this.#projects.map((other) => other.hours[column])) + hours > HOURS_IN_A_DAY)
      throw new Declined(`That would put more than ${HOURS_IN_A_DAY} hours on ${day}.`);
    row[column] += hours;
  }

  approve(): void {
    if (this.#approved) throw new Declined('This week is already approved.');
    this.#approved = true;
  }
}
