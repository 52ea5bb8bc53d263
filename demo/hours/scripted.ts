import { ExpressCompiler, type Agent, type Turn } from '../../src/agent/index.js';
import { actionOf, fromUser } from '../../src/core.js';
import { approveOnClick, catalogs, GREETING, macros, refresh, sheetOf, show, WEEK, type Desk } from './desk.js';
import { Declined, inHours, PROJECT_NAMES, type Timesheet } from './timesheet.js';
import { projectsIn, readChange, type Change } from './understand.js';

const EXAMPLES = '"log 2.5 hours on Contoso on Friday" or "take 1 hour off Fabrikam on Monday"';
const UNSURE = `I'm not sure what you mean, so I changed nothing. Could you give me one project, one day and one number of hours, as in ${EXAMPLES}?`;
const HELP = `I keep your project hours. Try "show my week", "show budgets", ${EXAMPLES}.`;

function apply(sheet: Timesheet, change: Change): string {
  if (change === 'unsure') return UNSURE;
  const { verb, project, day, hours = 0 } = change;
  try {
    sheet[verb](change);
  } catch (error) {
    if (error instanceof Declined) return error.message;
    throw error;
  }
  return verb === 'add'
    ? `Logged ${inHours(hours)} on ${project} for ${day}.`
    : `Took ${inHours(hours)} off ${project} for ${day}.`;
}

/** What a model might have written. */
function reply(turn: Turn<Desk>, surfaces: string[]): string {
  const sheet = sheetOf(turn);
  const { text = '' } = turn.message;
  const picked = actionOf(turn.message)?.context.project;
  const project = PROJECT_NAMES.find((name) => name === picked) ?? projectsIn(text)[0];
  const change = readChange(text);

  if (/\bapprov/i.test(text)) {
    const status = sheet.week().approved
      ? 'This week is approved.'
      : 'To approve the week for good, press Approve week.';
    return status + WEEK;
  }
  if (change) return apply(sheet, change) + (surfaces.includes('week') ? '' : WEEK);
  if (project) return `Here is ${project}.${show('project', `ProjectDetails("${project}")`)}`;
  if (/budget|project/i.test(text))
    return `Here are your budgets. Pick a project for more.${show('budgets', 'Budgets()')}`;
  return /week|timesheet|hours/i.test(text) ? GREETING : HELP;
}

/** Answers by keyword, with no model. */
export const scripted: Agent<Desk> = async function* (turn) {
  const { message, capabilities, state } = turn;
  const isOpening = !Object.keys(message).length;
  if (!isOpening && !fromUser(message)) return;
  const express = new ExpressCompiler({ catalogs, macros, capabilities, context: turn, saved: state.express });
  yield* express.compile(isOpening ? GREETING : (approveOnClick(turn) ?? reply(turn, express.surfaces)));
  yield* express.compile(refresh(turn, express.surfaces));
  state.express = express.save();
};
