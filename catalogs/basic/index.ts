import { registerElements } from '../../src/api.js';
import catalog from './catalog.generated.js';
import { elements } from './elements.js';
import { functions } from './functions.js';

export const registerBasicCatalog = (): void => registerElements('a2s', { catalog, functions }, elements);
