import type { ComponentJson } from '../../src/agent/index.js';
import { BASIC_CATALOG_IDS, type Capabilities } from '../../src/core.js';

export const FLIGHTS = [
  { value: 'ZZ-224', label: 'ZZ 224, today at 18:05' },
  { value: 'ZZ-202', label: 'ZZ 202, tomorrow at 06:50' },
  { value: 'ZZ-218', label: 'ZZ 218, tomorrow at 09:40' },
];

const text = (id: string, text: unknown, variant = 'body') => ({ id, component: 'Text', text, variant });
const icon = (id: string, name: string) => ({ id, component: 'Icon', name });
const column = (id: string, children: string[], more?: object) => ({ id, component: 'Column', children, ...more });
const row = (id: string, children: string[], more?: object) => ({ id, component: 'Row', children, ...more });
const button = (id: string, label: string, name: string, context: object) => [
  { id, component: 'Button', variant: 'primary', child: `${id}-label`, action: { event: { name, context } } },
  text(`${id}-label`, label),
];

/** The agent's messages, in the newest A2UI version that the client announced. */
export function cardsFor(capabilities: Capabilities) {
  const version = ['1.0', 'v0.9.1', 'v0.9'].find((key) => key in capabilities) ?? 'v0.9.1';
  const catalogId = BASIC_CATALOG_IDS[version === '1.0' ? '1.0' : '0.9'];
  const bind = (path: string) => ({ [version === '1.0' ? '@path' : 'path']: path });
  const fact = (id: string, label: string) => [
    column(id, [`${id}-label`, `${id}-value`], { weight: 1 }),
    text(`${id}-label`, label, 'caption'),
    text(`${id}-value`, bind(`/${id}`)),
  ];

  return {
    create: (surfaceId: string) => ({ version, createSurface: { surfaceId, catalogId } }),
    remove: (surfaceId: string) => ({ version, deleteSurface: { surfaceId } }),
    draw: (surfaceId: string, components: ComponentJson[]) => ({
      version,
      updateComponents: { surfaceId, components },
    }),
    set: (surfaceId: string, path: string, value: unknown) => ({
      version,
      updateDataModel: { surfaceId, path, value },
    }),

    caseCard: [
      { id: 'root', component: 'Card', child: 'body' },
      column('body', ['reference', 'title', 'route', 'line', 'facts', 'note', 'next']),
      text('reference', bind('/caseId'), 'caption'),
      text('title', '## Your flight was cancelled'),
      text('route', 'ZZ 218 from Lisbon to Copenhagen'),
      { id: 'line', component: 'Divider' },
      row('facts', ['flight', 'claim']),
      ...fact('flight', 'New flight'),
      ...fact('claim', 'Hotel claim, €164'),
      { ...text('note', bind('/note'), 'caption'), ...(version === '1.0' && { '@accessibility': { live: 'polite' } }) },
    ],
    reviewOffer: [
      column('next', ['review']),
      ...button('review', 'Request human review', 'request_human_review', { caseId: bind('/caseId') }),
    ],
    reviewReceipt: [
      row('next', ['done-icon', 'done'], { align: 'center' }),
      icon('done-icon', 'check'),
      text('done', '**Review requested**'),
    ],
    flightsCard: [
      { id: 'root', component: 'Card', child: 'body' },
      column('body', ['title', 'choice', 'rebook']),
      text('title', '### Other flights to Copenhagen'),
      { id: 'choice', component: 'ChoicePicker', label: 'Departure', options: FLIGHTS, value: bind('/choice') },
      ...button('rebook', 'Change flight', 'change_flight', { caseId: bind('/caseId'), choice: bind('/choice') }),
    ],
  };
}
