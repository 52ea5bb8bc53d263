export function StarRating({ value, onChange }: { value: number; onChange(value: number): void }) {
  return [1, 2, 3, 4, 5].map((stars) => (
    <button
      key={stars}
      part="star"
      aria-label={`${stars} of 5`}
      aria-pressed={stars === value}
      onClick={() => onChange(stars)}
    >
      {stars <= value ? '★' : '☆'}
    </button>
  ));
}
