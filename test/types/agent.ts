/** `tsc` checks this file. It is never run. */
import { defineMacro, type Agent, type MacroScope } from '../../src/agent/index.js';

const version = '1.0';
const surfaceId = 's';

export const good: Agent = function* () {
  yield 'Words';
  yield { text: 'Words', id: 'a', replace: true };
  yield { activity: { kind: 'tool', label: 'Looking' } };
  yield { version, updateDataModel: { surfaceId, path: '/a', value: 1 } };
  yield [{ version, updateComponents: { surfaceId, components: [{ id: 'root', component: 'Text', text: 'Hi' }] } }];
};

// @ts-expect-error The type of the message is misspelt.
export const misspelt: Agent = function* () {
  yield { version, updateDatModel: { surfaceId, value: 1 } };
};

// @ts-expect-error A date is no message.
export const date: Agent = function* () {
  yield new Date();
};

// @ts-expect-error The surface is not named.
export const unnamed: Agent = function* () {
  yield { version, updateDataModel: { value: 1 } };
};

export const macro = defineMacro({
  name: 'Balance',
  description: '',
  properties: {
    account: { enum: ['current', 'savings'] },
    months: { type: 'integer' },
    tags: { type: 'array', items: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] } },
  },
  required: ['account'],
  expand(args, { context }: MacroScope<{ owner: string }>) {
    args satisfies { account: 'current' | 'savings'; months?: number; tags?: { name: string }[] };
    // @ts-expect-error It is optional.
    args.months satisfies number;
    // @ts-expect-error There is no such argument.
    void args.acount;
    return { ui: `root = Text("${context.owner}")` };
  },
});
