import { createParser } from 'eventsource-parser';
import { DocumentReader, readDocuments } from '../protocol/documents.js';
import { limitError } from '../protocol/limits.js';
import { toProblem } from '../protocol/problem.js';
import type { Link } from './connection.js';
import { dropped, Fault } from './fault.js';

/** Where an event stream has got to. */
export interface Cursor {
  id?: string;
  retry?: number;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each protocol declares the shape that it reads
export type Wire = any;

export interface Sink {
  value(value: Wire): void;
  /** Takes each SSE event as text, in place of `value`. */
  event?(data: string, name?: string): void;
  cursor?: Cursor;
  /** Some bytes have come, if only a part of an event. */
  heard?(): void;
  /** Ends the reading, for servers that leave a stream open after its last event. */
  isOver?(): boolean;
  /** A body that is a word, such as "OK", is no fault. */
  mayBeReceipt?: boolean;
}

const reporting = (link: Link, value: Sink['value']) => ({
  value: (document: unknown) => value(document),
  error: (error: Error) => link.report(toProblem(error, 'PARSE_ERROR')),
});

/** Passes on the JSON documents in a text, and reports the bad ones. */
export const parse = (link: Link, text: string, value: Sink['value']) =>
  readDocuments(text, link.limits, reporting(link, value));

export const isEventStream = (response: Response) => /event-stream/i.test(response.headers.get('Content-Type')!);

interface Reader {
  write(chunk: string): void;
  end?(): void;
}

/** The name given to what is left of an oversized event. */
const REFUSED = '\0';

function eventReader(link: Link, { value, event = (data) => parse(link, data, value), cursor = {} }: Sink): Reader {
  let overflowed = false;
  const parser = createParser({
    maxBufferSize: link.limits.messageBytes + 'data: '.length,
    onId: (id) => (cursor.id = id),
    onRetry: (retry) => (cursor.retry = retry),
    onError: ({ type }) => (overflowed ||= type === 'max-buffer-size-exceeded'),
    onEvent({ data, event: name }) {
      if (name !== REFUSED) event(data, name);
      else link.report(toProblem(limitError('messageBytes', link.limits), ''));
    },
  });
  return {
    write(chunk) {
      // The parser drops the rest of a chunk when it overflows, so it never gets more than a line.
      for (const piece of chunk.match(/[^\r\n]+|[\r\n]/g) ?? []) {
        parser.feed(piece);
        if (!overflowed) continue;
        overflowed = false;
        parser.reset();
        parser.feed(`event:${REFUSED}\ndata\n:`);
      }
    },
  };
}

/** One JSON document may be laid out in any way, so it is read whole. */
function bodyReader(link: Link, { value }: Sink): Reader {
  let text = '';
  return {
    write(chunk) {
      if ((text += chunk).length > link.limits.messageBytes) throw limitError('messageBytes', link.limits);
    },
    end: () => parse(link, text, value),
  };
}

/** Reads a response to its end as SSE, JSON or JSONL. All that one chunk holds is passed on at once. */
export async function read(link: Link, response: Response, sink: Sink): Promise<void> {
  const body = response.body?.getReader();
  const decoder = new TextDecoder();
  if (!body) return;
  const json = /[/+]json\b(?!-)/i.test(response.headers.get('Content-Type')!);
  let reader = isEventStream(response) ? eventReader(link, sink) : undefined;
  try {
    while (!sink.isOver?.()) {
      const { value: bytes, done } = await body.read().catch(() => {
        throw dropped();
      });
      if (done) return reader?.end?.();
      sink.heard?.();
      const chunk = decoder.decode(bytes, { stream: true });
      if (!reader) {
        if (/^\s*</.test(chunk)) throw new Fault('Got an HTML page instead of a stream. Check the URL and sign-in.');
        if (sink.mayBeReceipt && /^\s*["\w]/.test(chunk)) return;
        // Streamed JSONL is often labelled as JSON; its first line gives it away.
        reader =
          json && !/^\{.*\}\r?\n/.test(chunk)
            ? bodyReader(link, sink)
            : new DocumentReader(link.limits, reporting(link, sink.value));
      }
      reader.write(chunk);
    }
  } finally {
    body.cancel().catch(() => {});
  }
}
