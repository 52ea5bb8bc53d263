/** Tables, charts, status, forms, logic and files. Importing this registers them. */
import { Lazy, registerElements } from '../../src/catalog-api.js';
import combinedCatalog from '../combined/catalog.generated.js';
import fileUploadCatalog from '../file-upload/catalog.generated.js';
import catalog from './catalog.generated.js';
import { Alert } from './elements/alert.js';
import { Badge } from './elements/badge.js';
import { Form } from './elements/form.js';
import { Progress } from './elements/progress.js';
import { Show } from './elements/show.js';
import { Stat } from './elements/stat.js';
import { functions } from './functions.js';

export type * from './catalog.generated.js';
export type { FileUploadProps } from '../file-upload/catalog.generated.js';
export { catalog, combinedCatalog, fileUploadCatalog };

const elements = {
  Alert,
  Badge,
  Form,
  Progress,
  Show,
  Stat,
  Chart: new Lazy(async () => (await import('./elements/chart.js')).Chart),
  ContactField: new Lazy(async () => (await import('./elements/contact-field.js')).ContactField),
  MultiSelect: new Lazy(async () => (await import('./elements/multi-select.js')).MultiSelect),
  Select: new Lazy(async () => (await import('./elements/select.js')).Select),
  Steps: new Lazy(async () => (await import('./elements/steps.js')).Steps),
  Table: new Lazy(async () => (await import('./elements/table.js')).Table),
};

const FileUpload = new Lazy(async () => (await import('../file-upload/file-upload.js')).FileUpload);

if (typeof document !== 'undefined') {
  registerElements('a2x', { catalog, functions }, elements);
  registerElements('a2x', { catalog: fileUploadCatalog }, { FileUpload });
  registerElements('a2x', { catalog: combinedCatalog, functions }, { ...elements, FileUpload });
}
