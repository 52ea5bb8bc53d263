/** What WordPress and the plugin give the editor's script. */
import type * as React from 'react';

export type Attributes = Record<string, string | boolean | undefined>;

export interface EditProps {
  attributes: Attributes;
  isSelected: boolean;
  setAttributes(changes: Attributes): void;
}

interface Globals {
  wp: {
    blocks: { registerBlockType(name: string, settings: { edit: React.ComponentType<EditProps> }): void };
    blockEditor: { useBlockProps(): object };
    components: Record<string, React.ComponentType<Record<string, unknown>>>;
    element: Pick<typeof React, 'createElement' | 'useEffect' | 'useRef' | 'useState'>;
    i18n: { __(text: string, domain: string): string };
  };
  a2uiSite: {
    /** The URL of the module tag. */
    script: string;
    home: string;
    /** The attributes that the owner's script tag has on the site's pages. */
    owner: Record<string, string>;
  };
}

export const { wp, a2uiSite: site } = globalThis as unknown as Globals;
