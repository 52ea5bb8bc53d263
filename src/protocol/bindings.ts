import { isObject } from './json.js';

const MESSAGE_KEY =
  /^(messages|beginRendering|(create|delete)Surface|update(Components|DataModel)|(surface|dataModel)Update|callRendererFunction|agentFunctionResponse)$/;

/** Tells A2UI from the other JSON that shares a channel with it, such as `{"ok": true}` or a tool's own result. */
export const looksLikeA2ui = (value: unknown): boolean =>
  [value].flat().some((item) => isObject(item) && Object.keys(item).some((key) => MESSAGE_KEY.test(key)));
