import { createMemoryHistory } from 'vue-router';
import { renderToString } from 'vue/server-renderer';
import { BASE, createApp } from './app';

export const render = async () => renderToString(await createApp(createMemoryHistory(BASE)));
