import type { ChatCompletionFunctionTool } from 'openai/resources';
import type { JsonObject } from '../../src/core.js';
import { DAYS, PROJECT_NAMES, type Timesheet } from './timesheet.js';

interface Tool {
  description: string;
  properties?: JsonObject;
  run(sheet: Timesheet, args: JsonObject): unknown;
}

const TOOLS = new Map(
  Object.entries<Tool>({
    get_week: { description: "This week's hours by project, Monday to Friday.", run: (sheet) => sheet.week() },
    add_hours: {
      description: 'Adds hours to a project on one day of this week.',
      properties: {
        project: { type: 'string', enum: PROJECT_NAMES },
        day: { type: 'string', enum: DAYS },
        hours: { type: 'number', description: 'In quarters of an hour.' },
      },
      run(sheet, { project, day, hours }) {
        sheet.add(project, day, hours);
        return sheet.week();
      },
    },
    approve_week: {
      description: 'Approves this week for good. Use it only when the user asks.',
      run(sheet) {
        sheet.approve();
        return sheet.week();
      },
    },
    get_project_budgets: { description: 'Hours used and budgeted for each project.', run: (sheet) => sheet.budgets() },
  }),
);

export const tools: ChatCompletionFunctionTool[] = [...TOOLS].map(([name, { description, properties = {} }]) => ({
  type: 'function',
  function: { name, description, parameters: { type: 'object', properties, required: Object.keys(properties) } },
}));

/** A failure is a result too, so that the model can explain it or try again. */
export function runTool(sheet: Timesheet, name: string, args: string): string {
  try {
    const tool = TOOLS.get(name);
    if (!tool) throw new Error(`There is no tool "${name}".`);
    return JSON.stringify(tool.run(sheet, JSON.parse(args || '{}')));
  } catch (error) {
    return JSON.stringify({ error: (error as Error).message });
  }
}
