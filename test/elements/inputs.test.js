import { expect } from '@open-wc/testing';
import { draw, focused } from '../support/elements.js';
import { bind, button, call, column, data, event, field, update } from '../support/messages.js';

const required = (path, message) => ({
  '@checks': [{ condition: call('required', { value: bind(path) }), ...(message && { message }) }],
});
const input = (component, props) => [{ id: 'root', component, label: 'Label', value: bind('/v'), ...props }];

describe('TextField', () => {
  it('writes a string for each variant', async () => {
    for (const variant of ['shortText', 'longText', 'obscured', 'number']) {
      const ui = await draw(input('TextField', { variant }));
      await ui.press('Tab');
      await ui.type('-1.50');
      expect(ui.model(), variant).to.eql({ v: '-1.50' });
    }
  });

  it('shows a value that is no number in a number field', async () => {
    const ui = await draw(input('TextField', { variant: 'number' }), { v: '12 kg' });
    expect(ui.one('input').value).to.equal('12 kg');
  });

  it('follows a new label, placeholder and variant, with one control that keeps the value', async () => {
    const ui = await draw(input('TextField', { placeholder: 'Hint' }), { v: 'a' });
    for (const [variant, type] of Object.entries({ obscured: 'password', longText: 'textarea', shortText: 'text' })) {
      await ui.push(update(input('TextField', { variant, label: variant })));
      const controls = [...ui.one('a2s-text-field').shadowRoot.querySelectorAll('.field')];
      expect(controls.map((each) => [each.type, each.labels[0].innerText.trim(), each.placeholder, each.value])).to.eql(
        [[type, variant, '', 'a']],
      );
    }
  });

  it('keeps the caret when it is sent again', async () => {
    const ui = await draw(input('TextField'));
    await ui.press('Tab');
    await ui.type('ac');
    await ui.press('ArrowLeft');
    await ui.push(update(input('TextField', { placeholder: 'New' })));
    await ui.type('b');
    expect(ui.model().v).to.equal('abc');
  });

  it('shows a failing check only once left, and links it to the control', async () => {
    const ui = await draw(input('TextField', required('/v', 'Needed')));
    await ui.press('Tab');
    expect(ui.texts('.message')).to.eql([]);
    await ui.press('Tab');
    const control = ui.one('input');
    expect(control.ariaInvalid).to.equal('true');
    expect(control.getRootNode().getElementById(control.getAttribute('aria-describedby')).innerText).to.equal('Needed');
    expect(ui.one('a2s-text-field').matches(':state(invalid)')).to.equal(true);
    control.focus();
    await ui.type('x');
    expect(ui.texts('.message')).to.eql([]);
    await ui.press('Backspace');
    expect(ui.texts('.message')).to.eql([]);
    await ui.press('Tab');
    await ui.settle();
    expect(ui.texts('.message')).to.eql(['Needed']);
  });

  it('says nothing while an address is typed, and clears its error as soon as it is right', async () => {
    const checks = { '@checks': [{ condition: call('email', { value: bind('/v') }), message: 'No address' }] };
    const ui = await draw(input('TextField', checks));
    await ui.press('Tab');
    await ui.type("o'neil@exam");
    expect(ui.texts('.message')).to.eql([]);
    await ui.press('Tab');
    await ui.settle();
    ui.one('input').focus();
    await ui.press('End');
    await ui.type('ple.');
    expect(ui.texts('.message')).to.eql(['No address']);
    await ui.type('com ');
    expect(ui.texts('.message')).to.eql([]);
  });

  it('reads a number as the language writes it, and leaves the text as typed', async () => {
    for (const [lang, typed, meant] of [
      ['en', '12,50', '12.50'],
      ['en', '1,250', '1250'],
      ['de', '1.250,5', '1250.5'],
    ]) {
      const ui = await draw(input('TextField', { variant: 'number' }), {}, `lang="${lang}"`);
      await ui.press('Tab');
      await ui.type(typed);
      expect([ui.model().v, ui.one('input').value]).to.eql([meant, typed]);
    }
  });

  it("shows the agent's number with the language's mark, and steps it with the arrow keys", async () => {
    const ui = await draw(input('TextField', { variant: 'number' }), { v: '1.100' }, 'lang="de"');
    expect(ui.one('input').value).to.equal('1,100');
    await ui.press('Tab', 'ArrowDown');
    expect([ui.model().v, ui.one('input').value]).to.eql(['0.100', '0,100']);
  });

  it('holds back each button that would send what is no number, and no other', async () => {
    const ui = await draw([
      column('root', ['f', 'send', 'cancel']),
      field('f', 'Amount', '/v', { variant: 'number' }),
      ...button('send', 'Send', event('send', { v: bind('/v') })),
      ...button('cancel', 'Cancel', event('cancel')),
    ]);
    await ui.press('Tab');
    await ui.type('1-2');
    await ui.press('Tab', 'Enter');
    expect([ui.actions, ui.texts('.message'), focused().value]).to.eql([[], ['Value must be a valid number.'], '1-2']);
    await ui.press('Tab', 'Tab', 'Enter');
    expect(ui.actions.map(({ name }) => name)).to.eql(['cancel']);
  });

  it('is fresh again after the agent clears it', async () => {
    const ui = await draw([
      column('root', ['f', 'b']),
      field('f', 'Name', '/v', required('/v')),
      ...button('b', 'Go', event('go')),
    ]);
    await ui.press('Tab');
    await ui.type('x');
    await ui.press('Tab', 'Enter');
    await ui.push(data('/v', ''));
    expect(ui.one('input').value).to.equal('');
    expect(ui.texts('.message')).to.eql([]);
  });

  it('does not move a button away in the middle of a click', async () => {
    const long = required('/v', 'A long message. '.repeat(40));
    const ui = await draw([
      column('root', ['f', 'b']),
      field('f', 'Name', '/v', long),
      ...button('b', 'Go', event('go')),
    ]);
    await ui.press('Tab');
    await ui.click(ui.one('a2s-button'));
    expect(ui.actions).to.have.length(1);
    await ui.settle();
    expect(ui.texts('.message')).to.have.length(1);
  });
});

