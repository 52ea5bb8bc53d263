import { A2uiError } from './problem.js';

export const DEFAULT_LIMITS = {
  /** The size of one message. */
  messageBytes: 16 * 1024 * 1024,
  /** One file of a FileUpload, on a page that uploads nothing. */
  inlineFileBytes: 512_000,
  /** The attachments of one chat message, on such a page. */
  attachmentBytes: 5_000_000,
  /** Surfaces on one connection. */
  surfaces: 1000,
  /** Component definitions on one surface. */
  components: 50_000,
  treeDepth: 64,
  jsonDepth: 128,
  /** Items in one template. */
  templateItems: 100_000,
  /** Elements alive at once on one connection. */
  elements: 25_000,
  /** Work in one expression: a regex state costs 1, a function call 20. One redraw may spend five times this. */
  steps: 1_000_000,
  /** Function calls waiting for the agent on one surface. */
  pendingCalls: 256,
  /** Milliseconds that a function call may take. */
  callTimeout: 30_000,
  /** Milliseconds that an A2A task may be silent once its stream has ended. Until then it has ten times this. */
  silentTask: 30_000,
  /** Messages waiting for the network. */
  outbox: 100,
};

export type Limits = typeof DEFAULT_LIMITS;

/**
 * The steps that showing a text costs. One redraw can show about as much new text as a message can hold, but far less
 * that is a repeat, which a tiny message can ask for.
 */
export const textSteps = (text: string, property: string, repeat: boolean): number =>
  (text.length / (/url$/i.test(property) ? 100 : 4)) * (repeat ? 10 : 1);

export const limitError = (name: keyof Limits, limits: Limits, path?: string) =>
  new A2uiError(
    name.endsWith('Depth') ? 'RECURSION_LIMIT_EXCEEDED' : 'LIMIT_EXCEEDED',
    `Refused: over the "${name}" limit of ${limits[name]}.`,
    path,
  );
