// The viewer API, what it costs in GL calls, and how it fails.

import {
  callsDuring,
  demoIds,
  difference,
  expect,
  expectColor,
  expectQuarters,
  frame,
  quartersFile,
  test,
  visit,
  watchGl,
} from "./support.js";

const COLOR = "/passes/0/draws/0/uniforms/color";
const COSTLY = /^(create|get|is|read|check|finish|compile|link|tex|bufferData)/;

test.use({ viewport: { width: 800, height: 500 } });
test.beforeEach(({ page }) => watchGl(page));

test("a scene comes back exactly as it was loaded", async ({ page }) => {
  await visit(page, "demo=triangle");
  const [loaded, returned] = await page.evaluate(async () => {
    const scene = await glassbox.scene();
    scene.meshes.triangle.buffers[0] = Array.from({ length: 60 }, (_, index) => index / 7);
    scene.values = JSON.parse('{ "z": 1e-7, "__proto__": [true, 0.1], "a": 2 }');
    await glassbox.load(scene);
    return [JSON.stringify(scene), JSON.stringify(await glassbox.scene())];
  });
  expect(returned).toBe(loaded);
  await expect(page.locator("#demo")).toHaveValue("");
});

test("a malformed scene or edit is refused whole, and the picture stays", async ({ page }) => {
  await visit(page, "demo=triangle");
  const before = await page.evaluate(() => glassbox.scene());
  const messages = await page.evaluate(async (path) => {
    const scene = await glassbox.scene();
    const endless = { version: 1 };
    endless.camera = endless;
    const refusals = [];
    for (const attempt of [
      () => glassbox.load({ ...scene, camra: {} }),
      () => glassbox.load({ ...scene, camera: { eye: [0, Number.NaN, 0] } }),
      () => glassbox.load(endless),
      () => glassbox.load(undefined),
      () =>
        glassbox.edit([
          { op: "replace", path, value: [0, 1, 0] },
          { op: "add", path: "/meshes/triangle/indices", value: [0.5] },
        ]),
    ]) {
      await attempt().catch((error) => refusals.push(error.message));
    }
    return refusals;
  }, COLOR);
  const wanted = [
    /^At \/camra: unknown key/,
    /^At \/camera\/eye\/1: .*NaN/,
    /nesting/,
    /expected JSON/,
    /indices\/0: expected a whole/,
  ];
  expect(messages).toEqual(wanted.map((pattern) => expect.stringMatching(pattern)));
  expect(await page.evaluate(() => glassbox.scene())).toEqual(before);
  expectColor((await frame(page)).atFraction(0.5, 0.5), [128, 0, 0], 0);
});

test("edits apply in order, each reported, even behind a load that still waits", async ({ page }) => {
  await visit(page);
  const kinds = await page.evaluate(async (path) => {
    const kinds = [];
    const stop = glassbox.on("change", ({ kind }) => kinds.push(kind));
    const set = (index, value) => glassbox.edit([{ op: "replace", path: `${path}/${index}`, value }]);
    await Promise.all([glassbox.load("triangle"), set(0, 0.2), set(1, 1), set(0, 0)]);
    stop();
    await set(2, 1);
    return kinds;
  }, COLOR);
  expect(kinds).toEqual(["load", "edit", "edit", "edit"]);
  expectColor((await frame(page)).atFraction(0.5, 0.5), [0, 255, 255], 0);
});

test("a failed shader, a bad index and a damaged image load, and are reported as text", async ({ page }) => {
  await visit(page, "demo=textured-rectangle");
  const edit = (path, value) => page.evaluate((patch) => glassbox.edit(patch), [{ op: "add", path, value }]);
  await edit("/textures/picture/src", "data:image/png;base64,AAAA");
  await expect(page.locator("#faults")).toContainText('Texture "picture": it is not a');
  expect(await callsDuring(page, () => edit("/meshes/rectangle/indices", [2, 3, 4]))).not.toContain("drawElements");
  await expect(page.locator("#faults")).toContainText("index 4 at position 2 is past the last vertex, 3");
  await edit("/programs/main/fragment", "\n\nvoid main() { <img src=x> }");
  await expect(page.locator("#faults")).toContainText("fragment shader, line 3");
  await expect(page.locator("#faults code").first()).toHaveText("void main() { <img src=x> }");
  await edit("/lesson", "<img src=x> **<b>bold</b>** ![a](b)");
  await expect(page.locator("#lead")).toHaveText("<img src=x> <b>bold</b> ![a](b)");
});