describe('Enter in a field', () => {
  const primary = (id, more) => button(id, id, event(id), { variant: 'primary', ...more });
  const namesAfterEnter = async (children, components, variant = 'shortText') => {
    const ui = await draw([
      column('root', ['card', 'outside']),
      { id: 'card', component: 'Card', child: 'form' },
      column('form', ['f', ...children]),
      field('f', 'Name', '/v', { variant }),
      ...primary('outside'),
      ...components,
    ]);
    await ui.press('Tab', 'Enter');
    return ui.actions.map(({ name }) => name);
  };

  it('presses the one primary button of its card', async () => {
    expect(await namesAfterEnter(['a', 'b'], [...button('a', 'a', event('a')), ...primary('b')])).to.eql(['b']);
  });

  it('does nothing with none, two, a disabled one, or in long text', async () => {
    expect(await namesAfterEnter([], [])).to.eql([]);
    expect(await namesAfterEnter(['a', 'b'], [...primary('a'), ...primary('b')])).to.eql([]);
    expect(await namesAfterEnter(['a'], primary('a', required('/v')))).to.eql([]);
    expect(await namesAfterEnter(['a'], primary('a'), 'longText')).to.eql([]);
  });

  it('does nothing during composition', async () => {
    const ui = await draw([column('root', ['f', 'a']), field('f', 'Name', '/v'), ...primary('a')]);
    ui.one('input').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true }));
    await ui.settle();
    expect(ui.actions).to.eql([]);
  });
});

describe('Button', () => {
  it('works with Enter and with Space', async () => {
    const ui = await draw([
      column('root', ['a', 'b']),
      ...button('a', 'A', event('a')),
      ...button('b', 'B', event('b')),
    ]);
    await ui.press('Tab', 'Enter', 'Tab', 'Space');
    expect(ui.actions.map(({ name }) => name)).to.eql(['a', 'b']);
  });

  it('takes focus while disabled, says why, and shows what the form lacks', async () => {
    const ui = await draw([
      column('root', ['b', 'f']),
      ...button('b', 'Go', event('go'), required('/v', 'Give a name')),
      field('f', 'Name', '/v', required('/v', 'Needed')),
    ]);
    expect(ui.texts('.message')).to.eql([]);
    await ui.press('Tab');
    expect(focused().ariaDisabled).to.equal('true');
    expect(ui.texts('.message')).to.eql(['Give a name']);
    await ui.press('Enter');
    expect(ui.texts('.message')).to.eql(['Give a name', 'Needed']);
    expect(ui.actions).to.eql([]);
  });

  it('is named by a lone icon', async () => {
    const ui = await draw([
      { id: 'root', component: 'Button', child: 'i', action: event('go') },
      { id: 'i', component: 'Icon', name: 'skipNext' },
    ]);
    expect(ui.one('[role=img]').ariaLabel).to.equal('skip next');
  });
});

describe('CheckBox', () => {
  it('toggles with Space and follows the agent', async () => {
    const ui = await draw(input('CheckBox'), { v: false });
    await ui.press('Tab', 'Space');
    expect(ui.model().v).to.equal(true);
    expect(ui.one('a2s-check-box').matches(':state(checked)')).to.equal(true);
    await ui.press('Tab');
    await ui.push(data('/v', false));
    expect(ui.one('input').checked).to.equal(false);
  });
});

