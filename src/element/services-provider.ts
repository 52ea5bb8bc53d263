import { ContextProvider } from '@lit/context';
import { servicesContext, type Services } from '../render/services.js';
import type { Trace } from '../state/events.js';
import { createServices } from './page-services.js';
import type { Shell } from './shell.js';
import { listed, transportOptions } from './transport-options.js';

/** Offers an element's services to its components, and replaces them when a setting that they depend on changes. */
export class ServicesProvider {
  #shell: Shell;
  #trace: (policy: Trace['policy']) => void;
  #provider: ContextProvider<typeof servicesContext>;
  #policy?: string;

  constructor(shell: Shell, trace: (policy: Trace['policy']) => void) {
    this.#shell = shell;
    this.#trace = trace;
    this.#provider = new ContextProvider(shell.element, { context: servicesContext });
    this.update();
  }

  get value(): Services {
    return this.#provider.value;
  }

  /** Returns whether the words have changed. */
  update(): boolean {
    const { element, language, parts, announce } = this.#shell;
    const { locale, words } = language;
    const origins = `${location.origin} ${transportOptions(element)?.url ?? ''} ${element.allowedOrigins ?? ''}`;
    const reworded = words !== this.#provider.value?.words;
    const policy = JSON.stringify([origins, element.sandbox, element.appOrigins, element.uploadUrl, !element.upload]);
    if (!reworded && policy === this.#policy) return false;
    this.#policy = policy;
    const sandbox = element.sandbox ? { url: element.sandbox, origins: listed(element.appOrigins) ?? [] } : undefined;
    const settings = { locale, words, need: parts.need, announce, trusted: listed(origins)!, trace: this.#trace };
    this.#provider.setValue(createServices(element, { ...settings, sandbox }));
    return reworded;
  }
}
