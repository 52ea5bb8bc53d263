import { checkMessage, TextInputElement, type Reading, type TextInputKind } from '../../../src/catalog-api.js';
import type { TextFieldProps } from '../catalog.generated.js';
import { readNumber, spellNumber } from './typed-number.js';

const STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** The keypad that iOS shows for decimals has no minus sign. */
const keypadLacksMinus = () => CSS.supports('-webkit-touch-callout', 'none');

/**
 * A text input. It writes a string on each keystroke. A number is read as the user's language writes it, and is
 * written as a plain decimal.
 *
 * @tag a2s-text-field
 * @csspart label - The label.
 * @csspart control - The native input or textarea.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class TextFieldElement extends TextInputElement<TextFieldProps> {
  get #isNumber(): boolean {
    return this.props.variant === 'number';
  }

  protected override get kind(): TextInputKind | undefined {
    // A native number input drops the characters that it doesn't expect, which turns "12,50" into 1250.
    if (this.#isNumber) return { type: 'text', inputmode: keypadLacksMinus() ? undefined : 'decimal', verbatim: true };
    if (this.props.variant === 'longText') return undefined;
    return { type: this.props.variant === 'obscured' ? 'password' : 'text' };
  }

  protected override read(text: string): Reading {
    if (!this.#isNumber) return { value: text };
    if (!text.trim()) return { value: '' };
    const { locale, strings } = this.services;
    const value = readNumber(text, locale);
    return value === undefined ? { value: text, fault: checkMessage(strings, 'mustBeNumber') } : { value };
  }

  protected override spell(value: string): string {
    return this.#isNumber ? spellNumber(value, this.services.locale) : value;
  }

  protected override onKeyDown(event: KeyboardEvent): void {
    super.onKeyDown(event);
    const { value = '' } = this.props;
    const stepped = Number(value) + STEPS[event.key];
    if (!this.#isNumber || !Number.isFinite(stepped) || event.isComposing) return;
    event.preventDefault();
    const decimals = /\.(\d{1,15})/.exec(value)?.[1].length;
    (event.target as HTMLInputElement).value = this.spell(stepped.toFixed(decimals));
    this.onInput(event);
  }
}
