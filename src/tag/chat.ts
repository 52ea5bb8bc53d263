export * from './core.js';
export { ChatPanel } from '../chat/panel.js';
