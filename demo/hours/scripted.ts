import type { Output } from '../../src/agent/index.js';
import { actionOf, type Outgoing } from '../../src/core.js';
import type { Desk } from './desk.js';
import { DAYS, Declined, PROJECT_NAMES } from './timesheet.js';

const HELP = 'Try "show my week", "log 3 hours on Contoso on Friday", "approve the week" or "show budgets".';

const show = (surfaceId: string, macro: string) => `<a2ui>surface("${surfaceId}"); root = ${macro}</a2ui>`;
const WEEK = show('week', 'Timesheet()');

/** What a model might have written. */
function reply({ sheet, express }: Desk, message: Outgoing): string {
  const action = actionOf(message);
  const text = message.text?.toLowerCase() ?? '';
  const project = PROJECT_NAMES.find(
    (name) => name === action?.context.project || text.includes(name.split(' ')[0].toLowerCase()),
  );
  const weekIfHidden = express.surfaces.includes('week') ? '' : WEEK;
  // A question or a refusal must not change anything.
  const hesitant = /\b(not|never|don.?t|is|did|have|has|how|what)\b/.test(text);

  if (action?.name === 'approve_week' || (/\bapprove\b/.test(text) && !hesitant)) {
    sheet.approve();
    return `The week is approved.${weekIfHidden}`;
  }
  if (/\b(log|add|book|worked|spent)\b/.test(text) && !hesitant) {
    const days = DAYS.filter((name) => new RegExp(`\\b(${name}|${name.slice(0, 3)})\\b`, 'i').test(text));
    const amounts = text.match(/-?\d*[.,]?\d+/g) ?? [];
    if (amounts.length > 1 || days.length > 1 || /\bmin/.test(text))
      return 'Give me one number of hours and one day at a time.';
    const hours = Number(amounts[0]?.replace(',', '.'));
    sheet.add(project, days[0], hours);
    return `Logged ${hours} ${hours === 1 ? 'hour' : 'hours'} on ${project} for ${days[0]}.${weekIfHidden}`;
  }
  if (project) return `Here is ${project}.${show('project', `ProjectDetails("${project}")`)}`;
  if (/budget|project/.test(text))
    return `Here are your budgets. Pick a project for more.${show('budgets', 'Budgets()')}`;
  if (/week|timesheet|hours/.test(text)) return `Here's your timesheet.${WEEK}`;
  return `I keep your project hours. ${HELP}`;
}

/** Answers by keyword, with no model. */
export async function* scripted(desk: Desk, message: Outgoing): AsyncGenerator<Output> {
  try {
    yield* desk.express.compile(reply(desk, message));
    yield* desk.refresh();
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    yield error.message;
  }
}
