import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { tool, type ToolSet } from 'ai';
import { z } from 'zod';
import { modelAgent } from '../../src/agent/ai/index.js';
import type { Agent } from '../../src/agent/index.js';
import { approveOnClick, catalogs, GREETING, macros, refresh, sheetOf, type Desk } from './desk.js';
import { DAYS, PROJECT_NAMES, type Timesheet } from './timesheet.js';

export interface Endpoint {
  baseURL: string;
  model: string;
  apiKey: string;
}

const instructions = `You keep one person's project hours. Be brief. Read and change hours only with the tools.
If you are unsure of the project, the day or the hours, ask.
Show the week on surface "week", budgets on "budgets" and one project on "project".
Timesheet, Budgets and ProjectDetails stay up to date by themselves, so don't draw one again after a change.
The event select_project asks you to show that project.`;

const nothing = z.object({});
const entry = z.object({
  project: z.enum(PROJECT_NAMES),
  day: z.enum(DAYS),
  hours: z.number().describe('In quarters of an hour.'),
});

function toolsFor(sheet: Timesheet): ToolSet {
  const changing =
    <Input>(change: (input: Input) => void) =>
    (input: Input) => {
      change(input);
      return sheet.week();
    };
  return {
    get_week: tool({
      title: 'Reading your week',
      description: "This week's hours by project, Monday to Friday.",
      inputSchema: nothing,
      execute: () => sheet.week(),
    }),
    add_hours: tool({
      title: 'Logging hours',
      description: 'Adds hours to a project on one day of this week.',
      inputSchema: entry,
      execute: changing((input) => sheet.add(input)),
    }),
    remove_hours: tool({
      title: 'Taking hours off',
      description: 'Takes hours off a project on one day of this week.',
      inputSchema: entry,
      execute: changing((input) => sheet.remove(input)),
    }),
    approve_week: tool({
      title: 'Approve this week for good',
      description: 'Asks the user to approve this week for good.',
      inputSchema: nothing,
      needsApproval: true,
      execute: changing(() => sheet.approve()),
    }),
    get_project_budgets: tool({
      title: 'Reading your budgets',
      description: 'Hours used and budgeted for each project.',
      inputSchema: nothing,
      execute: () => sheet.budgets(),
    }),
  };
}

/** Answers through an OpenAI-compatible model. */
export const live = ({ model, ...endpoint }: Endpoint): Agent<Desk> =>
  modelAgent<Desk>({
    model: createOpenAICompatible({ name: 'hours', ...endpoint })(model),
    instructions,
    tools: (turn) => toolsFor(sheetOf(turn)),
    catalogs,
    macros,
    greeting: GREETING,
    answer: approveOnClick,
    refresh,
  });
