import basicCatalog from '../../../catalogs/basic/catalog.generated.js';
import { functions } from '../../../catalogs/basic/functions.js';
import combinedCatalog from '../../../catalogs/combined/catalog.generated.js';
import hoursCatalog from '../../../catalogs/hours/catalog.generated.js';
import { own, Registry, toText, type CatalogRegistration, type CompiledCatalog, type Definition } from '../../core.js';
import { display } from './basic-display.js';
import { inputs } from './basic-inputs.js';
import * as extended from './extended/index.js';
import * as fileUpload from './file-upload.js';
import { hours } from './hours.js';
import { box } from './layout.js';
import { labelled, type Draw } from './painter.js';
import { wrap } from './text.js';

interface DrawnCatalog extends Pick<CatalogRegistration, 'catalog' | 'functions'> {
  drawings: Record<string, Draw>;
}

const BASIC: DrawnCatalog = { catalog: basicCatalog, functions, drawings: { ...display, ...inputs } };
const COMBINED: DrawnCatalog = {
  ...extended,
  catalog: combinedCatalog,
  drawings: { ...extended.drawings, ...fileUpload.drawings },
};
const ADD_ONS: DrawnCatalog[] = [extended, fileUpload, COMBINED, { catalog: hoursCatalog, drawings: hours }];

/** The catalogs besides the basic one that have drawings of their own. */
export const DRAWN_CATALOGS = ADD_ONS.map(({ catalog }) => catalog);

const find = (catalogId: string) => [BASIC, ...ADD_ONS].find(({ catalog }) => catalog.catalogId === catalogId);

/** The basic catalog and these, with the functions of those that the terminal knows. */
export function terminalRegistry(catalogs: CompiledCatalog[]): Registry {
  const registry = new Registry();
  for (const catalog of [basicCatalog, ...catalogs])
    registry.register({ catalog, functions: find(catalog.catalogId)?.functions });
  return registry;
}

/** A component of any other catalog: its values, its actions and its children. */
const generic: Draw<Record<string, unknown>> = (props, width, node, painter) => {
  const { type, shape } = node.definition!;
  const property = (name: string, value: unknown, rest: number) => {
    if (typeof value === 'function')
      return labelled(painter.offer(node, name, { name, press: () => value() }), name, rest);
    const isValue = name[0] !== '@' && !shape.props[name]?.kind?.startsWith('child');
    return isValue ? wrap(`${name}: ${toText(value)}`, rest) : [];
  };
  const content = (rest: number) => [
    ...wrap(type, rest),
    ...Object.entries(props).flatMap(([name, value]) => property(name, value, rest)),
    ...node.children.flatMap((child) => painter.draw(child, rest)),
  ];
  return box(content, width);
};

export function drawingOf({ catalog, type, shape }: Definition): Draw {
  const drawn = shape.basic ? BASIC : find(catalog.catalogId);
  return own(drawn?.drawings, type) ?? generic;
}
