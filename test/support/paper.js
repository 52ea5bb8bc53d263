import { extractText } from 'unpdf';

/** Prints a page, and reads back the text of each sheet. */
export async function printedText(page) {
  const { text } = await extractText(new Uint8Array(await page.pdf()));
  return text;
}
