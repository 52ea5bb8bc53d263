export * from './core.js';
export { ChatPanel } from '../chat/panel.js';
// A chat looks for its last conversation before it connects.
export { Persistence } from '../element/persistence.js';
export { markdownCode } from '../markdown/lazy-markdown.js';
