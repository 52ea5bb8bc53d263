import type * as Basic from '../../../catalogs/basic/catalog.generated.js';
import { fromInput, hasShortYear, toInput } from '../../../catalogs/basic/elements/date-time.js';
import { readNumber } from '../../../catalogs/basic/elements/typed-number.js';
import { failsCheck, toNumber } from '../../core.js';
import { openModals } from './basic-display.js';
import { checkForm, choices, messagesOf, toggled, typed, withChecks, write } from './fields.js';
import { bar, flow, hang, type Block } from './layout.js';
import { labelled, nameOf, slotted, type Draw } from './painter.js';
import { wrap } from './text.js';

const Button: Draw<Basic.ButtonProps> = ({ child, action, variant }, width, node, painter) => {
  const press = () => {
    if (failsCheck(node)) throw new Error(`That button is disabled: ${messagesOf(node).join('; ')}`);
    if (variant === 'primary') checkForm(node, painter);
    openModals(node, painter);
    return action();
  };
  const label = (rest: number): Block =>
    flow([slotted(node, child, rest, painter), failsCheck(node) ? wrap('(disabled)', rest) : []], rest);
  return hang(painter.offer(node, '', { name: nameOf(node), press }), label, width);
};

const TextField: Draw<Basic.TextFieldProps> = (props, width, node, painter) => {
  const read = (text: string) => {
    const value = props.variant === 'number' && text ? readNumber(text, painter.locale) : text;
    return value === undefined ? { value: text, fault: 'Type a number.' } : { value };
  };
  return typed({ ...props, secret: props.variant === 'obscured', read }, width, node, painter);
};

const CheckBox: Draw<Basic.CheckBoxProps> = ({ label, value }, width, node, painter) => {
  const marker = painter.offer(node, '', { name: label, chosen: value, press: () => write(node, painter, !value) });
  return labelled(`${marker}[${value ? 'x' : ' '}] `, label, width);
};

const ChoicePicker: Draw<Basic.ChoicePickerProps> = ({ label, options, value, variant }, width, node, painter) => {
  const many = variant === 'multipleSelection';
  const offered = options.map((option) => ({
    key: option.value,
    label: option.label,
    chosen: value.includes(option.value),
    press: () => write(node, painter, many ? toggled(value, option.value) : [option.value]),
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
    if (toInput(entered, type) !== entered || hasShortYear(entered) || /(2[4-9]|[3-9]\d):|:[6-9]/.test(entered))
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
