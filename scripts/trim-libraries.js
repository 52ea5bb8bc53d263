import { editSource } from './edit-source.js';

/** What the script has no use for: hooks for polyfills, messages that it never shows, and second ways to do a job. */
const EDITS = {
  '@lit/reactive-element/css-tag.js': [
    [/\w\.ShadowRoot&&.*?"replace"in CSSStyleSheet\.prototype/, 'true'],
    [/"CSSResult is not constructable[^"]*"/, ''],
    [/"Value passed to 'css'.*?page security\."/, '"Use unsafeCSS"'],
  ],
  '@lit/reactive-element/reactive-element.js': [[/\w\.reactiveElementPolyfillSupport/, 'undefined']],
  'lit-html/lit-html.js': [[/\w\.litHtmlPolyfillSupport/, 'undefined']],
  'lit-element/lit-element.js': [[/\w\.litElement(Polyfill|Hydrate)Support/g, 'undefined']],
  'lit-html/directives/live.js': [[/constructor\(.*?expression"\)}/, '']],
  // Surfaces don't nest, so a provider never has consumers to hand to a newer one.
  '@lit/context/lib/controllers/context-provider.js': [
    [/this\.onProviderRequest=.*?},(?=this\.host=)/, ''],
    [/,this\.host\.addEventListener\("context-provider".*?\)/, ''],
    [/hostConnected\(\){.*?}/, ''],
  ],
  'immutable-json-patch/lib/esm/immutableJSONPatch.js': [
    [/`(Test failed|Required property "\w+" missing).*`/g, "'$1'"],
  ],
  'eventsource-parser/dist/parse.js': [
    [/typeof config === 'function'|maxBufferSize === undefined|options\.consume/g, 'false'],
    // The decoder has dropped the byte order mark.
    [/bomPrefix !== undefined/, 'false'],
    // Fast paths, which gain nothing on single lines. The general path behind them gives the same result.
    [/(?<=if \()(is\w+Prefix\(|firstCharCode === (105|58)|chunk\.indexOf\('\\r'\) === -1\))/g, 'false && $1'],
    [/function shouldBufferTrailing\(trailing\) {/, '$& return true;'],
    [/pendingFragmentsLength < MAX_FIELD_PREFIX_LENGTH/, 'false'],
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
    const name = id.split('node_modules/').at(-1);
    return name in EDITS ? editSource(name, code, EDITS[name]) : null;
  },
});
