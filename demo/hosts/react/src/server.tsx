import { renderToString } from 'react-dom/server';
import { StaticRouter } from 'react-router';
import { App, BASE } from './app';

export const render = () =>
  renderToString(
    <StaticRouter basename={BASE} location={BASE}>
      <App />
    </StaticRouter>,
  );
