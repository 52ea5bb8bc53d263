import { Component, signal } from '@angular/core';
import type { Action } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/angular';
import { withToken } from '../../shop';

@Component({
  selector: 'feedback-page',
  imports: [A2uiSurface],
  template: `
    <a2ui-surface transport="/hosts/agent" [fetch]="withToken" (a2uiAction)="last.set($event.detail)">
      <div slot="loading">Asking the agent…</div>
    </a2ui-surface>
    @if (last(); as action) {
      <p>Angular got {{ action.name }} with {{ action.context['stars'] }} stars.</p>
    }
  `,
})
export class FeedbackPage {
  readonly withToken = withToken;
  readonly last = signal<Action | undefined>(undefined);
}
