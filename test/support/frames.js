/**
 * Waits until layout, scrolling and observers have followed a change. It runs in the page. Intersection observers hear
 * of a frame in a task, which a busy browser may put off for several frames, so each round waits for one of its own.
 */
export async function frames() {
  for (let round = 0; round < 4; round++) {
    const observer = await new Promise((resolve) => {
      new IntersectionObserver((_, self) => resolve(self)).observe(document.documentElement);
    });
    observer.disconnect();
  }
}
