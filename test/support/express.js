export const block = (...lines) => `<a2ui>\n${lines.join('\n')}\n</a2ui>`;

/** A reply that uses most of the notation. */
export const FORM = `One moment 🙂
\`\`\`xml
<a2ui>
surface("form", sendDataModel=true) // a comment with " and (
$/user = {name: "Ada", "@id": 7, tags: ["a",], age: -1.5}; $/items = [{n: 1}]
root = Column([
  Text("""Two "quoted"
lines </a2ui>"""), name, /* ) */ pick, 名前,
  Tabs([{title: "One", child: List(_template($/items, Text(formatNumber($n, 2))))}]),
])
name = TextField("Name\\t\\"x\\" \\u00e9", $/user/name, variant="obscured", placeholder="Ada",
  [?required, ?length(_, 8, "Too long"), ?regex(r"^\\w+$", "Letters only")])
pick = ChoicePicker(options=options, value=$/user/tags, accessibility={label: "Tags"})
options =
  [{label: "A", value: "a"}]
名前 = Row([Button(Text("Go", "h2"), _, go, ?email($/user/name, "No")), Button(Icon("home"), null, openUrl("https://example.com"))])
go = Event("go", {user: $/user, fixed: {"@type": 1}}, "Went")
</a2ui>
\`\`\`
Done, with \`<a2ui>\` and 1 < 2.`;
