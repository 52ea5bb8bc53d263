import { editSource } from './edit-source.js';

/** What the script has no use for: hooks for polyfills, messages that it never shows, and second ways to do a job. */
const EDITS = {
  // Ajv's code for the built-in catalogs. The checker passes only a value, and reads only the first error of a failure.
  'src/catalog/wire.generated.ts': [
    [/, {instancePath=""}={}\){/g, '){const instancePath = "";'],
    [/comparison: "[<>=]+", /g, ''],
    [/if\(vErrors === null\){vErrors = (\[\w+\]);}else {vErrors\.push\(\w+\);}/g, 'vErrors ??= $1;'],
    [/if\(vErrors !== null\){if\((\w+)\){vErrors\.length = \1;}else {vErrors = null;}}/g, 'if(!$1)vErrors = null;'],
    [/validate\d+\.errors = vErrors;(?=return errors === 0;)(?<!vErrors \?\?=.*)/g, ''],
  ],
  '@lit/reactive-element/css-tag.js': [
    [/\w\.ShadowRoot&&.*?"replace"in CSSStyleSheet\.prototype/, 'true'],
    [/"CSSResult is not constructable[^"]*"/, ''],
    [/"Value passed to 'css'.*?page security\."/, '"Use unsafeCSS"'],
  ],
  '@lit/reactive-element/reactive-element.js': [
    [/\w\.reactiveElementPolyfillSupport/, 'undefined'],
    // The script has no decorators, and so need not change the page's `Symbol`.
    [/Symbol\.metadata\?\?=.*?WeakMap;/, ''],
    [/const \w=this\[Symbol\.metadata\];.*?}/, ''],
    // These are for Closure Compiler, and for a warning of development builds.
    [/\w\(("(elementProperties|finalized|properties)")\)(?=[\])])/g, '$1'],
    [/\(\w\.reactiveElementVersions.*?\).push\(.*?\)/, '0'],
  ],
  'lit-html/lit-html.js': [
    [/\w\.litHtmlPolyfillSupport/, 'undefined'],
    [/\(\w\.litHtmlVersions.*?\).push\(.*?\)/, '0'],
    // A hook for scoped registries' polyfill.
    [/\w\?\.creationScope\?\?/, ''],
    // Precompiled templates and the `mathml` tag, neither of which the script offers.
    [/"number"==typeof \w(?=\?this\._\$AC)/, 'true'],
    [/3===\w(?=\?"<\/?math>"|\){const \w=this\.el)/g, 'false'],
  ],
  'lit-element/lit-element.js': [
    [/\w\.litElement(Polyfill|Hydrate)Support/g, 'undefined'],
    [/\(\w\.litElementVersions.*?\).push\(.*?\)/, '0'],
  ],
  'lit-html/directives/live.js': [[/constructor\(.*?expression"\)}/, '']],
  // Surfaces don't nest, so a provider never has consumers to hand to a newer one.
  '@lit/context/lib/controllers/context-provider.js': [
    [/this\.onProviderRequest=.*?},(?=this\.host=)/, ''],
    [/,this\.host\.addEventListener\("context-provider".*?\)/, ''],
    [/hostConnected\(\){.*?}/, ''],
    [/,this\.host\.addController\?\.\(this\)/, ''],
    [/void 0!==\w\.context/g, 'true'],
  ],
  '@lit/context/lib/controllers/context-consumer.js': [
    [/void 0!==\w\.context/, 'true'],
    // The one consumer subscribes, and reads the value when it renders.
    [/,this\.subscribe\|\|this\.unsubscribe\(\)/, ''],
    [/this\.provided&&.*?\)\),/, ''],
    [/this\.(provided=!1|callback=\w\.callback),/g, ''],
  ],
  '@lit/context/lib/value-notifier.js': [[/,consumerHost:\w|clearCallbacks\(\){.*?}/g, '']],
  'immutable-json-patch/lib/esm/immutableJSONPatch.js': [
    [/`(Test failed|Required property "\w+" missing|Unknown JSONPatch operation).*`/g, "'$1'"],
    // The patch function refuses an unknown operation too.
    [/!ops\.includes\(operation\.op\)/, 'false'],
  ],
  'immutable-json-patch/lib/esm/immutabilityHelpers.js': [
    [/Object\.getOwnPropertySymbols[^]*?}\);/g, ''],
    [/if \(createPath\)/, 'if (false)'],
    [/, createPath( = false)?\)/g, ')'],
    [/Path doesn't/, 'Path does not'],
    [/TypeError\(`Array expected.*`/, "Error('Path does not exist'"],
    [/Number\.parseInt/g, 'parseInt'],
    [/path\.slice\(0, path\.length - 1\)/, 'path.slice(0, -1)'],
    [/path\[path\.length - 1]/, 'path.at(-1)'],
  ],
  // The spelling that our own pointers use, which compresses better.
  'immutable-json-patch/lib/esm/jsonPointer.js': [[/replace\(\/(~\d)\/g/g, "replaceAll('$1'"]],
  'eventsource-parser/dist/parse.js': [
    [/typeof config === 'function'|maxBufferSize === undefined|options\.consume/g, 'false'],
    // The decoder has dropped the byte order mark.
    [/bomPrefix !== undefined/, 'false'],
    // Fast paths, which gain nothing on single lines. The general path behind them gives the same result.
    [/(?<=if \()(is\w+Prefix\(|firstCharCode === (105|58)|chunk\.indexOf\('\\r'\) === -1\))/g, 'false && $1'],
    [/function shouldBufferTrailing\(trailing\) {/, '$& return true;'],
    [/pendingFragmentsLength < MAX_FIELD_PREFIX_LENGTH/, 'false'],
    [/const firstCharCode = .*/, ''],
    [/const crIndex = chunk[^]*?^ {4}}/m, '}'],
    [/skippingLine \|\| /, ''],
    [/'Cannot feed parser.*'/, ''],
    [/const { maxBufferSize, onComment,/, 'const onComment = undefined, { maxBufferSize,'],
    [/onError === null .*ParseError\(`(Invalid|Unknown)[^]*?}\)\);/g, ';'],
    [/new ParseError\(`Buffered.*`, ({[^}]*})\)/, '$1'],
  ],
};

/** A Rollup plugin for the main script. */
export const trimLibraries = () => ({
  name: 'trim-libraries',
  transform(code, id) {
    const name = Object.keys(EDITS).find((name) => id.replaceAll('\\', '/').endsWith(`/${name}`));
    return name ? editSource(name, code, EDITS[name]) : null;
  },
});
