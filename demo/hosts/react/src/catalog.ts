import toWebComponent from '@r2wc/react-to-web-component';
import { registerCatalog } from 'a2ui-surface';
import { compileCatalog } from 'a2ui-surface/compiler';
import json from '../../catalog.json';
import { StarRating } from './star-rating';

customElements.define('star-rating', toWebComponent(StarRating, { props: { value: 'number' } }));
registerCatalog({ catalog: compileCatalog(json), components: { Rating: 'star-rating' } });