test("a steady frame creates nothing and asks GL nothing, in any demo", async ({ page }) => {
  await page.setViewportSize({ width: 120, height: 90 });
  await visit(page, "embed&t=0");
  for (const id of demoIds) {
    await page.evaluate((id) => glassbox.load(id), id);
    const calls = await callsDuring(page, () => page.evaluate(() => glassbox.render(1)));
    const refills = id === "instancing" ? ["bufferData"] : [];
    expect(
      calls.filter((name) => COSTLY.test(name)),
      id,
    ).toEqual(refills);
    expect(calls).toContain("clear");
  }
});

test("an edit uploads and compiles only what it changed", async ({ page }) => {
  await visit(page, "demo=textured-rectangle");
  const uploads = async (path, value) => {
    const calls = await callsDuring(page, () =>
      page.evaluate((patch) => glassbox.edit(patch), [{ op: "add", path, value }]),
    );
    return calls.filter((name) => ["linkProgram", "texImage2D", "bufferData"].includes(name));
  };
  const { fragment } = (await page.evaluate(() => glassbox.scene())).programs.main;
  expect(await uploads("/camera/eye", [1, 1, 3])).toEqual([]);
  expect(await uploads("/textures/picture/magFilter", "nearest")).toEqual([]);
  expect(await uploads("/meshes/rectangle/buffers/1/0", 0.5)).toEqual(["bufferData"]);
  expect(await uploads("/programs/main/fragment", "broken")).toEqual(["linkProgram"]);
  expect(await uploads("/programs/main/fragment", fragment)).toEqual(["linkProgram"]);
});

test("nothing is drawn while nothing changes", async ({ page }) => {
  const expectIdle = async () => {
    await page.waitForTimeout(300);
    expect(await callsDuring(page, () => page.waitForTimeout(300))).toEqual([]);
  };
  for (const query of ["demo=triangle", "demo=pyramid&t=1"]) {
    await visit(page, query);
    await expect(page.locator("#controls")).toBeVisible();
    await expectIdle();
  }
  await page.evaluate(() => glassbox.play());
  await page.locator("canvas").evaluate((canvas) => Object.assign(canvas.style, { position: "fixed", top: "200vh" }));
  await expectIdle();
  await page.locator("canvas").evaluate((canvas) => Object.assign(canvas.style, { position: "", top: "" }));
  await expect.poll(() => page.evaluate(() => calls.drawElements)).toBeGreaterThan(1);
});

test("a thousand switches leak nothing", async ({ page }) => {
  test.slow();
  await page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...args) => {
      const made = await instantiateStreaming(...args);
      window.memory = Object.values(made.instance.exports).find((value) => value instanceof WebAssembly.Memory);
      return made;
    };
  });
  await page.setViewportSize({ width: 64, height: 64 });
  await visit(page, "embed&t=0");
  const cycle = (ids, rounds) =>
    page.evaluate(
      async ([ids, rounds]) => {
        for (let round = 0; round < rounds; round++) for (const id of ids) await glassbox.load(id);
        return { objects: alive.size, bytes: memory.buffer.byteLength };
      },
      [ids, rounds],
    );
  const light = ["triangle-colors", "hexagon", "pyramid", "cube-faces", "spin"];
  await cycle(demoIds, 1);
  const warm = await cycle(light, 2);
  expect(await cycle(light, 200)).toEqual(warm);
  await expect(page).toHaveURL(/demo=spin/);
});

