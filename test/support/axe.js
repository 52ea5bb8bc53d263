import axe from 'axe-core';

/** The page's WCAG 2.2 A and AA violations, one line each. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() =>
    window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], resultTypes: ['violations'] }),
  );
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target.flat().join(' ')}: ${node.failureSummary}`),
  );
}
