import { demoIds, expect, test, visit } from "./support.js";

test.use({ viewport: { width: 240, height: 180 } });

for (const id of demoIds) {
  test(`${id} matches its reference picture`, async ({ page }) => {
    await visit(page, `demo=${id}&embed&t=1`);
    expect(await page.screenshot()).toMatchSnapshot(`${id}.png`, { threshold: 0.04, maxDiffPixelRatio: 0.01 });
  });
}
