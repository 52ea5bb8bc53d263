/** One reply of each shape that a model writes. `n` scales its length. */

const CITIES = ['Lisbon', 'Oslo', 'Kraków', 'Ghent', 'Turin', 'Tartu', 'Bilbao'];

const times = <T>(count: number, make: (index: number, city: string) => T) =>
  Array.from({ length: count }, (_, index) => make(index, CITIES[index % CITIES.length]));

const block = (...lines: string[]) => `Here you are.\n<a2ui>\nsurface("reply")\n${lines.join('\n')}\n</a2ui>`;

const offer = (index: number, city: string) =>
  `Card(Column([Text("### ${city}"), Text("Three nights from ${199 + 40 * index} euros, with breakfast."), Button(Text("Book ${city}"), "primary", Event("book", {offer: ${index}}))]))`;

const FORM = [
  'root = Card(Column([title, intro, name, email, date, guests, terms, send]))',
  'title = Text("## Book a table")',
  'intro = Text("We hold a table for fifteen minutes.", "caption")',
  'name = TextField("Name", $/form/name, checks=[?required("Give your name")])',
  'email = TextField("Email", $/form/email, checks=[?email("Check the address")])',
  'date = DateTimeInput($/form/date, true, true, label="When")',
  'guests = ChoicePicker("Guests", options=[{label: "Two", value: "2"}, {label: "Four", value: "4"}], value=$/form/guests)',
  'terms = CheckBox("I accept the terms", $/form/terms)',
  'send = Button(Text("Book"), "primary", Event("book", {form: $/form}), checks=[?email($/form/email, "Give your email")])',
  '$/form = {name: "", email: "", date: "", guests: ["2"], terms: false}',
];

export const REPLIES: Record<string, (n?: number) => string> = {
  flat: (n = 1) =>
    block(
      `root = Column([title, ${times(4 * n, (index) => `offer${index}`).join(', ')}])`,
      'title = Text("## City breaks")',
      ...times(4 * n, (index, city) => `offer${index} = ${offer(index, city)}`),
    ),
  'flat form': () => block(...FORM),
  nested: (n = 1) => block(`root = Column([\n  Text("## City breaks"),\n  ${times(4 * n, offer).join(',\n  ')}\n])`),
  'root last': (n = 1) =>
    block(
      'title = Text("## City breaks")',
      ...times(4 * n, (index, city) => `offer${index} = ${offer(index, city)}`),
      `root = Column([title, ${times(4 * n, (index) => `offer${index}`).join(', ')}])`,
    ),
  'long data': (n = 1) =>
    block(
      'root = Table("Orders", [{key: "id", label: "Order"}, {key: "city", label: "City"}, {key: "total", label: "Total", format: "currency", currency: "EUR"}], $/orders, action=Event("open", {id: $id}))',
      `$/orders = [\n${times(30 * n, (index, city) => `  {id: "A-${1000 + index}", city: "${city}", total: ${1250.5 + 37 * index}}`).join(',\n')}\n]`,
    ),
  'long text': (n = 1) =>
    block(
      `root = Card(Text("## A week by rail\\n\\n${times(12 * n, (index, city) => `On day ${index + 1} you reach **${city}**, where a day ticket costs 1 250 cents and the old town is a short walk away.`).join(' ')}"))`,
    ),
};
