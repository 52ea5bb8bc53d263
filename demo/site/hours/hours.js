const BASIC_CATALOG = 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';
const basic = new URLSearchParams(location.search).has('basic');
const chat = document.querySelector('#chat');

if (basic) chat.setAttribute('catalogs', BASIC_CATALOG);
chat.suggestions = ['Log 3 hours on Contoso on Friday', 'Show budgets', 'Approve the week'];
// Last, as this connects and announces the catalogs. Each address has a conversation of its own.
chat.setAttribute('transport', basic ? '/hours/a2a?basic' : '/hours/a2a');

document.querySelector(basic ? '#basic' : '#custom').setAttribute('aria-current', 'page');
document.querySelector('#about').textContent = basic
  ? 'The agent composes the same screens from cards, text and buttons.'
  : 'The agent sends raw hours, and the components work out the totals.';
document.querySelector('#command').textContent =
  `npx a2ui-surface connect ${location.origin}/hours/ui${basic ? ' --basic' : ''}`;
