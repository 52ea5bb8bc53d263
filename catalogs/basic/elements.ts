import { AudioPlayerElement } from './elements/audio-player.js';
import { ButtonElement } from './elements/button.js';
import { CardElement } from './elements/card.js';
import { CheckBoxElement } from './elements/check-box.js';
import { ChoicePickerElement } from './elements/choice-picker.js';
import { ColumnElement } from './elements/column.js';
import { DateTimeInputElement } from './elements/date-time-input.js';
import { DividerElement } from './elements/divider.js';
import { IconElement } from './elements/icon.js';
import { ImageElement } from './elements/image.js';
import { ListElement } from './elements/list.js';
import { ModalElement } from './elements/modal.js';
import { RowElement } from './elements/row.js';
import { SliderElement } from './elements/slider.js';
import { TabsElement } from './elements/tabs.js';
import { TextElement } from './elements/text.js';
import { TextFieldElement } from './elements/text-field.js';
import { VideoElement } from './elements/video.js';

/** The class of each basic component, by type. */
export const elements = {
  AudioPlayer: AudioPlayerElement,
  Button: ButtonElement,
  Card: CardElement,
  CheckBox: CheckBoxElement,
  ChoicePicker: ChoicePickerElement,
  Column: ColumnElement,
  DateTimeInput: DateTimeInputElement,
  Divider: DividerElement,
  Icon: IconElement,
  Image: ImageElement,
  List: ListElement,
  Modal: ModalElement,
  Row: RowElement,
  Slider: SliderElement,
  Tabs: TabsElement,
  Text: TextElement,
  TextField: TextFieldElement,
  Video: VideoElement,
};
