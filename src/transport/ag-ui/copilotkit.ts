/** CopilotKit's runtime keeps a run going when its request is dropped, and refuses another until that one ends. */
import type { TransportOptions } from '../connection.js';
import { request } from '../http.js';

const RUN_PATH = /(\/agent\/[^/]+)\/run\/?$/;

export const isThreadBusy = (error: unknown) => /Thread already running/i.test((error as Error).message);

/** Asks the runtime to stop a run. Any other server is asked nothing. */
export async function stopRun(options: TransportOptions, threadId: string, runId: string): Promise<void> {
  const url = new URL(options.url);
  if (!RUN_PATH.test(url.pathname)) return;
  url.pathname = url.pathname.replace(RUN_PATH, `$1/stop/${encodeURIComponent(threadId)}`);
  await request(options, url.href, undefined, {}, { runId }).catch(() => {});
}
