/**
 * The script of `sandbox.html`. It holds one app in a frame with no origin, and passes messages between that and the
 * widget. They are measured here, so that a flood or a huge one never reaches the host page.
 */
import { Allowance } from '../allowance.js';
import { FRAME_INIT, HELLO, type AppContent, type FromSandbox, type ToSandbox } from './messages.js';
import { policyFor } from './policy.js';
import { PRELUDE } from './prelude.js';

const MAX_LENGTH = 1_000_000;
const messages = new Allowance(2000, 500);
const characters = new Allowance(10 * MAX_LENGTH, 2 * MAX_LENGTH);

const { port1: widget, port2: widgetsEnd } = new MessageChannel();
const frame = document.createElement('iframe');
/** Apps of the iframe catalog talk over a port, and MCP Apps with their parent window. */
let appPort: MessagePort | undefined;

const tell = (message: FromSandbox) => widget.postMessage(message);

function stop(reason: string): void {
  tell({ stopped: reason });
  frame.remove();
  appPort?.close();
  widget.close();
}

function toJsonText(data: unknown): string | undefined {
  try {
    return JSON.stringify(data);
  } catch {
    return undefined;
  }
}

function fromApp({ data }: MessageEvent): void {
  const text = toJsonText(data);
  if (!messages.take() || !characters.take(Math.min(text?.length ?? 0, MAX_LENGTH)))
    return stop('it sent too many messages');
  if (text !== undefined && text.length <= MAX_LENGTH)
    return tell({ message: text, activated: navigator.userActivation.isActive });
  const id = data?.id ?? data?.callId;
  const canAnswer = typeof id === 'number' || (typeof id === 'string' && id.length < 200);
  tell({ refused: `A message must be JSON of at most ${MAX_LENGTH} characters.`, id: canAnswer ? id : undefined });
}

function toApp(message: { type?: string }): void {
  if (message.type === FRAME_INIT) {
    const channel = new MessageChannel();
    appPort?.close();
    appPort = channel.port1;
    appPort.onmessage = fromApp;
    frame.contentWindow?.postMessage(message, '*', [channel.port2]);
  } else if (appPort) appPort.postMessage(message);
  else frame.contentWindow?.postMessage(message, '*');
}

function start(content: AppContent, title: string): void {
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = policyFor(content);
  document.head.append(policy);

  // With `allow-forms` a form fires `submit`. The policy lets it go nowhere.
  frame.setAttribute('sandbox', 'allow-scripts allow-forms');
  frame.title = title;
  if ('url' in content) frame.src = content.url;
  else frame.srcdoc = PRELUDE + content.html;
  document.body.append(frame);
}

widget.onmessage = ({ data }: MessageEvent<ToSandbox>) => {
  if ('start' in data) start(data.start, data.title);
  else toApp(data.message);
};
addEventListener('message', (event) => {
  if (event.source && event.source === frame.contentWindow) fromApp(event);
});
addEventListener('securitypolicyviolation', (event) => {
  if (event.effectiveDirective === 'frame-src') stop('it tried to leave for another address');
});

// Opened by itself, the page would let its opener show anything under this address.
if (parent !== window) parent.postMessage(HELLO, '*', [widgetsEnd]);
