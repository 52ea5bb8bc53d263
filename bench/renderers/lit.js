import { A2uiSurface, basicCatalog } from '@a2ui/lit/v0_9';
import { MessageProcessor } from '@a2ui/web_core/v0_9';
import { drive } from './surfaces.js';

drive(new MessageProcessor([basicCatalog]), (surface, box) =>
  box.append(Object.assign(new A2uiSurface(), { surface })),
);
