// The shell of every page: <site-header> and the light or dark choice. It is a blocking script, so that the first
// paint already has both.
{
  const PAGES = [
    ['/', 'Home'],
    ['/gallery/', 'Gallery'],
    ['/themes/', 'Themes'],
    ['/protocols/', 'Protocols'],
    ['/hours/', 'Hours'],
    ['/claims/', 'Claims'],
    ['/apps/', 'Apps'],
    ['/hosts/', 'Hosts'],
  ];
  const root = document.documentElement;
  const darkSystem = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => (root.dataset.scheme ? root.dataset.scheme === 'dark' : darkSystem.matches);

  /** Storage throws where the user has blocked it. The choice then lasts for this page. */
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  }

  const saved = withStorage((storage) => storage.getItem('scheme'));
  if (saved) root.dataset.scheme = saved;

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function schemeButton() {
    const button = element('button', { className: 'scheme', ariaLabel: 'Dark mode', title: 'Dark mode' });
    const show = () => (button.ariaPressed = isDark());
    button.addEventListener('click', () => {
      root.dataset.scheme = isDark() ? 'light' : 'dark';
      withStorage((storage) => storage.setItem('scheme', root.dataset.scheme));
      show();
    });
    darkSystem.addEventListener('change', show);
    show();
    return button;
  }

  customElements.define(
    'site-header',
    class extends HTMLElement {
      connectedCallback() {
        const [current] = PAGES.findLast(([path]) => location.pathname.startsWith(path));
        const links = PAGES.map(([href, name]) =>
          element('a', { href, ariaCurrent: href === current ? 'page' : null }, name),
        );
        this.replaceChildren(
          element(
            'header',
            {},
            element('a', { className: 'skip', href: '#main' }, 'Skip to content'),
            element(
              'a',
              { className: 'logo', href: '/' },
              element('img', { src: '/icon.svg', alt: '' }),
              'a2ui-surface',
            ),
            element('nav', { ariaLabel: 'Demo pages' }, ...links),
            schemeButton(),
          ),
        );
      }
    },
  );
}
