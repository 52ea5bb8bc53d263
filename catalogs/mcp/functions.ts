import { isObject, Lazy, toText, tryJson, type CatalogFunction, type FunctionContext } from '../../src/catalog-api.js';

const jmespath = new Lazy(() => import('./functions/jmespath.js'));
const re2 = new Lazy(() => import('./functions/re2.js'));

/** Gives the result at once if the code is there, and otherwise a promise of it. */
const using = <Code>(code: Lazy<Code>, compute: (code: Code) => unknown) =>
  code.value ? compute(code.value) : code.load().then(compute);

const eachText = (value: unknown, compute: (text: string) => unknown) =>
  Array.isArray(value) ? value.map((item) => compute(toText(item))) : compute(toText(value));

const query = (expression: unknown, data: unknown, context: FunctionContext) =>
  using(jmespath, ({ search }) => search(toText(expression), data, context));

const callMcpTool: CatalogFunction = async ({ name: given, arguments: args, targetDataPath }, context) => {
  const { server } = context;
  const name = toText(given);
  if (!server) throw new Error('callMcpTool needs protocol="mcp".');
  if (!server.allows(name)) throw new Error(`The "tools" attribute does not list "${name}".`);
  const result = await server.callTool(name, isObject(args) ? args : {});
  const blocks = Array.isArray(result.content) ? result.content : [];
  const text = blocks.flatMap((block) => block?.text ?? []).join('\n');
  if (result.isError) throw new Error(`The tool "${name}" failed: ${text}`);
  const payload = { ...result, json: tryJson(text) ?? result.structuredContent ?? null };
  if (targetDataPath) context.write(toText(targetDataPath), payload);
  return payload;
};

export const functions: Record<string, CatalogFunction> = {
  callMcpTool,
  jmespath: ({ expression, data }, context) => query(expression, data, context),
  transformData: ({ jmespath: expression, data }, context) => query(expression, data, context),
  split: ({ value, separator }, context) =>
    eachText(value, (text) => {
      const between = toText(separator);
      const parts = between ? text.split(between) : [...text];
      context.spend(parts.length);
      return parts;
    }),
  regexCapture: ({ value, pattern }, context) =>
    using(re2, ({ capture }) => eachText(value, (text) => capture(text, toText(pattern), context))),
  regexReplace: ({ value, pattern, replacement }, context) =>
    using(re2, ({ replace }) =>
      eachText(value, (text) => replace(text, toText(pattern), toText(replacement), context)),
    ),
  updateDataModel: ({ updates }, context) => {
    if (!isObject(updates)) throw new Error('"updates" must be an object of paths and values.');
    for (const [path, value] of Object.entries(updates)) context.write(path, value);
  },
};
