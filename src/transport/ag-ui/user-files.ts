/** The user's files in a thread. Its history may be stored, so that has only their names, and they are kept here. */
import { base64Of, type FileReference } from '../../protocol/files.js';
import { DEFAULT_LIMITS } from '../../protocol/limits.js';
import { carriedFiles, type Outgoing } from '../../protocol/outgoing.js';
import type { Message } from './history.js';

function toPart(file: FileReference) {
  const { fileId, fileName: filename, fileSize, mimeType } = file;
  const base64 = base64Of(file);
  return {
    type: /^(image|audio|video)\//.exec(mimeType)?.[1] ?? 'document',
    source: base64 === undefined ? { type: 'url', value: fileId, mimeType } : { type: 'data', value: base64, mimeType },
    metadata: { filename, fileId, fileSize },
  };
}

const inlineBytes = (files: FileReference[]) =>
  files.reduce((total, file) => total + (file.inlineData ? file.fileSize : 0), 0);

export class UserFiles {
  /** By message id, oldest first. */
  #messages = new Map<string, { text?: string; files: FileReference[] }>();

  /** Each run brings the whole thread, so older files make room once they outweigh what one message may hold. */
  note(id: string, outgoing: Outgoing): void {
    const files = carriedFiles(outgoing);
    if (!files.length) return;
    this.#messages.set(id, { text: outgoing.text, files });
    const total = () => inlineBytes([...this.#messages.values()].flatMap((message) => message.files));
    for (const older of this.#messages.keys()) {
      if (older !== id && total() > DEFAULT_LIMITS.attachmentBytes) this.#messages.delete(older);
    }
  }

  has(id: string): boolean {
    return this.#messages.has(id);
  }

  /** A message as it is sent: with its files, if they are still here. */
  fill = (message: Message): Message => {
    const { text = message.content, files } = this.#messages.get(message.id) ?? {};
    if (!files) return message;
    const words = typeof text === 'string' && text ? [{ type: 'text', text }] : [];
    return { ...message, content: [...words, ...files.map(toPart)] };
  };
}
