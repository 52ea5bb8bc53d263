import { minify as oxc } from 'oxc-minify';
import { minify as terser } from 'terser';

/**
 * Property names that never leave the main script: not on the wire, in a compiled catalog, in the DOM or in what
 * add-ons and hosts use. They are renamed throughout it, in the bundled libraries too.
 */
const INTERNAL = `
  addCallback agentCall agentWrite arrange attachListeners attempt
  bare blockTokens boundPath callPrefix ceiling clearCallbacks codeBlockStyle consumerHost copies
  describedBy dispatchRequest disposer dynamic edited edits environment expectReplay
  heard implementations inLink inRawBlock inlineQueue inlineText inlineTokens lastFault lexer lheading locals
  mapTemplates members nameOr onContextRequest onProviderRequest outcome ownProperty
  reapply rearranged redefine reevaluate reflink refreshAll refuse rendering renderLabel renderNotes repair replaying
  restructure revealAfterClick rich room schedule seat settle shallow shows single spell submitOnEnter subscriptions
  tokenizer tokens tree typeName typing updateObservers uplink userWrite watcher watchers
`;

/**
 * A Rollup plugin that minifies a classic script. Terser folds the most code away and can rename properties;
 * Oxc's choice of names then compresses better.
 */
export const minify = (renameInternals) => ({
  name: 'minify',
  async renderChunk(code) {
    const properties = renameInternals && {
      builtins: true,
      regex: new RegExp(`^(${INTERNAL.trim().split(/\s+/).join('|')})$`),
    };
    const folded = await terser(code, {
      ecma: 2022,
      compress: { passes: 2, pure_getters: true },
      mangle: { properties },
      format: { comments: false },
    });
    const result = await oxc('script.js', folded.code, { compress: { target: 'es2022' } });
    if (result.errors.length) throw new Error(result.errors[0].message);
    // A page in a legacy encoding decodes a script the same way, unless its server says otherwise.
    return result.code.replace(/[^\0-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  },
});
