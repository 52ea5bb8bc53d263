import { setTimeout as pause } from 'node:timers/promises';
import basic from '../../catalogs/basic/catalog.json' with { type: 'json' };
import type { Agent, ComponentJson } from '../../src/agent/index.js';
import rating from './catalog.json' with { type: 'json' };

const surfaceId = 'feedback';
const stars = { '@path': '/stars' };

const update = (...components: ComponentJson[]) => ({ version: '1.0', updateComponents: { surfaceId, components } });
const text = (id: string, text: string) => ({ id, component: 'Text', text });

/** Streams a feedback card. It uses the page's own Rating component where there is one. */
export const feedbackAgent: Agent = async function* ({ message, capabilities }) {
  if (message.action) yield update(text('title', `### Thank you for ${Number(message.action.context.stars)} of 5`));
  if (Object.keys(message).length) return;

  const hasRating = Object.values(capabilities).some((entry) => entry.supportedCatalogIds.includes(rating.catalogId));
  yield { version: '1.0', createSurface: { surfaceId, catalogId: basic.catalogId, dataModel: { stars: 3 } } };
  yield update(
    { id: 'root', component: 'Card', child: 'form' },
    { id: 'form', component: 'Column', children: ['title', 'stars', 'send'] },
    text('title', '### How was your delivery?'),
  );
  await pause(300);
  yield update(
    hasRating
      ? { id: 'stars', component: 'Rating', '@catalogId': rating.catalogId, value: stars }
      : { id: 'stars', component: 'Slider', label: 'Stars', min: 1, max: 5, steps: 4, value: stars },
    {
      id: 'send',
      component: 'Button',
      variant: 'primary',
      child: 'label',
      action: { event: { name: 'rate', context: { stars } } },
    },
    text('label', 'Send'),
  );
};
