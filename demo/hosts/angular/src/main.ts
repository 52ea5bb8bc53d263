import { APP_BASE_HREF } from '@angular/common';
import { Component, inject, Injector, provideAppInitializer } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter, RouterLink, RouterLinkActive, RouterOutlet } from '@angular/router';
import { registerRating } from './catalog';
import { FeedbackPage } from './feedback-page';
import { ReceiptPage } from './receipt-page';

@Component({
  selector: 'div[id=app]',
  imports: [RouterLink, RouterLinkActive, RouterOutlet],
  template: `
    <nav>
      <a routerLink="/" routerLinkActive [routerLinkActiveOptions]="{ exact: true }" ariaCurrentWhenActive="page">Feedback</a>
      <a routerLink="/receipt" routerLinkActive ariaCurrentWhenActive="page">Receipt</a>
    </nav>
    <router-outlet />
  `,
})
export class App {}

void bootstrapApplication(App, {
  providers: [
    provideAppInitializer(() => registerRating(inject(Injector))),
    { provide: APP_BASE_HREF, useValue: '/hosts/angular/' },
    provideRouter([
      { path: '', component: FeedbackPage },
      { path: 'receipt', component: ReceiptPage },
    ]),
  ],
});
