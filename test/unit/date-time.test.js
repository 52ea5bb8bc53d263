import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromInput, toInput } from '../../catalogs/basic/elements/date-time.js';

process.env.TZ = 'America/St_Johns';

test("an instant shows on the user's clock, and anything else as written", () => {
  for (const [iso, type, shown] of [
    ['2027-01-10T02:00:00Z', 'datetime-local', '2027-01-09T22:30'],
    ['2027-01-10T02:00:00.250+0100', 'time', '21:30'],
    ['2027-01-10T00:00:00Z', 'date', '2027-01-10'],
    ['2027-01-10 02:00', 'datetime-local', '2027-01-10T02:00'],
    ['2027-01-10', 'datetime-local', '2027-01-10T00:00'],
    ['14:30:00Z', 'time', '14:30'],
    ['2027-04-31T12:00:00Z', 'datetime-local', ''],
    ['soon', 'date', ''],
  ])
    assert.equal(toInput(iso, type), shown, iso);
});

test('an edit has a zone only if the value had one', () => {
  for (const [entered, type, replaced, written] of [
    ['2027-07-01T09:15', 'datetime-local', '2027-01-10T02:00:00Z', '2027-07-01T09:15:00-02:30'],
    ['2027-07-01T09:15', 'datetime-local', '', '2027-07-01T09:15:00'],
    ['09:15', 'time', '2027-01-10T02:00:00Z', '2027-01-09T09:15:00-03:30'],
    ['09:15', 'time', '14:30:00Z', '09:15:00Z'],
    ['09:15', 'time', '14:30', '09:15'],
    ['', 'datetime-local', '2027-01-10T02:00:00Z', ''],
  ])
    assert.equal(fromInput(entered, type, replaced), written);
});