test("switching faster than demos load ends on the last one chosen", async ({ page }) => {
  await page.route(/image-.*\.json/, (route) => setTimeout(() => route.continue().catch(() => {}), 300));
  await visit(page);
  const outcomes = await page.evaluate(async (ids) => {
    const loads = [];
    for (const id of [...ids, "image", "hexagon"]) {
      loads.push(
        glassbox.load(id).then(
          () => "drawn",
          (error) => error.name,
        ),
      );
      if (id === "image") await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return Promise.all(loads);
  }, demoIds);
  expect(outcomes).toEqual([...outcomes.slice(1).map(() => "AbortError"), "drawn"]);
  await page.waitForTimeout(500);
  await expect(page.locator("#demo")).toHaveValue("hexagon");
  expect(await page.evaluate(() => glassbox.stats())).toEqual({ drawCalls: 1, triangles: 4 });
});

test("a lost context comes back with the same scene, texture and view, and with edits made meanwhile", async ({
  page,
}) => {
  await visit(page, "demo=textured-rectangle");
  await page.locator("#file").setInputFiles(quartersFile(64, 64));
  await page.locator("canvas").press("ArrowRight");
  const background = (value) =>
    page.evaluate((patch) => glassbox.edit(patch), [{ op: "add", path: "/passes/0/clear", value }]);
  await background([1, 1, 0, 1]);
  const before = await frame(page);
  expectQuarters(before);
  await background([0, 0, 0, 1]);

  const loser = await page
    .locator("canvas")
    .evaluateHandle((canvas) => canvas.getContext("webgl").getExtension("WEBGL_lose_context"));
  await loser.evaluate((extension) => extension.loseContext());
  await expect(page.getByText("taken WebGL away")).toBeVisible();
  await background([1, 1, 0, 1]);
  await expect(frame(page)).rejects.toThrow("taken WebGL away");
  await loser.evaluate((extension) => extension.restoreContext());
  await expect(page.getByText("taken WebGL away")).toBeHidden();
  expect(difference(before, await frame(page))).toBe(0);
  await expect(page.locator("#faults")).toBeHidden();
});

test("dispose frees the GL objects, the context and the worker", async ({ page }) => {
  await visit(page, "demo=image&embed");
  const ended = page.workers()[0].waitForEvent("close");
  const after = await page.evaluate(async () => {
    const waiting = glassbox.load("triangle").catch((error) => error.name);
    glassbox.dispose();
    glassbox.dispose();
    const isLost = document.querySelector("canvas").getContext("webgl").isContextLost();
    return [alive.size, isLost, await waiting, await glassbox.scene().catch((error) => error.message)];
  });
  expect(after).toEqual([0, true, "AbortError", "This viewer has been disposed of."]);
  await ended;
});

test("a scene is read at the call, and a malformed one cancels nothing", async ({ page }) => {
  await visit(page, "demo=triangle");
  await page.evaluate(async () => {
    const scene = await glassbox.scene();
    const { uniforms } = scene.passes[0].draws[0];
    uniforms.color = [0, 1, 0];
    const loading = glassbox.load(scene);
    uniforms.color = [0, 0, 1];
    await Promise.allSettled([glassbox.load({}), glassbox.load("teapot")]);
    await loading;
  });
  expectColor((await frame(page)).atFraction(0.5, 0.5), [0, 255, 0], 0);
});

test("a control moved while the next demo loads does not edit that demo", async ({ page }) => {
  const request = page.waitForRequest(/hexagon-.*\.json/);
  const routes = [];
  await page.route(/hexagon-.*\.json/, (route) => routes.push(route));
  await visit(page, "demo=pentagon-indexed");
  await page.getByRole("button", { name: "Next demo" }).click();
  await request;
  await page.getByLabel("Triangles shown").fill("1");
  await routes[0].continue();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Hexagon");
  expect(await page.evaluate(() => glassbox.scene().then(() => glassbox.stats().triangles))).toBe(4);
  await expect(page.locator("#messages")).toBeEmpty();
});
