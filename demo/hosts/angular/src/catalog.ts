import type { Injector } from '@angular/core';
import { createCustomElement } from '@angular/elements';
import { registerCatalog } from 'a2ui-surface';
import { compileCatalog } from 'a2ui-surface/compiler';
import json from '../../catalog.json';
import { StarRating } from './star-rating';

export function registerRating(injector: Injector) {
  customElements.define('star-rating', createCustomElement(StarRating, { injector }));
  registerCatalog({ catalog: compileCatalog(json), components: { Rating: 'star-rating' } });
}
