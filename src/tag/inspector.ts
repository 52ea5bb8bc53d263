import '../inspector/index.js';

export * from './core.js';
