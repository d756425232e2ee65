// Every control of every demo, used through its widget.

import { demoIds, difference, expect, expectColor, frame, test, visit } from "./support.js";

/** Controls that change nothing, and rightly, until another has been used. */
const FIRST = {
  spin: { "Translate, then rotate": "Slide" },
  "textured-cube": {
    "Cull back faces": "Depth test",
    "Depth test": "Cull back faces",
    "Back face wound outward": "Depth test",
  },
  blending: { "Depth writes": "Near first" },
  "directional-light": { "Normal matrix": "Scale y" },
};

const widgets = (page) => page.locator("#controls").locator("input, select, .segments button[aria-pressed=false]");
const nameOf = (node) => node.ariaLabel ?? (node.labels[0] ?? node).textContent;

async function use(page, name) {
  const index = (await Promise.all((await widgets(page).all()).map((each) => each.evaluate(nameOf)))).indexOf(name);
  const widget = widgets(page).nth(index);
  const { type, min, max, value, step, length, selectedIndex } = await widget.evaluate(
    ({ type, min, max, value, step, length, selectedIndex }) => ({
      type,
      min,
      max,
      value,
      step,
      length,
      selectedIndex,
    }),
  );
  const farEnd =
    value - min > max - value ? min : `${+(+min + step * Math.floor((max - min) / step + 1e-6)).toFixed(6)}`;
  if (type === "range") await widget.fill(farEnd);
  else if (type === "color") await widget.fill("#20e060");
  else if (type === "select-one") await widget.selectOption({ index: (selectedIndex + 1) % length });
  else await widget.click();
}

test.use({ viewport: { width: 660, height: 300 } });

for (const id of demoIds) {
  test(`${id} has a lesson, and each of its controls changes the picture`, async ({ page }) => {
    await visit(page, `demo=${id}&t=1.3&embed=controls`);
    await expect(page.locator("#controls")).toBeVisible();
    const { lesson, controls } = await page.evaluate(() => glassbox.scene());
    expect(lesson).toContain("## Try this");
    await expect(page.locator("#controls > *")).toHaveCount(
      controls.filter(({ when }) => !when).length +
        (await page.evaluate(
          (all) => glassbox.summary().controls.filter(({ index }) => all[index].when).length,
          controls,
        )),
    );

    for (const name of await Promise.all((await widgets(page).all()).map((each) => each.evaluate(nameOf)))) {
      await page.evaluate((id) => glassbox.load(id), id);
      if (FIRST[id]?.[name]) await use(page, FIRST[id][name]);
      if (name === "Nearest" && id === "image") continue;
      const before = await frame(page);
      await use(page, name);
      expect(difference(before, await frame(page), 2), name).toBeGreaterThan(0.0002);
      expect(await page.evaluate(() => glassbox.faults()), name).toEqual([]);
    }
  });
}

test("the image's filters act when it is shrunk and when it is enlarged", async ({ page }) => {
  await visit(page, "demo=image&embed=controls");
  for (const name of ["Filter when shrunk", "Filter when enlarged"]) {
    const before = await frame(page);
    await page.getByRole("group", { name }).getByRole("button", { name: "Nearest" }).click();
    expect(difference(before, await frame(page), 2), name).toBeGreaterThan(0.01);
    await page.mouse.move(100, 100);
    await page.mouse.wheel(0, -3000);
    await page.waitForTimeout(100);
  }
});

test("a control edits the scene, and follows the scene when it is edited", async ({ page }) => {
  await visit(page, "demo=triangle&embed=controls");
  await page.getByLabel("Colour").fill("#3366cc");
  expectColor((await frame(page)).atFraction(0.5, 0.5), [0x33, 0x66, 0xcc], 0);
  await page.evaluate(() =>
    glassbox.edit([{ op: "replace", path: "/passes/0/draws/0/uniforms/color", value: [1, 0, 1] }]),
  );
  await expect(page.getByLabel("Colour")).toHaveValue("#ff00ff");
});

test("a slider keeps the focus through the edits that it makes", async ({ page }) => {
  await visit(page, "demo=cube-faces&embed=controls");
  await page.getByLabel("Faces shown").focus();
  for (const faces of [5, 4, 3]) {
    await page.keyboard.press("ArrowLeft");
    expect(await page.evaluate(() => glassbox.stats().triangles)).toBe(2 * faces);
  }
});

test("the byte diagram is drawn from the real layout", async ({ page }) => {
  await visit(page, "demo=triangle-colors&embed=controls");
  const secondColour = page.locator(".bytes .vertex").nth(1).locator(".field").nth(1).locator("span");
  await expect(secondColour).toHaveText(["0", "1", "0"]);
  await page.getByLabel("Colour's offset").fill("4");
  await expect(secondColour).toHaveText(["−0.5", "0", "0"]);
});

test("a light's handle is dragged, and moved by the arrow keys", async ({ page }) => {
  await visit(page, "demo=directional-light&t=0&embed=controls");
  const handle = page.getByRole("button", { name: /^Light:/ });
  const light = () => page.evaluate(async () => (await glassbox.scene()).passes[0].draws[0].uniforms.light);
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(240, 150, { steps: 3 });
  await page.mouse.up();
  const { x, y, width, height } = await handle.boundingBox();
  expect(Math.hypot(x + width / 2 - 240, y + height / 2 - 150)).toBeLessThan(2);
  const dragged = await light();
  expect(dragged[0]).toBeLessThan(-0.5);
  await page.keyboard.press("ArrowUp");
  expect((await light())[1]).toBeLessThan(dragged[1]);
});
