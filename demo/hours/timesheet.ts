import { budgetState, STATUS, sum } from '../../catalogs/hours/figures.js';

export const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'];
const HOURS_IN_A_DAY = 24;

const PROJECTS = [
  { project: 'Contoso migration', client: 'Contoso', budgetHours: 200, earlier: 118, hours: [4, 6, 3.5, 5, 0] },
  { project: 'Fabrikam app', client: 'Fabrikam', budgetHours: 120, earlier: 99, hours: [3, 2, 4, 0, 0] },
  { project: 'Northwind audit', client: 'Northwind', budgetHours: 40, earlier: 41, hours: [1, 0, 0.5, 2, 0] },
];

export const PROJECT_NAMES = PROJECTS.map(({ project }) => project);

export const inHours = (hours: number) => `${hours} ${hours === 1 ? 'hour' : 'hours'}`;

/** Some hours on one day. What a person left out is asked for. */
export interface Entry {
  project?: string;
  day?: string;
  hours?: number;
}

/** A request that the timesheet turns down. Its message is for the user. */
export class Declined extends Error {}

/** What changes in a timesheet, as JSON. */
export interface Week {
  /** By project, then by day. */
  hours: number[][];
  approved: boolean;
}

export const newWeek = (): Week => ({ hours: PROJECTS.map(({ hours }) => [...hours]), approved: false });

/** The rules of one person's week. Each conversation has its own. */
export class Timesheet {
  #week: Week;

  constructor(week: Week) {
    this.#week = week;
  }

  week() {
    const { hours, approved } = this.#week;
    const entries = PROJECTS.map(({ project }, index) => ({ project, hours: [...hours[index]] }));
    return { week: '2026-W46', approved, entries };
  }

  budgets() {
    return PROJECTS.map(({ project, client, budgetHours, earlier }, index) => {
      const hoursUsed = earlier + sum(this.#week.hours[index]);
      return { project, client, hoursUsed, budgetHours, status: STATUS[budgetState(hoursUsed, budgetHours).tone] };
    });
  }

  /** The place of a project in `entries` and `budgets`. */
  indexOf(project = ''): number {
    const index = PROJECT_NAMES.indexOf(project);
    if (index < 0) throw new Declined(`Which project? You have ${PROJECT_NAMES.join(', ')}.`);
    return index;
  }

  add(entry: Entry): void {
    const { row, column, hours } = this.#locate(entry);
    if (sum(this.#week.hours.map((other) => other[column])) + hours > HOURS_IN_A_DAY)
      throw new Declined(`That would put more than ${HOURS_IN_A_DAY} hours on ${entry.day}.`);
    row[column] += hours;
  }

  remove(entry: Entry): void {
    const { row, column, hours } = this.#locate(entry);
    if (hours > row[column]) throw new Declined(`${entry.project} has only ${inHours(row[column])} on ${entry.day}.`);
    row[column] -= hours;
  }

  approve(): void {
    if (this.#week.approved) throw new Declined('This week is already approved.');
    this.#week.approved = true;
  }

  #locate({ project, day = '', hours = 0 }: Entry) {
    if (this.#week.approved) throw new Declined('This week is approved, so its hours can no longer change.');
    const row = this.#week.hours[this.indexOf(project)];
    const column = DAYS.indexOf(day);
    if (column < 0) throw new Declined('Which day? Pick one from Monday to Friday.');
    if (hours <= 0 || !Number.isInteger(hours * 4))
      throw new Declined('How many hours? Give a number above zero, in quarters of an hour.');
    return { row, column, hours };
  }
}
