import { open, SCRIPT, whenIdle } from '../browser.js';

export const WITH_CHAT = `${SCRIPT}<script src="/dist/a2ui-chat.min.js"></script>`;

/** Gives a page the words of someone who uses the widget. */
export const asUser = (page) =>
  Object.assign(page, {
    button: (name) => page.getByRole('button', { name, exact: true }),
    press: (name) => whenIdle(page.button(name).first()).click(),
    shows: (words) => page.getByText(words).filter({ visible: true }).first().waitFor(),
    composer: () => page.getByRole('textbox', { name: 'Message' }),
    async say(words) {
      await page.composer().fill(words);
      await page.keyboard.press('Enter');
    },
    /** Another tab of the same browser, on the same page. */
    async tab() {
      const other = asUser(await page.context().newPage());
      await other.goto(page.url());
      return other;
    },
  });

export const visit = async (t, body, options) => asUser(await open(t, body, { head: WITH_CHAT, ...options }));
