/** The extended catalog as text. */
import type { Draw } from '../painter.js';
import { Chart } from './chart.js';
import { ContactField, Form, MultiSelect, Show, Stat, Steps } from './forms.js';
import { Select } from './select.js';
import { Alert, Badge, Progress } from './status.js';
import { Table } from './table.js';

export { default as catalog } from '../../../../catalogs/extended/catalog.generated.js';
export { functions } from '../../../../catalogs/extended/functions.js';

export const drawings: Record<string, Draw> = {
  Alert,
  Badge,
  Chart,
  ContactField,
  Form,
  MultiSelect,
  Progress,
  Select,
  Show,
  Stat,
  Steps,
  Table,
};
