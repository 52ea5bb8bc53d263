import catalog from '../../catalogs/hours/catalog.json' with { type: 'json' };
import { defineMacro, ExpressCompiler, type MacroDefinition, type Output, type Turn } from '../../src/agent/index.js';
import { equal, type JsonObject } from '../../src/core.js';
import { SCREENS, type Screen } from './screens.js';
import { PROJECT_NAMES, Timesheet } from './timesheet.js';

const macro = (name: keyof typeof SCREENS, description: string, signature?: Partial<MacroDefinition<Desk>>) =>
  defineMacro<Desk>({
    name,
    description,
    ...signature,
    expand({ project }, { context: desk, surfaceId, has }) {
      const screen: Screen = SCREENS[name][has('WeekGrid') ? 'hours' : 'basic'];
      return { ui: screen.ui, data: desk.watch(surfaceId, name, () => screen.data(desk.sheet, project)) };
    },
  });

const macros = [
  macro('Timesheet', "This week's hours, with the approve button."),
  macro('Budgets', 'Every project against its budget. The user can pick one.'),
  macro('ProjectDetails', "One project's figures.", {
    properties: { project: { type: 'string', enum: PROJECT_NAMES } },
    required: ['project'],
  }),
];

/** One conversation's timesheet, and the screens that show it. */
export class Desk {
  readonly sheet = new Timesheet();
  readonly express: ExpressCompiler<Desk>;
  #views = new Map<string, { surfaceId: string; read(): JsonObject; shown: JsonObject }>();

  constructor({ capabilities }: Turn) {
    this.express = new ExpressCompiler<Desk>({ catalogs: [catalog], macros, capabilities, context: this });
  }

  /** Notes where a surface's data comes from, and returns that data. */
  watch(surfaceId: string, name: string, read: () => JsonObject): JsonObject {
    const shown = read();
    this.#views.set(`${name} ${surfaceId}`, { surfaceId, read, shown });
    return shown;
  }

  /** Brings every screen up to date with data alone. */
  async *refresh(): AsyncGenerator<Output> {
    for (const view of this.#views.values()) {
      const data = view.read();
      const changes = Object.keys(data)
        .filter((key) => !equal(data[key], view.shown[key]))
        .map((key) => `$/${key} = ${JSON.stringify(data[key])}`);
      view.shown = data;
      if (changes.length && this.express.surfaces.includes(view.surfaceId))
        yield* this.express.compile(
          `<a2ui>surface(${JSON.stringify(view.surfaceId)}, update=true);${changes.join(';')}</a2ui>`,
        );
    }
  }
}
