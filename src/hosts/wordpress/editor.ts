/** The block's form in the editor. It shows no preview, so that opening a draft never contacts an agent. */
import type { ComponentType, createElement } from 'react';

type Attributes = Record<string, string | undefined>;
interface EditProps {
  attributes: Attributes;
  setAttributes(changes: Attributes): void;
}

declare const wp: {
  blocks: { registerBlockType(name: string, settings: { edit: ComponentType<EditProps> }): void };
  blockEditor: { useBlockProps(): object };
  components: Record<string, ComponentType<Record<string, unknown>>>;
  element: { createElement: typeof createElement };
  i18n: { __(text: string, domain: string): string };
};

const h = wp.element.createElement;
const { __ } = wp.i18n;
const { Placeholder, SelectControl, TextareaControl, TextControl } = wp.components;

/** WordPress filters an author's block attributes as HTML. In JSON, an escape means the same and is left alone. */
const protect = (json: string) => json.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
const reveal = (json = '') => json.replace(/\\u00(3c|3e|26)/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

function Edit({ attributes, setAttributes }: EditProps) {
  const field = (name: string, label: string, more?: object, control = TextControl) =>
    h(control, {
      label,
      value: attributes[name] ?? '',
      onChange: (value: string) => setAttributes({ [name]: value }),
      ...more,
    });
  const jsonField = (name: string, label: string, help?: string) =>
    field(
      name,
      label,
      { help, value: reveal(attributes[name]), onChange: (value: string) => setAttributes({ [name]: protect(value) }) },
      TextareaControl,
    );
  const options = Object.entries({ '': 'A2UI', a2a: 'A2A', 'ag-ui': 'AG-UI', mcp: 'MCP' }).map(([value, label]) => ({
    value,
    label,
  }));

  return h(
    'div',
    wp.blockEditor.useBlockProps(),
    h(
      Placeholder,
      { icon: 'format-chat', label: 'A2UI Surface' },
      h(
        'div',
        { style: { width: '100%' } },
        field('transport', __('Agent URL', 'a2ui-surface'), {
          help: __('On this site, or listed under Settings > A2UI Surface.', 'a2ui-surface'),
        }),
        field('protocol', __('Protocol', 'a2ui-surface'), { options }, SelectControl),
        attributes.protocol === 'mcp' && field('tool', __('Tool', 'a2ui-surface')),
        attributes.protocol === 'mcp' && jsonField('arguments', __('Arguments', 'a2ui-surface')),
        field('prompt', __('First message', 'a2ui-surface')),
        jsonField('messages', __('A2UI messages', 'a2ui-surface'), __('JSON to show with no agent.', 'a2ui-surface')),
      ),
    ),
  );
}

wp.blocks.registerBlockType('a2ui/surface', { edit: Edit });