describe('ChoicePicker', () => {
  const options = ['Red', 'Green', 'Grey'].map((label) => ({ label, value: label.toLowerCase() }));

  for (const displayStyle of ['checkbox', 'chips']) {
    it(`is one tab stop with arrow keys, as ${displayStyle}`, async () => {
      const ui = await draw(input('ChoicePicker', { options, displayStyle }), { v: ['red'] });
      await ui.press('Tab', 'ArrowDown', 'ArrowDown');
      expect(ui.model().v).to.eql(['grey']);
      await ui.press('Tab');
      expect(focused().textContent).to.equal('End');
    });
  }

  it('keeps picks that the filter hides', async () => {
    const ui = await draw(input('ChoicePicker', { options, variant: 'multipleSelection', filterable: true }), {
      v: ['red'],
    });
    await ui.press('Tab');
    await ui.type('GRE');
    expect(ui.texts('.choice')).to.eql(['Green', 'Grey']);
    await ui.press('Tab', 'Space', 'Tab', 'Space', 'Space');
    expect(ui.model().v).to.eql(['red', 'green']);
  });
});

describe('Slider', () => {
  const after = async (props, v, ...keys) => {
    const ui = await draw(input('Slider', props), { v });
    expect(ui.one('input').valueAsNumber).to.be.closeTo(v, 1e-9);
    await ui.press('Tab', ...keys);
    return ui.model().v;
  };

  it('shows its value as the language writes it', async () => {
    for (const lang of ['en', 'en-GB', 'en-DE', 'de', 'ar-EG']) {
      const ui = await draw(input('Slider', { min: -5, max: 5000 }), { v: 0 }, `lang="${lang}"`);
      for (const value of [0, 7, 0.25, 999.1234, 0.12346, 1000, -2]) {
        await ui.push(data('/v', value));
        expect(ui.texts('[part=value]')).to.eql([value.toLocaleString(lang, { maximumFractionDigits: 4 })]);
      }
    }
  });

  it('holds fractions', async () => {
    expect(await after({ max: 1 }, 0.3, 'ArrowRight')).to.equal(0.31);
    expect(await after({ max: 1 }, 0.333, 'ArrowRight')).to.equal(0.34);
    expect(await after({ max: 100 }, 30, 'ArrowLeft')).to.equal(29);
  });

  it('moves by its steps, and reaches both ends', async () => {
    expect(await after({ min: -0.3, max: 0.3, steps: 6 }, -0.1, 'ArrowRight')).to.equal(0);
    expect(await after({ max: 5, steps: 3 }, 0, 'End')).to.equal(5);
    expect(await after({ max: 1, steps: 7 }, 0, 'End')).to.equal(1);
    expect(await after({ max: 123.4 }, 0, 'End')).to.equal(123.4);
    expect(await after({ min: 200, max: 900 }, 500, 'Home')).to.equal(200);
  });
});

describe('DateTimeInput', () => {
  const both = { enableDate: true, enableTime: true };

  // WebKit goes on to the next part only at a slash.
  it('takes a date from the keyboard', async () => {
    const ui = await draw(input('DateTimeInput', { enableDate: true }));
    await ui.press('Tab');
    await ui.type('03/03/2027');
    expect(ui.model().v).to.equal('2027-03-03');
  });

  const form = (props) => [
    column('root', ['day', 'go']),
    { ...input('DateTimeInput', { enableDate: true, ...props })[0], id: 'day' },
    ...button('go', 'Go', event('go', { v: bind('/v') }), { variant: 'primary' }),
  ];

  for (const [typed, message] of [
    ['03/03/27', 'Enter all four digits of the year.'],
    ['03/03', 'This is incomplete, or does not exist.'],
    ['03/03/2020', 'The earliest is Jan 1, 2027.'],
  ]) {
    it(`sends nothing for ${typed}, and says why`, async () => {
      const ui = await draw(form({ min: '2027-01-01' }), { v: '' }, 'lang="en"');
      await ui.press('Tab');
      await ui.type(typed);
      expect(ui.texts('.message')).to.eql([]);
      expect(ui.model().v).not.to.match(/^00/);
      await ui.click(ui.one('a2s-button'));
      expect([ui.actions, ui.texts('.message')]).to.eql([[], [message]]);
    });
  }

  it('shows the whole date and time in a narrow box, in any font', async () => {
    for (const font of ['sans-serif', 'monospace', 'serif']) {
      const theme = `style="width:304px;--a2ui-font-size:18px;--a2ui-space:20px;--a2ui-font-family:${font}"`;
      const card = [
        { id: 'root', component: 'Card', child: 'it' },
        { ...input('DateTimeInput', both)[0], id: 'it' },
      ];
      const control = (await draw(card, { v: '2027-12-28T19:30:00' }, theme)).one('input');
      const given = control.offsetWidth;
      control.style.width = 'max-content';
      expect(control.offsetWidth, font).to.be.at.most(given);
    }
  });

  it('writes nothing but an empty string while a part is missing, and keeps the zone', async () => {
    const ui = await draw(input('DateTimeInput', both), { v: '2027-05-15T12:00:00Z' });
    await ui.press('Tab', 'Backspace');
    expect(ui.model().v).to.equal('');
    await ui.type('05');
    expect(ui.model().v).to.match(/[+-]\d\d:\d\d$/);
    expect(new Date(ui.model().v).toISOString()).to.equal('2027-05-15T12:00:00.000Z');
  });
});
