/** The words that begin a question which yes or no can't answer, in the widget's languages. Model-translated. */
const OPENERS = [
  'what|which|who|when|where|why|how|enter|provide|type|describe|tell',
  'was (ist|sind|soll|möchten)|welche[mnrs]?|wer|wann|wo|wohin|woher|warum|wie|geben sie|gib',
  'qué|cuál(es)?|quién|cuándo|dónde|por qué|cómo|cuánt[oa]s?|introduzca|indique',
  'quel(le)?s?|qui|quand|où|pourquoi|comment|combien|saisissez|indiquez',
  'o que|qual|quais|quem|quando|onde|como|quant[oa]s?|informe|digite',
  'ما|ماذا|متى|أين|لماذا|كيف|كم|أدخل',
];
const OPENS = new RegExp(`^\\P{L}*((please|bitte)\\P{L}+)?(${OPENERS.join('|')})(?!\\p{L})`, 'iu');

/** Japanese and Chinese have the question word anywhere. */
const ASKS = /何|どこ|いつ|どれ|どちら|いくつ|入力して|什么|哪|多少|请输入/;

/**
 * With no schema, only its wording tells an open question from one of yes or no. In doubt it is the second: words in a
 * field, even "no", would pass for approval.
 */
export const isOpenQuestion = (message: string): boolean => OPENS.test(message) || ASKS.test(message);
