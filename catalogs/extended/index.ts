/** Tables, charts and status components. Importing this registers them. */
import { registerElements } from '../../src/api.js';
import catalog from './catalog.generated.js';
import { Alert } from './elements/alert.js';
import { Badge } from './elements/badge.js';
import { Chart } from './elements/chart.js';
import { ContactField } from './elements/contact-field.js';
import { Form } from './elements/form.js';
import { MultiSelect } from './elements/multi-select.js';
import { Progress } from './elements/progress.js';
import { Select } from './elements/select.js';
import { Show } from './elements/show.js';
import { Stat } from './elements/stat.js';
import { Steps } from './elements/steps.js';
import { Table } from './elements/table.js';

export type * from './catalog.generated.js';
export { catalog };

if (typeof document !== 'undefined')
  registerElements(
    'a2x',
    { catalog },
    { Table, Chart, Progress, Badge, Alert, Select, MultiSelect, ContactField, Show, Form, Steps, Stat },
  );
