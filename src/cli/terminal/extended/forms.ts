import type * as Extended from '../../../../catalogs/extended/catalog.generated.js';
import { readContact } from '../../../../catalogs/extended/contact.js';
import { readOptions, valuesOf } from '../../../../catalogs/extended/options.js';
import { spellStat } from '../../../../catalogs/extended/stat.js';
import { currentIndex } from '../../../../catalogs/extended/steps.js';
import { toText, wordsFor } from '../../../core.js';
import { choices, toggled, typed, withChecks, write } from '../fields.js';
import { flow } from '../layout.js';
import { labelled, slotted, type Draw } from '../painter.js';
import { wrap } from '../text.js';

export const Show: Draw<Extended.ShowProps> = ({ when, child, otherwise }, width, node, painter) => {
  const slot = when ? child : otherwise;
  return slot === undefined ? [] : slotted(node, slot, width, painter);
};

export const Form: Draw<Extended.FormProps> = ({ child }, width, node, painter) => {
  // The inputs add themselves as they are drawn, so what is hidden is never among them.
  painter.local(node).inputs = [];
  return slotted(node, child, width, painter);
};

export const Steps: Draw<Extended.StepsProps> = (props, width, node, painter) => {
  const current = currentIndex(props);
  const steps = props.steps.map(({ label, description }, index) => {
    const mark = index < current ? '✓' : index === current ? '●' : '○';
    return labelled(`${mark} `, description ? `${label}: ${description}` : label, width);
  });
  const child = props.steps.at(current)?.child;
  return [
    ...(props.direction === 'vertical' ? steps.flat() : flow(steps, width)),
    ...(child === undefined ? [] : slotted(node, child, width, painter)),
  ];
};

export const Stat: Draw<Extended.StatProps> = (props, width, _node, { locale }) =>
  wrap(`${props.label}: ${spellStat(props, locale)}${props.note ? ` (${props.note})` : ''}`, width);

export const ContactField = withChecks<Extended.ContactFieldProps>((props, width, node, painter) => {
  const read = (text: string) => readContact(text, props.kind, (words) => wordsFor(words, painter.locale));
  return typed({ ...props, read }, width, node, painter);
});

export const MultiSelect = withChecks<Extended.MultiSelectProps>((props, width, node, painter) => {
  const all = readOptions(props);
  const picked = new Set(props.value);
  const options = all.map(({ label, value }) => ({
    key: toText(value),
    label,
    chosen: picked.has(toText(value)),
    press: () => write(node, painter, valuesOf(toggled(props.value, toText(value)), all)),
  }));
  return choices({ label: props.label, options, many: true }, width, node, painter);
});
