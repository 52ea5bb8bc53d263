import { Component, inject, ViewChild, type OnInit } from '@angular/core';
import { ActivatedRoute } from '@angular/router';
import { A2uiSurface } from 'a2ui-surface/angular';
import { receipt } from '../../shop';

@Component({ selector: 'receipt-page', imports: [A2uiSurface], template: '<a2ui-surface />' })
export class ReceiptPage implements OnInit {
  @ViewChild(A2uiSurface, { static: true }) surface!: A2uiSurface;
  readonly query = inject(ActivatedRoute).snapshot.queryParamMap;

  ngOnInit() {
    this.surface.push(receipt(Number(this.query.get('stars'))));
  }
}
