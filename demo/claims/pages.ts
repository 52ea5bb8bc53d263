import { withHead } from '../pages.js';

export const CUSTOMERS = ['41', '42'];

export const PAGES = {
  '/claims/': {
    title: 'Make a claim',
    text: 'Open the chat in the corner, and fill in half of its form. Then follow a link, reload, or go back: the conversation and what you typed are still there.',
  },
  '/claims/cover': {
    title: 'Your cover',
    text: 'Ask the chat what is covered, and leave this page while it answers. The answer goes on where you arrive.',
  },
  '/claims/account': {
    title: 'Your account',
    text: 'Signing in makes the conversation yours. Signing out ends it in every tab, and the next visitor sees none of it.',
  },
};

export type Path = keyof typeof PAGES;

const signIn = (customer: string) =>
  `<button class="button" name="customer" value="${customer}">Sign in as customer ${customer}</button>`;

/** `customer` is one of `CUSTOMERS`, so nothing here comes from a request. */
export function page(path: Path, customer?: string): string {
  const { title, text } = PAGES[path];
  const links = Object.entries(PAGES).map(
    ([href, each]) => `<a href="${href}"${href === path ? ' aria-current="page"' : ''}>${each.title}</a>`,
  );
  return withHead(`<title>${title} · a2ui-surface</title>
    <script type="module" src="/dist/a2ui/a2ui.js"></script>
    <site-header></site-header>
    <main id="main">
      <h1>${title}</h1>
      <p class="lead">${text}</p>
      <div class="stack">
        <div class="toolbar"><nav class="switch" aria-label="The insurer's pages">${links.join('')}</nav></div>
        <form class="toolbar" method="post" action="/claims/session">
          <input type="hidden" name="back" value="${path}" />
          ${customer ? '<button class="button">Sign out</button>' : CUSTOMERS.map(signIn).join('')}
          <p class="note">${customer ? `You are customer ${customer}.` : 'Signing in is only pretended.'}</p>
        </form>
        <form class="toolbar" method="post" action="/claims/office">
          <button class="button"${customer ? '' : ' disabled'}>Approve a payout</button>
          <p class="note">The back office writes into the signed-in customer's conversation, open or closed.</p>
        </form>
      </div>
    </main>
    <a2ui-chat launcher heading="Claims" transport="/claims/agent"></a2ui-chat>`);
}
