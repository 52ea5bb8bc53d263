import { registerElements } from '../../src/catalog-api.js';
import catalog from './catalog.generated.js';
import { elements } from './elements.js';
import { functions } from './functions.js';

export const registerBasicCatalog = (): void => registerElements('a2s', { catalog, functions }, elements);
