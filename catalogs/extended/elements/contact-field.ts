import { TextInputElement, type Reading, type TextInputKind } from '../../../src/catalog-api.js';
import type { ContactFieldProps } from '../catalog.generated.js';
import { readContact } from '../contact.js';

const KINDS: Record<ContactFieldProps['kind'], TextInputKind> = {
  // A native email input rewrites a domain that is not ASCII.
  email: { type: 'text', inputmode: 'email', autocomplete: 'email', verbatim: true },
  phone: { type: 'tel', autocomplete: 'tel', verbatim: true },
  url: { type: 'text', inputmode: 'url', autocomplete: 'url', verbatim: true },
  // Many postcodes have letters, so it gets no keypad.
  postcode: { type: 'text', autocomplete: 'postal-code', verbatim: true },
};

/**
 * An input for an email address, a phone number, a web address or a postcode, with its keyboard and autofill.
 *
 * @tag a2x-contact-field
 * @csspart label - The label.
 * @csspart control - The native input.
 * @csspart message - A failing check. It is also the part `error` or `warning`.
 * @cssstate invalid - An error shows.
 */
export class ContactField extends TextInputElement<ContactFieldProps> {
  protected override get kind(): TextInputKind {
    return KINDS[this.props.kind];
  }

  /** A value that was not typed just now, such as a draft from before a reload, must be well formed too. */
  override get entryFault(): string | undefined {
    return this.read(this.props.value ?? '').fault;
  }

  protected override read(text: string): Reading {
    return readContact(text, this.props.kind, this.services.words);
  }
}
