export * from './core.js';
export * from '../transport/a2ui/over-socket.js';
