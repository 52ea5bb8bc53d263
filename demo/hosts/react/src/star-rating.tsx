export function StarRating({ value = 0 }: { value?: number }) {
  const write = (from: Element, value: number) =>
    from.dispatchEvent(new CustomEvent('a2ui-write', { detail: { property: 'value', value } }));

  return [1, 2, 3, 4, 5].map((stars) => (
    <button
      key={stars}
      part="star"
      aria-label={`${stars} of 5`}
      aria-pressed={stars === value}
      onClick={(event) => write(event.currentTarget, stars)}
    >
      {stars <= value ? '★' : '☆'}
    </button>
  ));
}
