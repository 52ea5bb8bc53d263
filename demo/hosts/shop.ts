/** What the example apps have in common, and a real app would have of its own. */

export const withToken: typeof fetch = (url, init) =>
  fetch(url, { ...init, headers: { ...init?.headers, Authorization: 'Bearer example' } });

/** A card that needs no agent. */
export const receipt = (stars: number) => ({
  version: '1.0',
  createSurface: {
    surfaceId: 'receipt',
    catalogId: 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json',
    components: [
      { id: 'root', component: 'Card', child: 'text' },
      { id: 'text', component: 'Text', text: stars ? `You gave order 1042 **${stars} stars**.` : 'No rating yet.' },
    ],
  },
});
