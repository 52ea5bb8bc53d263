/** Reads a request to change hours. It takes only sentences of which it knows every word. */
import { DAYS, PROJECT_NAMES, type Entry } from './timesheet.js';

const ADDING = ['log', 'add', 'book', 'worked', 'spent'];
const REMOVING = ['remove', 'take', 'subtract', 'deduct'];
/** Words that suggest a change, but not exactly which. */
const VAGUE = ['undo', 'delete', 'cancel', 'change', 'move', 'set'];
const FILLERS = 'please can could you i me my a the on to for h hr hrs hour hours project of'.split(' ');
const NUMBER = /^-?(\d+|\d*[.,]\d\d?)$/;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/-?\d*[.,]?\d+|[\p{L}'’]+|[^\s.,!?]/gu) ?? [];

const isDay = (word: string, day: string) => [day, day.slice(0, 3)].some((name) => name.toLowerCase() === word);

export const projectsIn = (text: string) => PROJECT_NAMES.filter((name) => wordsOf(text).includes(wordsOf(name)[0]));

export type Change = (Entry & { verb: 'add' | 'remove' }) | 'unsure';

/** Undefined if the text asks for no change. */
export function readChange(text: string): Change | undefined {
  const words = wordsOf(text);
  const verbs = words.filter((word) => [...ADDING, ...REMOVING, ...VAGUE].includes(word));
  if (!verbs.length) return;
  const verb = REMOVING.includes(verbs[0]) ? 'remove' : 'add';
  const projects = projectsIn(text);
  const days = DAYS.filter((day) => words.some((word) => isDay(word, day)));
  const numbers = words.filter((word) => NUMBER.test(word));
  const known = [
    ...FILLERS,
    ...verbs,
    ...numbers,
    ...projects.flatMap(wordsOf),
    ...(verb === 'remove' ? ['off', 'from'] : []),
  ];
  const knowsEveryWord = words.every((word) => known.includes(word) || days.some((day) => isDay(word, day)));
  const isQuestion = text.includes('?') && !words.includes('you');
  const isAmbiguous = [verbs, projects, days, numbers].some(({ length }) => length > 1) || VAGUE.includes(verbs[0]);
  if (!knowsEveryWord || isQuestion || isAmbiguous) return 'unsure';
  return { verb, project: projects[0], day: days[0], hours: Number(numbers[0]?.replace(',', '.') ?? 0) };
}
