import { createWebHistory } from 'vue-router';
import { BASE, createApp } from './app';
import './catalog';
import '../../shop.css';

void createApp(createWebHistory(BASE)).then((app) => app.mount('#app'));
