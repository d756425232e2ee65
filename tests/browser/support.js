import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";

export { expect };

export const demoIds = Object.values(JSON.parse(readFileSync("www/demos/course.json", "utf8"))).flat();

/** Every test fails on an uncaught error, a console error or a GL error. */
export const test = base.extend({
  complaints: [
    async ({ page }, use) => {
      const complaints = [];
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("console", (message) => {
        if (message.type() === "error" || /INVALID_/.test(message.text())) complaints.push(message.text());
      });
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});

export async function visit(page, query = "") {
  await page.goto(`./?${query}`);
  await page.waitForFunction(() => window.glassbox);
}

/** The frame as shown, without overlays. Positions are drawing-buffer pixels from the top left. */
export async function frame(page) {
  const uri = await page.evaluate(async () => {
    const reader = new FileReader();
    reader.readAsDataURL(await glassbox.snapshot("image/png"));
    return new Promise((resolve) => reader.addEventListener("load", () => resolve(reader.result)));
  });
  return picture(Buffer.from(uri.split(",")[1], "base64"));
}

/** What is on the screen where the canvas is, overlays included. */
export async function screen(page) {
  return picture(await page.locator("canvas").screenshot());
}

export function picture(file) {
  const { width, height, data } = PNG.sync.read(file);
  const at = (x, y) => [...data.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3)];
  return { width, height, data, at, atFraction: (x, y) => at(x * width, y * height) };
}

/** The fraction of pixels that differ visibly. */
export function difference(a, b, tolerance = 8) {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  let different = 0;
  for (let start = 0; start < a.data.length; start += 4) {
    different += [0, 1, 2].some((channel) => Math.abs(a.data[start + channel] - b.data[start + channel]) > tolerance);
  }
  return different / (a.width * a.height);
}

export function expectColor(actual, wanted, tolerance = 2) {
  const isNear = wanted.every((channel, index) => Math.abs(channel - actual[index]) <= tolerance);
  expect(isNear, `${actual} should be within ${tolerance} of ${wanted.map(Math.round)}`).toBe(true);
}
