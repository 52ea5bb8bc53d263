import { Component, EventEmitter, Input, Output } from '@angular/core';

@Component({
  template: `
    @for (stars of [1, 2, 3, 4, 5]; track stars) {
      <button
        part="star"
        [attr.aria-label]="stars + ' of 5'"
        [attr.aria-pressed]="stars === value"
        (click)="write.emit({ property: 'value', value: stars })"
      >
        {{ stars <= value ? '★' : '☆' }}
      </button>
    }
  `,
})
export class StarRating {
  @Input() value = 0;
  @Output('a2ui-write') write = new EventEmitter<{ property: string; value: number }>();
}
