import { renderA2uiNode } from '@a2ui/web_core/universal';
import { ComponentContext, MessageProcessor } from '@a2ui/web_core/v0_9';
import { basicCatalog } from '@a2ui/web_core/v0_9/basic_catalog';
import { render } from 'lit';
import { drive } from './surfaces.js';

drive(new MessageProcessor([basicCatalog]), (surface, box) =>
  render(renderA2uiNode(new ComponentContext(surface, 'root', '/'), basicCatalog), box),
);
