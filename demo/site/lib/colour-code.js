const { html } = A2UI.lit;

/** Strings, then the names in our HTML and CSS. It is only for the demo's own short samples. */
const TOKEN = /("(?:\\.|[^"\\\n])*"|<\/?[\w-]+|--[\w-]+|::part\([^)]*\))/;

export const colourCode = (code) =>
  code
    .split(TOKEN)
    .map((piece, index) =>
      index % 2 ? html`<span class=${piece[0] === '"' ? 'string' : 'name'}>${piece}</span>` : piece,
    );
