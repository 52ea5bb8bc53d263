import { memoize, type FunctionContext } from '../../../src/catalog-api.js';

const slot = memoize((): { formatter?: unknown } => ({}));

/** An Intl object for the caller's locale. Building one costs as much as hundreds of uses, so they are kept. */
export function intl<T, Options>(
  Formatter: new (locale: string, options: Options) => T,
  options: Options,
  context: FunctionContext,
): T {
  const kept = slot(Formatter.name + context.locale + JSON.stringify(options));
  if (!kept.formatter) {
    context.spend(1000);
    kept.formatter = new Formatter(context.locale, options);
  }
  return kept.formatter as T;
}
