/** Which element fires each event of a session that several may share. */
import type { Session, SessionEvents } from '../session/session.js';
import { dispatch, fire } from './events.js';
import type { Member } from './member.js';

/** With no agent, and no listener to stand in for one, a function call would wait for nothing. */
function announceSend(session: Session, element: HTMLElement, message: SessionEvents['send']): void {
  const { heard } = dispatch(element, 'send', message);
  if (heard || session.line || !message.callAgentFunction) return;
  const { functionCallId } = message.callAgentFunction;
  const error = { code: 'UNKNOWN_FUNCTION', message: 'the catalog has no code for it, and there is no agent to ask.' };
  session.engine.uplink.answer({ functionCallId, error });
}

/** Fires a status at every member, and any other event at the one it concerns most. Returns false if it is cancelled. */
export function fireAtMembers<Type extends keyof SessionEvents>(
  session: Session,
  members: Member[],
  type: Type,
  detail: SessionEvents[Type],
  origin?: object,
): boolean {
  if (type === 'status') {
    for (const { element } of members) fire(element, 'status', detail as SessionEvents['status']);
    return true;
  }
  const { surfaceId } = detail as { surfaceId?: string };
  const showing = surfaceId === undefined ? undefined : members.find((member) => member.shows(surfaceId));
  const target = (origin as Pick<Member, 'element'> | undefined) ?? showing ?? members.at(0);
  if (!target) return true;
  if (type !== 'send') return fire(target.element, type, detail as never);
  announceSend(session, target.element, detail as SessionEvents['send']);
  return true;
}

/** Tells the page that a message has failed after its element went, as no event bubbles from there. */
export function fireLateFailure(element: HTMLElement | undefined, problem: SessionEvents['error']): boolean {
  const isHeard = !!element && dispatch(element, 'error', problem).heard;
  return isHeard || fire(document, 'error', problem);
}
