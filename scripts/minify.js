import { readdirSync, readFileSync } from 'node:fs';
import { minify as oxc } from 'oxc-minify';
import { minify as terser } from 'terser';
import { foldDeclarations } from './fold-declarations.js';
import { LETTERS, nameLocals } from './name-locals.js';

/**
 * Property names that never leave the main script: not on the wire, in a compiled catalog, in the DOM or in a
 * public API. They are renamed throughout it, in the bundled libraries too. None may be a member of `LitElement` or
 * `CatalogElement`, where its short name could meet a property of a custom component.
 */
const INTERNAL = `
  act activated addCallback agentCall agentWrite alive allow answer applied arrange attachListeners attempt autolink
  base block blockquote blockTokens boundPath caller callPrefix calls catchUp ceiling changed chars codeBlockStyle
  codespan compare constants constrained consume container copies cost count ctor definition del delay deliver depth
  describedBy dispatchRequest dispose disposed disposer due dynamic edge edit edited edits emit empty emStrong
  endReplay environment escape evaluate everywhere exchange expectReplay failing failures fallback family fault feed
  fences flush focused forget formatter frame gate gfm handler hasFocus header heading heard held hold hurry
  implementations initialize inline inlineQueue inlineText inlineTokens inLink inRawBlock isOver lastFault layout
  leave lex lexer lheading listen listeners locals lookarounds loose maxBufferSize mayBeReceipt measure members modern
  nameOr node offer onContextRequest onError onEvent onId onProviderRequest onRetry ordered ownProperty pageUrl
  paragraph parent parents passing paths place pointer prompts provided quiet raw ready reapply rearranged redefine
  reevaluate reflink refreshAll refuse register release removed rendering renderLabel renderNotes repair replaying
  resend restructure results revealAfterClick room rules run running schedule scope seat sent settle settled setValue
  shallow shape show shown shows single spell spent submitOnEnter subscriptions suspend table tags take tell token
  tokenizer tokens touched track tree trusted turn typeName typing unsubscribe updateObservers uplink usable userWrite
  view waited wake watch watcher watchers zone
`;

/** An add-on has these names too, but only on objects of its own. */
const NAMESAKES = `
  changed compare depth describedBy edit edited empty frame header heading nameOr node register renderLabel
  renderNotes room seat sent settled show shows token track tree view watch
`.match(/\w+/g);

const ADD_ONS = ['src/chat', 'src/inspector', 'catalogs/extended', 'catalogs/hours'];

/** Add-ons are built apart and use the main script's objects, so a name that one of them reads or defines must stay. */
export function renamable() {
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
      .filter((name) => NAMESAKES.includes(name) || !used(name))
      .join('|')}|_\\$(C.|A[CDNV]))$`,
  );
}

const pairs = (firsts) => LETTERS.flatMap((second) => firsts.map((first) => first + second));
const COMMON_PAIRS = pairs(LETTERS.slice(0, 16));
/** A rare letter costs more bits, so variables don't get these names. */
const RARE_PAIRS = pairs(LETTERS.slice(16));

/** Terser names properties as it meets them. Given its placeholders, this keeps the one-letter names for the busiest. */
function nameByFrequency(code) {
  const placeholder = /\b_internal\d+\b/g;
  const taken = new Set(code.match(/(?<=[^.]\.)[\w$]{1,2}(?![\w$])/g));
  const [short, long] = [LETTERS, COMMON_PAIRS].map((names) => names.filter((name) => !taken.has(name)));
  const counts = new Map();
  for (const name of code.match(placeholder) ?? []) counts.set(name, (counts.get(name) ?? 0) + 1);
  const busiest = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const names = new Map([...counts.keys()].map((name) => [name, short[busiest.indexOf(name)] ?? long.shift()]));
  return code.replace(placeholder, (name) => names.get(name));
}

/**
 * A Rollup plugin that minifies a classic script. Terser folds the most code away and can rename properties;
 * Oxc's choice of names then compresses better.
 */
export const minify = (renameInternals) => ({
  name: 'minify',
  async renderChunk(code) {
    const properties = renameInternals && {
      builtins: true,
      regex: renamable(),
      nth_identifier: { get: (n) => `_internal${n}` },
    };
    const folded = await terser(code, {
      ecma: 2022,
      compress: {
        passes: 3,
        unsafe_arrows: true,
        sequences: false,
        join_vars: false,
        inline: 1,
        if_return: false,
        lhs_constants: false,
      },
      mangle: { properties, reserved: RARE_PAIRS },
      format: { comments: false, shorthand: false },
    });
    const source = renameInternals ? foldDeclarations(folded.code) : folded.code;
    const result = await oxc('script.js', source, { compress: { target: 'es2022' }, mangle: { reserved: RARE_PAIRS } });
    if (result.errors.length) throw new Error(result.errors[0].message);
    const named = nameByFrequency(result.code);
    // A page in a legacy encoding decodes a script the same way, unless its server says otherwise.
    return (renameInternals ? nameLocals(named) : named).replace(
      /[^\0-~]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  },
});
