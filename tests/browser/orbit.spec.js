// Mouse, touch and keyboard on the canvas. A scene that paints its own eye position shows where the camera is.

import { difference, expect, frame, test, visit } from "./support.js";

const EYE_AS_COLOUR = {
  version: 1,
  programs: {
    main: {
      vertex: "attribute vec4 position; void main() { gl_Position = position; }",
      fragment: "precision highp float; uniform vec3 eye; void main() { gl_FragColor = vec4(eye / 12.75 + 0.5, 1); }",
    },
  },
  meshes: { all: { buffers: [[-1, -1, 3, -1, -1, 3]], attributes: { position: { size: 2 } } } },
  passes: [{ draws: [{ program: "main", mesh: "all", backdrop: true, uniforms: { eye: { builtin: "eye" } } }] }],
};

async function eye(page) {
  const [x, y, z] = (await frame(page)).at(0, 0).map((byte) => (byte - 127.5) / 20);
  return { x, y, z };
}

async function drag(page, [fromX, fromY], [toX, toY], options) {
  await page.mouse.move(fromX, fromY);
  await page.mouse.down(options);
  await page.mouse.move(toX, toY, { steps: 4 });
  await page.mouse.up(options);
}

test.use({ viewport: { width: 400, height: 400 }, reducedMotion: "reduce", hasTouch: true });

test.beforeEach(async ({ page }) => {
  await visit(page, "embed");
  await page.evaluate((scene) => glassbox.load(scene), EYE_AS_COLOUR);
});

test("a drag across half the canvas is a quarter turn, and is no part of the scene", async ({ page }) => {
  await drag(page, [100, 200], [300, 200]);
  expect((await eye(page)).x).toBeCloseTo(-3, 0.9);
  expect(await page.evaluate(() => glassbox.scene())).toEqual(EYE_AS_COLOUR);
  await page.evaluate((scene) => glassbox.load(scene), EYE_AS_COLOUR);
  expect((await eye(page)).z).toBeCloseTo(3, 0.9);
});

test("the drag goes on outside the canvas, and ends there", async ({ page }) => {
  await page.locator("canvas").evaluate((canvas) => Object.assign(canvas.style, { width: "100px", height: "100px" }));
  await drag(page, [50, 50], [200, 50]);
  await page.mouse.move(20, 20);
  expect((await eye(page)).x).toBeCloseTo(3, 0.9);
});

test("a fling coasts on, then stops", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.locator("canvas").evaluate((canvas) => {
    const send = (type, clientX) => canvas.dispatchEvent(new PointerEvent(type, { clientX, buttons: 1 }));
    send("pointerdown", 0);
    for (const x of [5, 10, 15]) send("pointermove", x);
    send("pointerup", 15);
  });
  // The drag alone moves the eye 0.35.
  await expect.poll(async () => (await eye(page)).x).toBeLessThan(-0.8);
  await page.waitForTimeout(1000);
  const rested = await eye(page);
  await page.waitForTimeout(200);
  expect(await eye(page)).toEqual(rested);
});

test("the wheel zooms, and the right button pans", async ({ page }) => {
  await page.mouse.move(200, 200);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await eye(page)).z).toBeLessThan(2.5);
  const { z } = await eye(page);
  await drag(page, [200, 200], [300, 200], { button: "right" });
  expect((await eye(page)).x).toBeLessThan(-0.3);
  expect((await eye(page)).z).toBe(z);
});

test("one finger orbits and two pinch", async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  const touch = async (...moments) => {
    for (const [index, places] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : places.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((x, id) => ({ x, y: 200, id })) });
    }
  };
  await touch([150, 250], [125, 275], [100, 300]);
  await expect.poll(async () => (await eye(page)).z).toBeCloseTo(1.5, 0.9);
  await touch([300], [200], [100]);
  await expect.poll(async () => (await eye(page)).x).toBeCloseTo(1.5, 0.6);
});

test("the keyboard orbits, zooms, pans and resets", async ({ page }) => {
  const opening = await eye(page);
  await page.locator("canvas").focus();
  for (const [key, axis, sign] of [
    ["ArrowRight", "x", -1],
    ["ArrowDown", "y", 1],
    ["+", "z", -1],
    ["-", "z", 1],
    ["Shift+ArrowLeft", "x", 1],
  ]) {
    await page.keyboard.press(key);
    expect(Math.sign((await eye(page))[axis] - opening[axis]), key).toBe(sign);
    await page.keyboard.press("0");
    expect(await eye(page)).toEqual(opening);
  }
});

test("Reset view and a camera preset each undo an orbit", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await visit(page, "demo=camera");
  const opening = await frame(page);
  for (const name of ["Reset view", "Above"]) {
    await drag(page, [200, 300], [300, 350]);
    expect(difference(opening, await frame(page))).toBeGreaterThan(0.05);
    await page.getByRole("button", { name }).click();
    expect(difference(opening, await frame(page))).toBe(0);
  }
});
