/** The two blocks in the editor. Opening a draft never contacts an agent: its preview waits for a click. */
import { absolute, standingOf } from '../agent-list.js';
import { Form } from './form.js';
import { site, wp, type Attributes, type EditProps } from './globals.js';
import { Preview } from './preview.js';

const { createElement: h, useState } = wp.element;
const { __ } = wp.i18n;
const { Button, Notice, Placeholder } = wp.components;

/** Whether the site's pages would refuse this address. */
function isRefused(written: Attributes[string]): boolean {
  if (typeof written !== 'string' || !written) return false;
  const agents = site.owner['data-a2ui-agents'].match(/\S+/g) ?? [];
  try {
    return standingOf(absolute(written, site.home), agents, site.home) === 'refused';
  } catch {
    return true;
  }
}

const warning = (text: string) => h(Notice, { key: text, status: 'warning', isDismissible: false }, text);

const editorOf = (kind: 'surface' | 'chat', label: string) =>
  function Edit(props: EditProps) {
    const { attributes, isSelected } = props;
    const { transport, 'action-url': actionUrl, prompt: _, ...offline } = attributes;
    /** The attributes as they were when the author chose to contact the agent. */
    const [approved, setApproved] = useState<Attributes>();
    const [faults, setFaults] = useState<string[]>([]);
    const refused = isRefused(transport) || isRefused(actionUrl);
    const connected = approved === attributes;
    const showsNothing = kind === 'surface' && !attributes.messages && !connected;
    const unlisted = __(
      'Readers will see nothing: this agent is not listed under Settings > A2UI Surface.',
      'a2ui-surface',
    );
    const connect = h(
      Button,
      { variant: 'secondary', onClick: () => setApproved(attributes) },
      __('Preview with the agent', 'a2ui-surface'),
    );

    return h(
      'div',
      wp.blockEditor.useBlockProps(),
      (isSelected || showsNothing) &&
        h(
          Placeholder,
          { icon: 'format-chat', label },
          h(Form, { ...props, kind }),
          !!transport && !refused && !connected && connect,
        ),
      [...(refused ? [unlisted] : []), ...faults].map(warning),
      h(Preview, { kind, attributes: connected ? attributes : offline, onFaults: setFaults }),
    );
  };

wp.blocks.registerBlockType('a2ui/surface', { edit: editorOf('surface', 'A2UI Surface') });
wp.blocks.registerBlockType('a2ui/chat', { edit: editorOf('chat', 'A2UI Chat') });
