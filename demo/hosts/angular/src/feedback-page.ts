import { Component, inject } from '@angular/core';
import { Router } from '@angular/router';
import type { Action, SurfaceElement } from 'a2ui-surface';
import { A2uiSurface } from 'a2ui-surface/angular';
import { withToken } from '../../shop';

@Component({
  selector: 'feedback-page',
  imports: [A2uiSurface],
  template: `
    <a2ui-surface transport="/hosts/agent" [fetch]="withToken" (a2uiAction)="onAction($event)">
      <div slot="loading">Asking the agent…</div>
    </a2ui-surface>
  `,
})
export class FeedbackPage {
  readonly withToken = withToken;
  readonly router = inject(Router);

  async onAction(event: CustomEvent<Action>) {
    event.preventDefault();
    const arrived = await (event.target as SurfaceElement).send(event.detail);
    if (arrived) await this.router.navigateByUrl(`/receipt?stars=${Number(event.detail.context['stars'])}`);
  }
}
