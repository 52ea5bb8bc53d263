/** Whether `text` starts with `earlier`. On long texts this is many times faster than V8's `startsWith`. */
export const continues = (text: string, earlier: string): boolean => text.slice(0, earlier.length) === earlier;
