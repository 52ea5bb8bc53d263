import { registerCatalog } from 'a2ui-surface';
import { compileCatalog } from 'a2ui-surface/compiler';
import { defineCustomElement } from 'vue';
import json from '../../catalog.json';
import StarRating from './star-rating.vue';

customElements.define('star-rating', defineCustomElement(StarRating, { shadowRoot: false }));
registerCatalog({ catalog: compileCatalog(json), components: { Rating: 'star-rating' } });
