/** What the example apps have in common, and a real app would have of its own. */

export const withToken: typeof fetch = (url, init) =>
  fetch(url, { ...init, headers: { ...init?.headers, Authorization: 'Bearer example' } });

export const savedMessages = [
  {
    version: '1.0',
    createSurface: {
      surfaceId: 'receipt',
      catalogId: 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json',
      components: [
        { id: 'root', component: 'Card', child: 'text' },
        { id: 'text', component: 'Text', text: 'Order 1042 was **delivered**. This card needed no agent.' },
      ],
    },
  },
];
