import type * as Basic from '../../../catalogs/basic/catalog.generated.js';
import { fromInput, toInput } from '../../../catalogs/basic/elements/date-time.js';
import { toNumber } from '../../core.js';
import { openModals } from './basic-display.js';
import { choices, messagesOf, withChecks, write } from './fields.js';
import { bar, flow, hang, type Block } from './layout.js';
import { failuresOf, labelled, nameOf, slotted, type Draw } from './painter.js';
import { wrap } from './text.js';

const Button: Draw<Basic.ButtonProps> = ({ child, action }, width, node, painter) => {
  const disabled = () => failuresOf(node).some(({ severity }) => severity === 'error');
  const press = () => {
    if (disabled()) throw new Error(`That button is disabled: ${messagesOf(node).join('; ')}`);
    openModals(node, painter);
    return action();
  };
  const label = (rest: number): Block =>
    flow([slotted(node, child, rest, painter), disabled() ? wrap('(disabled)', rest) : []], rest);
  return hang(painter.offer(node, '', { name: nameOf(node), press }), label, width);
};

const TextField: Draw<Basic.TextFieldProps> = ({ label, value = '', variant, placeholder }, width, node, painter) => {
  const secret = variant === 'obscured';
  const set = (text: string) => {
    if (variant === 'number' && text && toNumber(text) === undefined) throw new Error('Type a number.');
    write(node, painter, text);
  };
  const shown = value ? (secret ? '••••••' : value) : `____${placeholder ? ` (${placeholder})` : ''}`;
  return labelled(painter.offer(node, '', { label, secret, set }), `${label}: ${shown}`, width);
};

const CheckBox: Draw<Basic.CheckBoxProps> = ({ label, value }, width, node, painter) => {
  const marker = painter.offer(node, '', { name: label, chosen: value, press: () => write(node, painter, !value) });
  return labelled(`${marker}[${value ? 'x' : ' '}] `, label, width);
};

const ChoicePicker: Draw<Basic.ChoicePickerProps> = ({ label, options, value, variant }, width, node, painter) => {
  const many = variant === 'multipleSelection';
  const toggled = (item: string) => (value.includes(item) ? value.filter((other) => other !== item) : [...value, item]);
  const offered = options.map((option) => ({
    key: option.value,
    label: option.label,
    chosen: value.includes(option.value),
    press: () => write(node, painter, many ? toggled(option.value) : [option.value]),
  }));
  return choices({ label, options: offered, many }, width, node, painter);
};

const Slider: Draw<Basic.SliderProps> = ({ label, min = 0, max, value = min, steps }, width, node, painter) => {
  const hint = `${min} to ${max}`;
  const set = (text: string) => {
    const number = toNumber(text);
    if (number === undefined || number < min || number > max) throw new Error(`Type a number from ${hint}.`);
    const step = steps && (max - min) / steps;
    write(node, painter, step ? +(min + Math.round((number - min) / step) * step).toPrecision(12) : number);
  };
  const text = `${label ? `${label}: ` : ''}${bar((value - min) / (max - min), 10)} ${value} (${hint})`;
  return labelled(painter.offer(node, '', { label: label || 'Value', hint, set }), text, width);
};

const FORMATS = { date: 'YYYY-MM-DD', time: 'HH:MM', 'datetime-local': 'YYYY-MM-DD HH:MM' };

const DateTimeInput: Draw<Basic.DateTimeInputProps> = (props, width, node, painter) => {
  const { value, enableDate, enableTime, min = '', max = '' } = props;
  const type = !enableTime ? 'date' : enableDate ? 'datetime-local' : 'time';
  const label = props.label || (type === 'time' ? 'Time' : 'Date');
  const hint = FORMATS[type];
  const set = (text: string) => {
    const entered = text.replace(' ', 'T');
    if (toInput(entered, type) !== entered || /(2[4-9]|[3-9]\d):|:[6-9]/.test(entered))
      throw new Error(`Type it as ${hint}.`);
    if (entered && entered < toInput(min, type)) throw new Error(`The earliest is ${min}.`);
    if (entered > (toInput(max, type, '23:59') || entered)) throw new Error(`The latest is ${max}.`);
    write(node, painter, fromInput(entered, type, value));
  };
  const shown = toInput(value, type).replace('T', ' ') || `____ (${hint})`;
  return labelled(painter.offer(node, '', { label, hint, set }), `${label}: ${shown}`, width);
};

/** The basic components that the user operates. */
export const inputs: Record<string, Draw> = {
  Button,
  TextField: withChecks(TextField),
  CheckBox: withChecks(CheckBox),
  ChoicePicker: withChecks(ChoicePicker),
  Slider: withChecks(Slider),
  DateTimeInput: withChecks(DateTimeInput),
};
