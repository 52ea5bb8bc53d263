/** Each screen twice: in the hours catalog, and composed from basic components for a client that lacks it. */
import { budgetState, sum, weekTitle } from '../../catalogs/hours/figures.js';
import { DAYS, type Timesheet } from './timesheet.js';

export interface Screen {
  /** Express. It holds no figures, so a change in them needs only `data`. */
  ui: string;
  data(sheet: Timesheet, project?: string): Record<string, unknown>;
}

const APPROVE = 'Event("approve_week", {week: $/week})';
const SELECT = 'Event("select_project", {project: $project})';

/** A line of days wraps on a phone, where a table of seven columns would not fit. */
const timesheetLine = (name: string, hours: number[]) => ({
  name: `**${name}**`,
  total: `**${sum(hours)}**`,
  days: DAYS.map((day, index) => `${day.slice(0, 3)}\u00a0${hours[index]}`).join(' · '),
});

const week = {
  hours: {
    ui: `root = WeekGrid($/week, $/entries, $/approved, ${APPROVE})`,
    data: (sheet) => sheet.week(),
  },
  basic: {
    ui: `root = Card(Column([top, Column(_template($/lines, line)), Column(_template($/pending, approve), align="start")]))
      top = Row([Text($/title), Text($/status, "caption")], "spaceBetween", "center")
      line = Column([Row([Text($name), Text($total)], "spaceBetween"), Text($days, "caption")])
      approve = Button(Text("Approve week"), "primary", ${APPROVE})`,
    data(sheet) {
      const { week, approved, entries } = sheet.week();
      const totals = DAYS.map((_, day) => sum(entries.map(({ hours }) => hours[day])));
      return {
        week,
        title: `### ${weekTitle(week)}`,
        status: approved ? 'Approved' : 'Not approved',
        lines: [...entries.map(({ project, hours }) => timesheetLine(project, hours)), timesheetLine('Total', totals)],
        // The basic catalog can't hide a button, but it can draw one for each of no items.
        pending: approved ? [] : [{}],
      };
    },
  },
} satisfies Record<string, Screen>;

const BAR_LENGTH = 12;

function describeBudget({ project, client, hoursUsed, budgetHours, status }: ReturnType<Timesheet['budgets']>[number]) {
  const { share = 0, filled } = budgetState(hoursUsed, budgetHours);
  const percent = `${Math.round(share * 100)}%`;
  const bar = `${'■'.repeat(Math.round(filled * BAR_LENGTH)).padEnd(BAR_LENGTH, '□')} ${percent}`;
  return { project, client, percent, bar, usage: `${hoursUsed} of ${budgetHours} hours, ${status.toLowerCase()}` };
}

const budgets = {
  hours: {
    ui: `root = Column(_template($/budgets, ProjectBudgetCard($project, $hoursUsed, $budgetHours, $client, ${SELECT})))`,
    data: (sheet) => ({ budgets: sheet.budgets() }),
  },
  basic: {
    ui: `root = Column(_template($/budgets, Card(Column([top, Text($bar, accessibility={label: $percent}), Text($usage, "caption")]))))
      top = Row([Button(Text($project), action=${SELECT}), Text($client, "caption")], "spaceBetween", "center")`,
    data: (sheet) => ({ budgets: sheet.budgets().map(describeBudget) }),
  },
} satisfies Record<string, Screen>;

const projectScreen = (status: string): Screen => ({
  ui: `root = Card(Column([Row([Text($/project/title), ${status}], "spaceBetween", "center"), Text($/project/facts)]))`,
  data(sheet, name) {
    const index = sheet.indexOf(name);
    const { client, hoursUsed, budgetHours, status } = sheet.budgets()[index];
    const left = budgetHours - hoursUsed;
    const facts = [
      `Client: ${client}`,
      `This week: ${sum(sheet.week().entries[index].hours)} hours`,
      `Used: ${hoursUsed} of ${budgetHours} hours`,
      `${left < 0 ? 'Over by' : 'Left'}: ${Math.abs(left)} hours`,
    ];
    const { tone } = budgetState(hoursUsed, budgetHours);
    return { project: { title: `### ${name}`, status, tone, facts: facts.map((fact) => `- ${fact}`).join('\n') } };
  },
});

const project = {
  hours: projectScreen('StatusPill($/project/status, $/project/tone)'),
  basic: projectScreen('Text($/project/status, "caption")'),
};

export const SCREENS = { Timesheet: week, Budgets: budgets, ProjectDetails: project };
