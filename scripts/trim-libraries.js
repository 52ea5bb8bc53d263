import { editSource } from './edit-source.js';

/** What the script can never reach: hooks for polyfills that it doesn't support, and messages that it never shows. */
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
  'eventsource-parser/dist/parse.js': [
    [/typeof config === 'function'/, 'false'],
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
