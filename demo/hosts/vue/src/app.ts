import { createSSRApp, h } from 'vue';
import { createRouter, RouterLink, RouterView, type RouterHistory } from 'vue-router';
import FeedbackPage from './feedback-page.vue';
import ReceiptPage from './receipt-page.vue';

export const BASE = '/hosts/vue/';

const link = (to: string, label: string) => h(RouterLink, { to }, () => label);

export async function createApp(history: RouterHistory) {
  const routes = [
    { path: '/', component: FeedbackPage },
    { path: '/receipt', component: ReceiptPage },
  ];
  const router = createRouter({ history, routes });
  const app = createSSRApp(() =>
    h('div', [h('nav', [link('/', 'Feedback'), link('/receipt', 'Receipt')]), h(RouterView)]),
  );
  app.use(router);
  await router.push(history.location);
  return app;
}
