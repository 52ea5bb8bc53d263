/** The worked example of a custom catalog. Importing it registers it. */
import { registerElements } from '../../src/catalog-api.js';
import catalog from './catalog.generated.js';
import { ProjectBudgetCard } from './elements/project-budget-card.js';
import { StatusPill } from './elements/status-pill.js';
import { WeekGrid } from './elements/week-grid.js';

export type * from './catalog.generated.js';
export { catalog };

if (typeof document !== 'undefined')
  registerElements('hours', { catalog }, { WeekGrid, ProjectBudgetCard, StatusPill });
