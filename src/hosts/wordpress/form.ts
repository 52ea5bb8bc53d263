/** The fields of a block. */
import { wp, type EditProps } from './globals.js';

const h = wp.element.createElement;
const { __ } = wp.i18n;
const { SelectControl, TextareaControl, TextControl } = wp.components;

const PROTOCOLS = Object.entries({ '': 'A2UI', a2a: 'A2A', 'ag-ui': 'AG-UI', mcp: 'MCP' }).map(([value, label]) => ({
  value,
  label,
}));

/** WordPress filters an author's block attributes as HTML. In JSON, an escape means the same and is left alone. */
const protect = (json: string) => json.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
const reveal = (json: string) => json.replace(/\\u00(3c|3e|26)/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

export function Form({ kind, attributes, setAttributes }: EditProps & { kind: 'surface' | 'chat' }) {
  const field = (name: string, label: string, more?: object, control = TextControl) =>
    h(control, {
      label,
      value: attributes[name] ?? '',
      onChange: (value: string) => setAttributes({ [name]: value }),
      ...more,
    });
  const jsonField = (name: string, label: string, help?: string) => {
    const onChange = (value: string) => setAttributes({ [name]: protect(value) });
    return field(name, label, { help, value: reveal(`${attributes[name] ?? ''}`), onChange }, TextareaControl);
  };
  const isMcp = attributes.protocol === 'mcp';

  return h(
    'div',
    { style: { width: '100%', display: 'grid', gap: 12 } },
    field('transport', __('Agent URL', 'a2ui-surface'), {
      help: __('On this site, or listed under Settings > A2UI Surface.', 'a2ui-surface'),
    }),
    field('protocol', __('Protocol', 'a2ui-surface'), { options: PROTOCOLS }, SelectControl),
    isMcp && field('tool', __('Tool', 'a2ui-surface')),
    isMcp && jsonField('arguments', __('Arguments', 'a2ui-surface')),
    field('prompt', __('First message', 'a2ui-surface')),
    kind === 'chat'
      ? field('heading', __('Heading', 'a2ui-surface'))
      : jsonField('messages', __('A2UI messages', 'a2ui-surface'), __('JSON to show with no agent.', 'a2ui-surface')),
  );
}
