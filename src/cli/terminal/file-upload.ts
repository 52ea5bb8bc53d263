/** The file upload catalog as text. The user types a file's path, and it goes inline. */
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { lookup } from 'mrmime';
import type { FileUploadProps } from '../../../catalogs/file-upload/catalog.generated.js';
import { isFileReference, randomId, wordsFor, type FileReference } from '../../core.js';
import { refusalOf, spellSize, typeOf } from '../../files/rules.js';
import { FILE_WORDS } from '../../files/words.js';
import { withChecks, write } from './fields.js';
import { labelled, type Draw } from './painter.js';

export { default as catalog } from '../../../catalogs/file-upload/catalog.generated.js';

const FileUpload = withChecks<FileUploadProps>((props, width, node, painter) => {
  const { locale } = painter;
  const label = props.label || 'File';
  const files = Array.isArray(props.value) ? props.value.filter(isFileReference) : [];
  const change = (value: FileReference[]) => {
    write(node, painter, value);
    return props.action?.();
  };
  const set = (path: string) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new Error('Type the path of a file.');
    const file = { name: basename(path), size: stats.size, type: lookup(path) ?? '' };
    const maxSize = Math.min(props.maxSize || Infinity, node.tree.surface.engine.limits.inlineFileBytes);
    const refusal = refusalOf(file, { accept: props.accept, maxSize }, wordsFor(FILE_WORDS, locale), locale);
    if (refusal) throw new Error(refusal);
    const mimeType = typeOf(file);
    const inlineData = `data:${mimeType};base64,${readFileSync(path, 'base64')}`;
    const added = { fileId: `inline://${randomId()}`, fileName: file.name, fileSize: file.size, mimeType, inlineData };
    return change(props.multiple ? [...files, added] : [added]);
  };
  const listed = files.flatMap((file) => {
    const name = `Remove ${file.fileName}`;
    const marker = painter.offer(node, file.fileId, { name, press: () => change(files.filter((it) => it !== file)) });
    return labelled(`  ${marker}`, `${name} (${spellSize(file.fileSize, locale)})`, width);
  });
  const hint = 'the path of a file';
  return [...labelled(painter.offer(node, '', { label, hint, set }), `${label}: ____ (${hint})`, width), ...listed];
});

export const drawings: Record<string, Draw> = { FileUpload };
