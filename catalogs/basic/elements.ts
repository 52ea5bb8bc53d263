import { Lazy } from '../../src/catalog-api.js';
import { ButtonElement } from './elements/button.js';
import { CardElement } from './elements/card.js';
import { ColumnElement } from './elements/column.js';
import { DividerElement } from './elements/divider.js';
import { IconElement } from './elements/icon.js';
import { ImageElement } from './elements/image.js';
import { ListElement } from './elements/list.js';
import { RowElement } from './elements/row.js';
import { TextElement } from './elements/text.js';

/** The class of each basic component, by type. Those that most cards have are always there. */
export const elements = {
  Button: ButtonElement,
  Card: CardElement,
  Column: ColumnElement,
  Divider: DividerElement,
  Icon: IconElement,
  Image: ImageElement,
  List: ListElement,
  Row: RowElement,
  Text: TextElement,
  AudioPlayer: new Lazy(async () => (await import('./elements/audio-player.js')).AudioPlayerElement),
  CheckBox: new Lazy(async () => (await import('./elements/check-box.js')).CheckBoxElement),
  ChoicePicker: new Lazy(async () => (await import('./elements/choice-picker.js')).ChoicePickerElement),
  DateTimeInput: new Lazy(async () => (await import('./elements/date-time-input.js')).DateTimeInputElement),
  Modal: new Lazy(async () => (await import('./elements/modal.js')).ModalElement),
  Slider: new Lazy(async () => (await import('./elements/slider.js')).SliderElement),
  Tabs: new Lazy(async () => (await import('./elements/tabs.js')).TabsElement),
  TextField: new Lazy(async () => (await import('./elements/text-field.js')).TextFieldElement),
  Video: new Lazy(async () => (await import('./elements/video.js')).VideoElement),
};
