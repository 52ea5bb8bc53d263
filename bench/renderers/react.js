import { A2uiSurface, basicCatalog } from '@a2ui/react/v0_9';
import { MessageProcessor } from '@a2ui/web_core/v0_9';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { drive } from './surfaces.js';

drive(new MessageProcessor([basicCatalog]), (surface, box) => {
  const root = createRoot(box);
  root.render(createElement(A2uiSurface, { surface }));
  return root;
});
