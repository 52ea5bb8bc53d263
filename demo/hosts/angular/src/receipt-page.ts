import { Component, ViewChild, type OnInit } from '@angular/core';
import { A2uiSurface } from 'a2ui-surface/angular';
import { savedMessages } from '../../shop';

@Component({ selector: 'receipt-page', imports: [A2uiSurface], template: '<a2ui-surface />' })
export class ReceiptPage implements OnInit {
  @ViewChild(A2uiSurface, { static: true }) surface!: A2uiSurface;

  ngOnInit() {
    this.surface.push(savedMessages);
  }
}
