/** A Lit element that draws in the page, where the site's style sheet reaches it. */
export class LightElement extends A2UI.lit.LitElement {
  createRenderRoot() {
    return this;
  }
}
