/** One conversation's timesheet, and the screens that show it. */
import catalog from '../../catalogs/hours/catalog.json' with { type: 'json' };
import { defineMacro, type MacroScope, type SavedExpress, type Turn } from '../../src/agent/index.js';
import { actionOf, equal, type JsonObject } from '../../src/core.js';
import { SCREENS, type Screen } from './screens.js';
import { newWeek, PROJECT_NAMES, Timesheet, type Week } from './timesheet.js';

/** Where a surface's data comes from, and what it last was. */
interface View {
  surfaceId: string;
  screen: keyof typeof SCREENS;
  catalog: 'hours' | 'basic';
  project?: string;
  shown: JsonObject;
}

export interface Desk {
  week: Week;
  views: Record<string, View>;
  /** What the scripted agent has drawn. */
  express: SavedExpress;
}

export const sheetOf = ({ state }: Turn<Desk>) => new Timesheet((state.week ??= newWeek()));

const screenOf = (view: Pick<View, 'screen' | 'catalog'>): Screen => SCREENS[view.screen][view.catalog];

function expand(screen: View['screen'], { context: turn, surfaceId, has }: MacroScope<Turn<Desk>>, project?: string) {
  const view = { surfaceId, screen, project, catalog: has('WeekGrid') ? 'hours' : 'basic' } as const;
  const { ui, data } = screenOf(view);
  const shown = data(sheetOf(turn), project);
  turn.state.views = { ...turn.state.views, [`${screen} ${surfaceId}`]: { ...view, shown } };
  return { ui, data: shown };
}

export const catalogs = [catalog];

export const macros = [
  defineMacro<Turn<Desk>>({
    name: 'Timesheet',
    description: "This week's hours, with the approve button.",
    expand: (_, scope) => expand('Timesheet', scope),
  }),
  defineMacro<Turn<Desk>>({
    name: 'Budgets',
    description: 'Every project against its budget. The user can pick one.',
    expand: (_, scope) => expand('Budgets', scope),
  }),
  defineMacro({
    name: 'ProjectDetails',
    description: "One project's figures.",
    properties: { project: { type: 'string', enum: PROJECT_NAMES } },
    required: ['project'],
    expand: ({ project }, scope: MacroScope<Turn<Desk>>) => expand('ProjectDetails', scope, project),
  }),
];

export const show = (surfaceId: string, macro: string) => `<a2ui>surface("${surfaceId}"); root = ${macro}</a2ui>`;

export const WEEK = show('week', 'Timesheet()');

export const GREETING = `Here's your timesheet.${WEEK}`;

/** The answer to the timesheet's own button, which is the only thing here that approves by itself. */
export function approveOnClick(turn: Turn<Desk>): string | undefined {
  if (actionOf(turn.message)?.name !== 'approve_week') return;
  const sheet = sheetOf(turn);
  if (sheet.week().approved) return 'This week is already approved.';
  sheet.approve();
  return 'The week is approved.';
}

/** Express that brings every screen up to date with data alone. */
export function refresh(turn: Turn<Desk>, surfaces: string[]): string {
  const views = Object.values(turn.state.views ?? {}).filter(({ surfaceId }) => surfaces.includes(surfaceId));
  const blocks = views.map((view) => {
    const data = screenOf(view).data(sheetOf(turn), view.project);
    const changes = Object.keys(data)
      .filter((key) => !equal(data[key], view.shown[key]))
      .map((key) => `$/${key} = ${JSON.stringify(data[key])}`);
    view.shown = data;
    return changes.length
      ? `<a2ui>surface(${JSON.stringify(view.surfaceId)}, update=true);${changes.join(';')}</a2ui>`
      : '';
  });
  return blocks.join('');
}
