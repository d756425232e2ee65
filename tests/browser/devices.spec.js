// A desktop GPU forgives what a phone's does not, so every demo is checked against fixed limits.

import { demoIds, expect, test, visit } from "./support.js";

const LIMITS = {
  attributes: 16,
  varyings: 8,
  vertexUniforms: 128,
  fragmentUniforms: 64,
  vertexSamplers: 4,
  samplers: 8,
};

/** Counts a whole vector for each scalar, which is never less than a driver's packing takes. */
function vectors(source, storage, only = /./) {
  const text = source.replace(/\/\/.*/g, "");
  const constant = (name) => Number(new RegExp(`\\b${name}\\b\\s*=?\\s*(\\d+)`).exec(text)?.[1]);
  const count = (declarations) => {
    let total = 0;
    for (const [, type, names] of declarations) {
      const members = new RegExp(`struct ${type}\\s*{([^}]*)}`).exec(text)?.[1];
      const each = members
        ? count(members.matchAll(/(?:\w+p\s+)?(\w+)\s+([^;]+);/g))
        : Number(/^mat(\d)/.exec(type)?.[1] ?? 1);
      for (const name of only.test(type) ? names.split(",") : []) {
        const length = /\[(\w+)\]/.exec(name)?.[1] ?? "1";
        total += each * (Number(length) || constant(length));
      }
    }
    return total;
  };
  return count(text.matchAll(new RegExp(`\\b${storage}\\s+(?:(?:low|medium|high)p\\s+)?(\\w+)\\s+([^;]+);`, "g")));
}

test.use({ viewport: { width: 400, height: 200 } });

test("vectors are counted through structs, arrays and matrices", () => {
  const source = "const int N = 3; struct L { highp vec3 a; mat2 b; }; uniform L l[N]; uniform lowp mat4 m, n[2];";
  expect(vectors(source, "uniform")).toBe(3 * 3 + 4 + 8);
});

test("every demo stays within a phone's limits, and declares its extensions", async ({ page }) => {
  await visit(page, "embed&t=0");
  for (const id of demoIds) {
    const scene = await page.evaluate((id) => glassbox.load(id).then(() => glassbox.scene()), id);
    const needed = new Set(
      scene.passes.some(({ draws }) => draws.some((draw) => draw.instanced)) ? ["ANGLE_instanced_arrays"] : [],
    );
    for (const [name, { vertex, fragment }] of Object.entries(scene.programs)) {
      const used = {
        attributes: vectors(vertex, "attribute"),
        varyings: vectors(vertex, "varying"),
        vertexUniforms: vectors(vertex, "uniform"),
        fragmentUniforms: vectors(fragment, "uniform"),
        vertexSamplers: vectors(vertex, "uniform", /sampler/),
        samplers: vectors(fragment, "uniform", /sampler/),
      };
      for (const [what, limit] of Object.entries(LIMITS))
        expect(used[what], `${id} ${name} ${what}`).toBeLessThanOrEqual(limit);
      for (const [, extension] of fragment.matchAll(/#extension GL_(\w+)/g)) needed.add(extension);
    }
    expect(scene.extensions ?? [], id).toEqual([...needed]);
  }
});

test("with no extension at all, each demo draws or says which it needs", async ({ page }) => {
  await page.addInitScript(() => {
    Object.assign(WebGLRenderingContext.prototype, { getExtension: () => null, getSupportedExtensions: () => [] });
  });
  await visit(page, "embed&t=0");
  for (const id of demoIds) {
    const { extensions } = await page.evaluate((id) => glassbox.load(id).then(() => glassbox.scene()), id);
    const { drawCalls } = await page.evaluate(() => glassbox.stats());
    const message = `This needs the WebGL extension "${extensions?.[0]}", which this browser or GPU lacks.`;
    await expect(page.locator("#faults li"), id).toHaveText(extensions ? [message] : []);
    expect(drawCalls > 0, id).toBe(!extensions);
  }
});
