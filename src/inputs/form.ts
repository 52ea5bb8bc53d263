/** Which inputs and buttons belong together, and what must hold before a button sends them. */
import { isLoading } from '../render/classes.js';
import { isComposing } from '../render/is-composing.js';
import { longListsIn, nodeAt } from '../render/view.js';
import { carries, failsCheck, holdsFault, isInput } from '../state/forms.js';

/** What a form asks of a component. One that has none of it is judged by its checks alone. */
interface Member extends HTMLElement {
  props?: { variant?: unknown };
  /** Why the data model doesn't hold what the user entered. */
  entryFault?: string;
  /** Its value is still on its way, as during an upload. */
  pending?: boolean;
  reveal?(): void;
}

/** Any component makes itself a form by setting this attribute. */
export const FORM_ATTRIBUTE = 'data-form';

const FORM = `[${FORM_ATTRIBUTE}]`;
const APART = 'a2s-modal > [slot=content], .surface';

/** The form around an element. Where there is none, the nearest thing is its card, dialog or surface. */
function scopeOf(element: Element): Element | null {
  const form = element.closest(`${FORM}, ${APART}`);
  return form?.matches(FORM) ? form : element.closest(`a2s-card, ${APART}`);
}

const showsIn = (scope: Element | null, element: Element) => scopeOf(element) === scope && element.checkVisibility();

/** What shows in the same form as an element, in reading order. */
function inSameForm(element: Element, selector: string): Member[] {
  const scope = scopeOf(element);
  const members = [...(scope?.querySelectorAll<Member>(selector) ?? [])];
  return members.filter((other) => showsIn(scope, other));
}

function hasFault(member: Member): boolean {
  const node = nodeAt(member);
  return !!member.entryFault || (!!node && isInput(node) && failsCheck(node));
}

function goTo(member: Member): void {
  member.reveal?.();
  member.focus({ preventScroll: true });
  // Its message is drawn by then, and comes into view with it.
  queueMicrotask(() => member.scrollIntoView({ block: 'nearest' }));
}

/** Draws the first fault among the undrawn rows of each long list. Returns the lists that hold a Form back unchecked. */
function checkLongLists(scope: Element): Member[] {
  const unchecked: Member[] = [];
  for (const [list, window] of longListsIn(scope)) {
    if (!showsIn(scope, list) || window?.drawFault() || !scope.matches(FORM)) continue;
    window?.sayUnchecked();
    unchecked.push(list);
  }
  return unchecked;
}

/** A fault counts even while the component that will show it is being fetched. */
function awaitsFaultyChild(container: Element): boolean {
  return !!nodeAt(container)?.children.some((child) => isLoading(child) && holdsFault(child));
}

/** Shows every message in an element's form. Returns the inputs at fault, then what holds faults that can't show. */
function checkForm(element: Element): Member[] {
  const scope = scopeOf(element);
  const unchecked = scope ? checkLongLists(scope) : [];
  const members = inSameForm(element, '[part], [exportparts]');
  const inputs = members.filter((member) => isInput(nodeAt(member)));
  for (const input of inputs) input.reveal?.();
  return [...inputs.filter(hasFault), ...members.filter(awaitsFaultyChild), ...unchecked];
}

/** Shows what an element's form lacks, and moves to the first such input. */
export function showFaults(element: Element): void {
  const [first] = checkForm(element);
  if (first) goTo(first);
}

/** An input anywhere on the surface whose value this button would send, though it is not what the user entered. */
function unreadyInput(button: Element): Member | undefined {
  const members = button.closest('.surface')?.querySelectorAll<Member>('[exportparts]') ?? [];
  return [...members].find((member) => {
    const counts = member.pending || (member.entryFault && member.checkVisibility());
    return counts && carries(nodeAt(button), nodeAt(member));
  });
}

/**
 * Call it when a button is pressed, and run the action only if it returns nothing. Otherwise the user has been taken
 * to the input that it returns, unless that is hidden.
 *
 * A Form's primary button waits for every check. Elsewhere checks only show, as the protocol has it, and a button
 * waits just for an entry that can't be sent as it is.
 */
export function findObstacle(button: Element, isPrimary: boolean): Member | undefined {
  const faults = isPrimary ? checkForm(button) : [];
  const inForm = scopeOf(button)?.matches(FORM);
  const obstacle = faults.find((input) => inForm || input.entryFault) ?? unreadyInput(button);
  if (obstacle) goTo(obstacle);
  return obstacle;
}

/** Enter presses the primary button of an input's form, if there is exactly one. */
export function submitOnEnter(input: Element, event: KeyboardEvent): void {
  if (event.key !== 'Enter' || isComposing(event) || event.repeat) return;
  const buttons = inSameForm(input, 'a2s-button').filter(({ props }) => props?.variant === 'primary');
  if (buttons.length === 1) {
    event.preventDefault();
    buttons[0].click();
  } else if (scopeOf(input)?.matches(FORM)) showFaults(input);
}
