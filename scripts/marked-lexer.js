import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { transformSync } from 'esbuild';
import { Lexer } from 'marked';
import { editSource } from './edit-source.js';

const ID = '\0marked-lexer';

/** The options that the widget lexes with. Code for any other setting folds away. */
const OPTIONS = { gfm: true, breaks: true, pedantic: false, silent: false, extensions: undefined, hooks: undefined };

/** The branches of rules that look for an HTML tag, an email address or an `ftp:` link, which all show as text. */
const UNUSED_BRANCHES = [
  /\|<\\\/\?\(\?:address.*?!--\)/g,
  /\|\^\[A-Za-z0-9\._\+-]\+\(@\).*(?=\/$)/,
  /\|\[a-zA-Z0-9\.!#[^@]*\(@\).*(?=\)>)/,
  /\|\(\?=\[a-zA-Z0-9\.!#[^@]*@\)/,
  /\|\[\^a-zA-Z0-9\.!#[^@]*@\)/,
  /\|\[fF\]\[tT\]\[pP\](:\\\/\\\/)?/,
];

const prune = (rule) =>
  UNUSED_BRANCHES.reduce((text, branch) => text.replace(branch, ''), `${rule}`)
    .replaceAll('[\\s\\S]', '[^]')
    .replace(/\(\?!\\?([*_])\)\(\?!~\)/g, '(?![$1~])')
    .replaceAll('[\\s]', '\\s')
    .replaceAll('[\\t ]', '[ \\t]');

/** Rules with Unicode classes. Written where they are used, they cost nothing until then. */
const SLOW_TO_MAKE = /^(emStrong|del.Delim|punctuation|unicode)/;

function build() {
  const map = JSON.parse(readFileSync(new URL(`${import.meta.resolve('marked')}.map`), 'utf8'));
  const source = (name) => map.sourcesContent[map.sources.findIndex((file) => basename(file) === `${name}.ts`)];
  const edits = [
    [/^import [^;]+;/gm, ''],
    [/^export /gm, ''],
    [/ \|\| _defaults/g, ''],
    [/this\.options\.(gfm|breaks|pedantic|silent|extensions|hooks)\b/g, (_, name) => `(${OPTIONS[name]})`],
    // HTML and email addresses show as text. So do reference links, which would tie a growing text's blocks together.
    [/^( +)(html|tag|def|reflink)\(src[^]*?^\1}/gm, ''],
    [/^( +)if \(token = this\.tokenizer\.(html|tag|def|reflink)\(src[^]*?^\1}/gm, ''],
    [/^( +)if \((this\.tokens\.links|item\.task)\)[^]*?^\1}/gm, ''],
    [/^ +(this\.tokens\.links =|task: |inRawBlock: |codeBlockStyle: |lang: ).*/gm, ''],
    [/htmlBeginRegex\.test\(nextLine\)/, 'false'],
    [/^ +const htmlBeginRegex = .*/m, ''],
    [/cap\[2] === '@'|this\.lexer\.state\.inRawBlock/g, 'false'],
    [/'Infinite loop on byte: '.*/g, "''"],
    [/cutSrc\.length !== src\.length/, 'false'],
    // Fields that nothing reads.
    [/^ +(escaped|header: (true|false)|type: 'list_item'|text: (cell|headers\[i\])|loose: false),\n/gm, ''],
    [/^ +text = text(\.substring\(0, text\.length| \? ).*/gm, ''],
    [/(type: 'blockquote',\s+raw,\s+tokens,)\s+text,/, '$1'],
    [/^ +item\.loose = true;/m, ''],
    [/(type: '(em|strong|del)',\s+raw,)\s+text,/g, '$1'],
    [/^ +this\.(tokenizer\.)?options(\.tokenizer)? = .*/gm, ''],
    [/= this\.options\.tokenizer;/, '= new _Tokenizer();'],
    // The spellings that the rest of the script uses, which compress better. No index here is negative.
    [/\.substring\(/g, '.slice('],
    [/\.charAt\(0\)/g, '[0]'],
    [/\) !== null\)|\) != null\)/g, '))'],
    [/-1 \* src\.length \+ lLength/g, 'lLength - src.length'],
    // Work with no effect here: delimiters are ASCII, and each search has a regex of its own.
    [/\[\.\.\.rDelim]/g, 'rDelim'],
    [/^ +endReg\.lastIndex = 0;/gm, ''],
    [/(?<=\) {\n) +this\.tokenizer\.lexer = this;/g, ''],
    [/ \|\| ''(?=;\s+if \(!nextChar)/g, ''],
    [/if \(l === 0\) {\s+return '';\s+}|this\.inlineQueue = \[];(?=\s+return)/g, ''],
    [/(?<=link\.title) \|\| null|spacers\.length > 0 && /g, ''],
    [/(href|title) \? (\1\.replace\(.*\)) : \1/g, '$2'],
    // Cells are drawn from the left anyway.
    [/this\.rules\.other\.tableAlignLeft\.test\(align\)/, 'false'],
    // One grammar is used, so each of its rules becomes a constant, ready made.
    [/const rules = {[^]*?this\.tokenizer\.rules = rules;/, ''],
    [/^( +)static lex(Inline)?<[^]*?^\1}/gm, ''],
    [/return {\s*block,\s*inline,\s*};/, 'return { block: { gfm: { fences: block_fences } } };'],
    [/(?:(?:this\.(?:tokenizer\.)?)?rules\.(block|inline|other)|\b(other))\.(\w+)/g, '$1$2_$3'],
    [/(, )(this\.rules|rules: Rules)\b/g, ''],
  ];
  let code = editSource('marked', ['helpers', 'Tokenizer', 'Lexer'].map(source).join('\n'), edits);
  const rules = Object.entries(new Lexer({ ...OPTIONS }).tokenizer.rules).flatMap(([group, entries]) =>
    Object.entries(entries).flatMap(([name, rule]) => {
      if (!SLOW_TO_MAKE.test(name)) return `const ${group}_${name} = ${prune(rule)};`;
      code = code.replaceAll(new RegExp(`${group}_${name}\\b`, 'g'), () => prune(rule));
      return [];
    }),
  );
  const exports = 'export { _Lexer as Lexer };';
  const tsconfigRaw = { compilerOptions: { useDefineForClassFields: false } };
  return transformSync([...rules, code, exports].join('\n'), { loader: 'ts', minifySyntax: true, tsconfigRaw }).code;
}

/**
 * A Rollup plugin that bundles only marked's lexer. The published file can't be tree-shaken, and its HTML renderer
 * and unused grammars are nearly half of it, so this builds from the source that its source map carries.
 */
export const markedLexer = () => ({
  name: 'marked-lexer',
  resolveId: (source) => (source === 'marked' ? ID : null),
  load: (id) => (id === ID ? build() : null),
});
