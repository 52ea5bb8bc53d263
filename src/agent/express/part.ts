import { isObject, splitPointer, type Definition, type JsonObject, type Path } from '../../core.js';

/** A binding inside a `formatString` template: alone in braces, or as an argument. */
const TEMPLATE_PATH = /\$\{([\p{XIDC}/.~-]+)\}|\w:\s*(\/[\p{XIDC}/.~-]+)\s*[,)]/gu;

function pointersIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(pointersIn);
  if (!isObject(value)) return [];
  if (typeof value['@path'] === 'string') return [value['@path']];
  const template = value['@call'] === 'formatString' && isObject(value.args) ? value.args.value : undefined;
  if (typeof template !== 'string') return Object.values(value).flatMap(pointersIn);
  return Array.from(template.matchAll(TEMPLATE_PATH), ([, alone, argument]) => alone ?? argument);
}

/** The paths among these that start at the root. A forbidden one is the renderer's to report. */
function absolute(pointers: string[]): Path[] {
  return pointers.flatMap((pointer) => {
    try {
      return pointer[0] === '/' ? [splitPointer(pointer)] : [];
    } catch {
      return [];
    }
  });
}

/** Whether the user can enter something in a component. */
export const isInput = ({ shape }: Definition): boolean => '@checks' in shape.props && 'value' in shape.props;

/** A valid component, and what it needs before it can be shown. */
export class Part {
  readonly id: string;
  /** The data that it shows. */
  readonly shows: Path[];
  /** The data that its actions send or are checked against. */
  readonly sends: Path[];
  /** The path that its `text` is bound to, if any. */
  readonly text?: Path;
  readonly hasAction: boolean;
  /** Its action is all that it is for. */
  readonly isButton: boolean;
  /** Whether it reads the item of a template. */
  readonly readsItem: boolean;

  constructor(
    /** As it goes on the wire. */
    readonly json: JsonObject,
    readonly definition: Definition,
    /** Whether it takes the place of an earlier component with its id. */
    readonly replaces = false,
  ) {
    const { id, props, shape, dynamic } = definition;
    const pointers = (keys: string[]) => keys.flatMap((key) => pointersIn(props[key]));
    const actions = dynamic.filter((key) => shape.props[key]?.kind === 'action');
    const isShown = (key: string) => {
      const kind = shape.props[key]?.kind;
      if (kind === 'action' || kind === 'checks') return false;
      // An input can start empty, unless it would then show a number. So can a table's selection.
      if (key === 'value' && isInput(definition)) return kind === 'number';
      return kind !== 'binding' || !!shape.required?.includes(key);
    };
    this.id = id;
    this.hasAction = actions.length > 0;
    this.isButton = actions.some((key) => shape.required?.includes(key));
    this.shows = absolute(pointers(dynamic.filter(isShown)));
    this.sends = this.hasAction ? absolute(pointers([...actions, '@checks'])) : [];
    this.readsItem = pointers(dynamic).some((pointer) => pointer[0] !== '/');
    if (isObject(props.text) && '@path' in props.text) [this.text] = absolute(pointers(['text']));
  }

  /** The ids of its children, with or without those that a template repeats. */
  children(templates = true): string[] {
    return this.definition.children.flatMap(({ ids, template }) => (templates || template === undefined ? ids : []));
  }
}

/** A Column of these components. With none it shows nothing, and so takes back what had its id. */
export const column = (id: string, children: string[] = []): JsonObject => ({ id, component: 'Column', children });
