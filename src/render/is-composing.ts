/** Safari ends a composition before the key that ended it, which then has only this code to show for it. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
