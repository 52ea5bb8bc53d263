import { readdirSync, readFileSync } from 'node:fs';
import { minify as oxc } from 'oxc-minify';
import { minify as terser } from 'terser';

/**
 * Property names that never leave the main script: not on the wire, in a compiled catalog, in the DOM or in a
 * public API. They are renamed throughout it, in the bundled libraries too.
 */
const INTERNAL = `
  addCallback agentCall agentWrite alive arrange attachListeners attempt autolink blockTokens boundPath callPrefix
  ceiling chars clearCallbacks codeBlockStyle codespan constrained consume consumerHost copies deliver describedBy
  dispatchRequest disposer dynamic edge edited edits emStrong endReplay environment everywhere expectReplay failing
  failures feed gate heard implementations inLink inRawBlock inlineQueue inlineText inlineTokens isOver lastFault
  lexer lheading locals lookarounds loose mayBeReceipt members modern nameOr offer onContextRequest onError onEvent
  onId onProviderRequest onRetry outcome ownProperty parents passing place pointer provided quiet reapply
  rearranged redefine reevaluate reflink refreshAll refuse renderLabel renderNotes rendering repair replaying
  restructure revealAfterClick room running schedule seat settle settled shallow shows single spell spent
  submitOnEnter subscriptions tell tokenizer tokens tree typeName typing updateObservers uplink usable userWrite
  waited watcher watchers zone
`;

const ADD_ONS = ['src/chat', 'src/inspector', 'catalogs/extended', 'catalogs/hours'];

/** Add-ons are built apart and use the main script's objects, so a name that one of them reads or defines must stay. */
function renamable() {
  const files = ADD_ONS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`),
  );
  const code = files
    .filter((file) => /(?<!generated)\.ts$/.test(file))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const used = (name) => new RegExp(`(\\.|override (get )?|const \\{[^}]*\\b)${name}\\b`).test(code);
  return new RegExp(
    `^(${INTERNAL.match(/\w+/g)
      .filter((name) => !used(name))
      .join('|')}|_\\$E.)$`,
  );
}

/**
 * A Rollup plugin that minifies a classic script. Terser folds the most code away and can rename properties;
 * Oxc's choice of names then compresses better.
 */
export const minify = (renameInternals) => ({
  name: 'minify',
  async renderChunk(code) {
    const properties = renameInternals && { builtins: true, regex: renamable() };
    const folded = await terser(code, {
      ecma: 2022,
      compress: { passes: 3, unsafe_arrows: true, unsafe_methods: true },
      mangle: { properties },
      format: { comments: false },
    });
    const result = await oxc('script.js', folded.code, { compress: { target: 'es2022', sequences: false } });
    if (result.errors.length) throw new Error(result.errors[0].message);
    // A page in a legacy encoding decodes a script the same way, unless its server says otherwise.
    return result.code.replace(/[^\0-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  },
});
