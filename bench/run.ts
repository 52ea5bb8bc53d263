/** `npm run bench -- [--runs 7] [--only TEXT] [--skip-peers]`. docs/performance.md gives the method. */
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { bundle, OURS, PEERS } from './bundles.js';
import { median, startRig, type Workload } from './measure.js';
import { ANSWER_TARGET, ANSWERS, OUR_CHAT, PEER_CHAT } from './streamed-answers.js';
import { RACES, SHAPES } from './workloads.js';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '7' },
    only: { type: 'string', default: '' },
    'skip-peers': { type: 'boolean' },
  },
});
const renderers = values['skip-peers'] ? [OURS] : [OURS, ...PEERS];
const scripts: Record<string, string> = {};
for (const name of [...renderers, OUR_CHAT, PEER_CHAT]) scripts[name] = await bundle(name);
const rig = await startRig(scripts);

const chosen = (name: string) => new RegExp(values.only, 'i').test(name);
const row = (...cells: unknown[]) =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(1) : cell)).join(' | ')} |`);
const header = (...cells: string[]) => {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
};

/** The median of each job. They take turns, and who goes first rotates, so that noise hits all alike. */
async function medians(jobs: [renderer: string, workload: Workload][]): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < Number(values.runs); round++) {
    for (let turn = 0; turn < jobs.length; turn++) {
      const index = (turn + round) % jobs.length;
      times[index].push(await rig.measure(...jobs[index]));
    }
  }
  return times.map(median);
}

try {
  console.log(
    `Chromium ${rig.version} on ${cpus().length} x ${cpus()[0].model}. Main-thread CPU in ms, median of ${values.runs}.`,
  );
  console.log(
    `Gzipped bytes, glue code included: ${renderers.map((name) => `${name} ${gzipSync(scripts[name], { level: 9 }).length}`).join(', ')}`,
  );
  header('Workload', ...renderers, 'Fastest peer / ours', 'Target');
  for (const race of RACES.filter(({ name }) => chosen(name))) {
    const [ours, ...peers] = await medians(renderers.map((name) => [name, race]));
    row(
      race.name,
      ours,
      ...peers,
      peers.length ? `${(Math.min(...peers) / ours).toFixed(2)}x` : '',
      race.target ? `${race.target}x` : '',
    );
  }
  header('Shape', 'Usual size', 'Ten times', 'Growth');
  for (const [name, make] of Object.entries(SHAPES).filter(([name]) => chosen(name))) {
    const [usual, large] = await medians([1, 10].map((n) => [OURS, { name, ...make(n) }]));
    row(name, usual, large, `${(large / usual).toFixed(1)}x`);
  }
  header('Answer', OUR_CHAT, PEER_CHAT, 'Peer / ours', 'Target', 'Ours, ten times as long', 'Growth');
  for (const { name, usual, long } of ANSWERS.filter(({ name }) => chosen(name))) {
    const [ours, peer, large] = await medians([
      [OUR_CHAT, usual],
      [PEER_CHAT, usual],
      [OUR_CHAT, long],
    ]);
    row(name, ours, peer, `${(peer / ours).toFixed(1)}x`, `${ANSWER_TARGET}x`, large, `${(large / ours).toFixed(1)}x`);
  }
} finally {
  await rig.stop();
}
