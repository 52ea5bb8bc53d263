import { readFileSync } from 'node:fs';

/** A manifest plugin. The analyzer reads tags only on classes, and the tokens are documented where they are defined. */
export const manifestTokens = () => ({
  name: 'tokens',
  packageLinkPhase({ customElementsManifest: { modules } }) {
    const tags = readFileSync('src/theme/theme.ts', 'utf8').matchAll(/@cssprop (\S+) - (.*)/g);
    const surface = modules.flatMap((module) => module.declarations).find(({ tagName }) => tagName === 'a2ui-surface');
    surface.cssProperties = [...tags].map(([, name, description]) => ({ name, description }));
  },
});
