import type { ToolCallPart, ToolSet } from 'ai';
import { equal, own, randomId, type Action } from '../../core.js';
import type { Output } from '../output.js';
import type { Turn } from '../turn.js';
import { APPROVE, ApprovalCards, DECLINE } from './approval-card.js';
import { Deadline } from './deadline.js';
import { toJsonText } from './describe.js';
import type { History } from './history.js';
import type { Approval, Memory } from './memory.js';
import type { ModelLimits } from './options.js';
import { runApproved } from './run-tool.js';
import { titleOf } from './step.js';
import type { ModelWords } from './words.js';

type TurnParts = Pick<Turn, 'save' | 'signal' | 'capabilities' | 'secrets'>;

const PREFIX = 'approval-';

export const isApprovalClick = ({ name }: Action): boolean => name === APPROVE || name === DECLINE;

/** The tool calls of a conversation that wait for the user. */
export class Approvals {
  #turn: TurnParts;
  #memory: Memory;
  #tools: ToolSet;
  #cards: ApprovalCards;

  constructor(turn: TurnParts, memory: Memory, tools: ToolSet, words: ModelWords) {
    this.#turn = turn;
    this.#memory = memory;
    this.#tools = tools;
    this.#cards = new ApprovalCards(turn.capabilities, words);
  }

  /** A new request for a tool withdraws earlier ones, as after "no, make it 50". */
  async *ask(calls: ToolCallPart[]): AsyncGenerator<Output> {
    const outdated = this.#memory.approvals.filter(({ toolName }) => calls.some((call) => call.toolName === toolName));
    const approvals = await Promise.all(calls.map((call) => this.#open(call)));
    this.#remove(outdated);
    this.#memory.approvals.push(...approvals);
    await this.#turn.save();
    for (const approval of outdated) await this.#takeInput(approval);
    for (const approval of outdated) yield* this.#cards.close(approval, 'withdrawn');
    for (const approval of approvals) yield* this.#cards.ask(approval, titleOf(this.#tools, approval.toolName));
  }

  /** The request that a click is for, if it is still open. */
  find({ surfaceId }: Action): Approval | undefined {
    return this.#memory.approvals.find((approval) => approval.surfaceId === surfaceId);
  }

  /** Acts on a click, and tells the model. Nothing but the button counts: the arguments are the stored ones. */
  async *settle(approval: Approval, { name }: Action, history: History, limits: ModelLimits): AsyncGenerator<Output> {
    const { toolName, toolCallId: id } = approval;
    const isApproved = name === APPROVE;
    const call = `${toolName}(${toJsonText(approval.input)})`;
    const { messages } = history;
    history.tell(`[The user pressed ${isApproved ? `Approve for ${call}.` : `Decline for ${call}. It did not run.`}]`);
    // Once this is stored, no second click and no other process can run it again.
    this.#remove([approval]);
    await this.#turn.save();
    const input = await this.#takeInput(approval);
    if (!isApproved) return yield* this.#cards.close(approval, 'declined');

    // It starts before the card says "Approved", as a turn that is stopped ends at a yield.
    const deadline = new Deadline(this.#turn.signal);
    const running = runApproved(own(this.#tools, toolName), { ...approval, input }, messages, deadline.signal);
    yield* this.#cards.close(approval, 'approved');
    yield { activity: { kind: 'tool', id, label: titleOf(this.#tools, toolName) } };
    history.tell(`[${await deadline.within(running, 'toolTime', limits)}]`);
    yield { activity: { kind: 'tool', id, done: true } };
  }

  async #open({ toolName, toolCallId, input: given }: ToolCallPart): Promise<Approval> {
    const { secrets } = this.#turn;
    const surfaceId = PREFIX + randomId();
    const whole: unknown = JSON.parse(JSON.stringify(given) ?? '{}');
    const approval = { surfaceId, toolName, toolCallId, input: secrets.mask(whole) };
    if (equal(approval.input, whole)) return approval;
    await secrets.keep(surfaceId, whole);
    return { ...approval, hasSecrets: true };
  }

  /** The arguments with their secrets, which then leave the store. */
  async #takeInput({ surfaceId, input, hasSecrets }: Approval): Promise<unknown> {
    if (!hasSecrets) return input;
    const whole = await this.#turn.secrets.take(surfaceId);
    if (whole === undefined) throw new Error('The store has lost the arguments of a tool.');
    return whole;
  }

  #remove(approvals: Approval[]): void {
    this.#memory.approvals = this.#memory.approvals.filter((approval) => !approvals.includes(approval));
  }
}
