/** `npm run bench:streaming`: how much of a block a model has written before its parts show. */
import { REPLIES } from './replies.js';
import { inTokens, newCompiler, sharesOf, watch } from './watch.js';

const percent = (share: number) => `${Math.round(100 * share)}%`;
const row = (...cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);

/** The compiler's own processor time, with no client. */
async function milliseconds(chunks: string[]): Promise<number> {
  const compiler = newCompiler();
  const start = process.cpuUsage();
  for await (const output of compiler.compile(chunks)) void output;
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

console.log('Goals: first content within 20%, and no stretch over 25% without a change.\n');
row('Reply', 'Characters', 'First content', 'Longest stretch', 'Changes', 'Output / input', 'CPU, ms');
row(...Array(7).fill('---'));
for (const [name, make] of Object.entries(REPLIES)) {
  for (const reply of new Set([make(), make(10)])) {
    const chunks = inTokens(reply);
    const { frames, messages } = await watch(chunks);
    const { first, stretch } = sharesOf(reply, frames);
    const growth = (JSON.stringify(messages).length / reply.length).toFixed(1);
    row(name, reply.length, percent(first), percent(stretch), frames.length, growth, await milliseconds(chunks));
  }
}
