/** What `a2ui-surface validate` finds in a text, each with its line. It is bundled for the editor's page. */
import basic from '../../catalogs/basic/catalog.generated.js';
import { functions } from '../../catalogs/basic/functions.js';
import extended from '../../catalogs/extended/catalog.generated.js';
import hours from '../../catalogs/hours/catalog.generated.js';
import { StreamCheck, type Finding } from '../../src/cli/stream-check.js';
import { Registry } from '../../src/core.js';

const registry = new Registry();
registry.register({ catalog: basic, functions });
for (const catalog of [extended, hours]) registry.register({ catalog });

export const check = (text: string): Promise<Finding[]> => new StreamCheck(text, registry).run();
