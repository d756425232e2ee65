// Expected colours come from geometry and from the GL specification's formulas, worked out here on the CPU.

import { PNG } from "pngjs";
import { add, clamp, dot, lens, mix, subtract, times, unit } from "./geometry.js";
import { difference, expect, expectColor, frame, setControls, test, visit } from "./support.js";

const SIDE = 320;
test.use({ viewport: { width: SIDE, height: SIDE } });

const fraction = (value) => value - Math.floor(value);
const bytes = (color) => color.map((value) => 255 * clamp(value));
const range = (from, to, step = 1) => Array.from({ length: (to - from) / step + 1 }, (_, i) => from + i * step);
const grid = (xs, ys = xs) => xs.flatMap((x) => ys.map((y) => [x, y]));

async function open(page, id, seconds = 0) {
  await visit(page, `demo=${id}&embed&t=${seconds}`);
  expect(await page.evaluate(() => glassbox.faults())).toEqual([]);
  return page.evaluate(() => glassbox.scene());
}

function edit(page, settings) {
  const patch = Object.entries(settings).map(([path, value]) => ({ op: "add", path, value }));
  return page.evaluate((patch) => glassbox.edit(patch), patch);
}

/** A square image, from a function of the fractions across and down. */
function image(side, colorAt) {
  const png = new PNG({ width: side, height: side });
  for (const [x, y] of grid(range(0, side - 1))) {
    png.data.set([...bytes(colorAt((x + 0.5) / side, (y + 0.5) / side)).map(Math.round), 255], 4 * (y * side + x));
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
}

/** Its red is u and its green is v. */
const UV_IMAGE = image(256, (across, down) => [across, 1 - down, 0]);

/** A scene's camera on the square canvas. A pixel is [x, y] from the top left. */
function pinhole(camera) {
  const view = lens(camera, { width: SIDE, height: SIDE });
  const { eye } = camera;
  const ray = (pixel) => view.ray(pixel).direction;
  return {
    ray,
    /** Pixel centres are whole numbers. */
    project: (point) => subtract(view.project(point), 0.5),
    pixel: view.pixelOf,
    /** Where a pixel's ray meets the plane on which one coordinate has this value. */
    onPlane: (pixel, axis, value) => add(eye, times(ray(pixel), (value - eye[axis]) / ray(pixel)[axis])),
  };
}

/** How far a ray passes from a ball's centre, and the normal where it enters. */
function meetBall(origin, direction, centre, radius) {
  const nearest = subtract(add(origin, times(direction, dot(subtract(centre, origin), direction))), centre);
  const miss = Math.hypot(...nearest);
  return { miss, normal: unit(subtract(nearest, times(direction, Math.sqrt(radius ** 2 - miss ** 2)))) };
}

test.describe("shadows", () => {
  const AMBIENT_ON_FLOOR = times([0.24, 0.26, 0.44], 1.15);
  const LAMPLIGHT = [1, 0.8, 0.45];

  /** Leaves the ball alone, above the middle of the floor, and checks the floor around its shadow. */
  async function expectBallShadow(page) {
    const [centre, radius] = [[-0.3, 0.9, 0.25], 0.25];
    const scene = await page.evaluate(() => glassbox.scene());
    for (const [pass, { draws }] of scene.passes.slice(0, 2).entries()) {
      const ball = draws.find(({ mesh }) => mesh === "sphere");
      const transform = [{ translate: centre }, { scale: 2 * radius }];
      await edit(page, { [`/passes/${pass}/draws`]: [draws[0], { ...ball, transform }] });
    }
    const [shown, camera, { lamp }] = [await frame(page), pinhole(scene.camera), scene.values];
    const aim = unit(subtract(scene.cameras.lamp.target, lamp));
    const counts = { lit: 0, shaded: 0 };
    for (const pixel of grid(range(0, SIDE - 2, 2))) {
      const point = camera.onPlane(pixel, 1, 0);
      const toLamp = unit(subtract(lamp, point));
      const { miss } = meetBall(point, toLamp, centre, radius);
      const isInFullBeam = -dot(toLamp, aim) > Math.cos(0.36) && Math.hypot(...point) < 2;
      const isHidden = meetBall(scene.camera.eye, camera.ray(pixel), centre, radius).miss < radius + 0.03;
      if (!isInFullBeam || isHidden || Math.abs(miss - radius) > 0.1 || Math.abs(miss - radius) < 0.015) continue;
      const light = add(AMBIENT_ON_FLOOR, times(LAMPLIGHT, miss > radius ? toLamp[1] : 0));
      const color = scene.passes[1].draws[0].uniforms.color.map((value, channel) => value * light[channel]);
      expectColor(shown.at(...pixel), bytes(color), 1);
      counts[miss > radius ? "lit" : "shaded"]++;
    }
    expect(Math.min(counts.lit, counts.shaded)).toBeGreaterThan(50);
  }

  test("fall where the ball hides the lamp, without depth textures", async ({ page }) => {
    await page.addInitScript(() => {
      const gl = WebGLRenderingContext.prototype;
      const { getExtension, getSupportedExtensions } = gl;
      gl.getExtension = function (name) {
        return /depth_texture/.test(name) ? null : getExtension.call(this, name);
      };
      gl.getSupportedExtensions = function () {
        return getSupportedExtensions.call(this).filter((name) => !/depth_texture/.test(name));
      };
    });
    await open(page, "shadows");
    await expectBallShadow(page);
  });

  test("follow the lamp's handle", async ({ page }) => {
    const before = await open(page, "shadows");
    const [{ x, y }] = await page.evaluate(() => glassbox.handles());
    expect([x, y].every((place) => place > 0.05 && place < 0.95)).toBe(true);
    await page.evaluate(() => glassbox.dragHandle(0, 0.3, 0.1));
    const { values, cameras } = await page.evaluate(() => glassbox.scene());
    expect(values.lamp).not.toEqual(before.values.lamp);
    expect(cameras.lamp.eye).toEqual(values.lamp);
    await expectBallShadow(page);
  });
});

test.describe("blending", () => {
  const BACKGROUND = [0.2, 0.4, 0.3];
  const OPACITY = 0.3;
  const over = (below, color) => mix(below, color, OPACITY);

  /** The colours of the discs that cover each of some pixels, farthest first. */
  async function overlaps(page) {
    const scene = await open(page, "blending");
    const camera = pinhole(scene.camera);
    const centres = range(0, 5).map((disc) => {
      const angle = (disc * Math.PI) / 3;
      return [-0.72 * Math.sin(angle), 0.72 * Math.cos(angle), -0.4 + 0.16 * disc];
    });
    await setControls(page, { Opacity: 1 });
    const opaque = await frame(page);
    const colors = centres.map(([x, y, z]) => times(opaque.at(...camera.pixel([2 * x, 2 * y, z])), 1 / 255));
    expect(new Set(colors.map(String)).size).toBe(6);
    await setControls(page, { Opacity: OPACITY });

    const samples = grid(range(0, SIDE - 2, 2)).flatMap((pixel) => {
      const radii = centres.map((centre) => Math.hypot(...subtract(camera.onPlane(pixel, 2, centre[2]), centre)));
      const layers = colors.filter((_, disc) => radii[disc] < 1);
      // A disc's rim is denser than its middle.
      return layers.length > 1 && radii.every((radius) => radius < 0.7 || radius > 1.02) ? [{ pixel, layers }] : [];
    });
    expect(samples.length).toBeGreaterThan(20);
    return async (settings, blend) => {
      await setControls(page, { ...settings, Background: BACKGROUND });
      const shown = await frame(page);
      for (const { pixel, layers } of samples) expectColor(shown.at(...pixel), bytes(blend(layers)), 1.5);
    };
  }

  test("follows the blend equation in each preset", async ({ page }) => {
    const check = await overlaps(page);
    const presets = {
      Over: over,
      Add: (below, color) => add(below, times(color, OPACITY)),
      Multiply: (below, color) => below.map((value, i) => value * (1 - OPACITY + OPACITY * color[i])),
      Screen: (below, color) => below.map((value, i) => 1 - (1 - value) * (1 - OPACITY * color[i])),
    };
    for (const [name, blend] of Object.entries(presets)) {
      await check({ Presets: name }, (layers) => layers.reduce(blend, BACKGROUND));
    }
  });

  test("counts premultiplied alpha twice until the source factor is one", async ({ page }) => {
    const check = await overlaps(page);
    const twice = (below, color) => over(below, times(color, OPACITY));
    await check({ Premultiply: true }, (layers) => layers.reduce(twice, BACKGROUND));
    await check({ "Source ×": "One" }, (layers) => layers.reduce(over, BACKGROUND));
  });

  test("hides or misorders far discs that are drawn last", async ({ page }) => {
    const check = await overlaps(page);
    await check({ Order: "Near first" }, (layers) => over(BACKGROUND, layers.at(-1)));
    await check({ "Depth writes": false }, (layers) => layers.reduceRight(over, BACKGROUND));
  });
});

test("each wrap mode folds its own axis", async ({ page }) => {
  const camera = pinhole((await open(page, "texture-wrap")).camera);
  const [scale, offset] = [3.5, [0.3, -0.2]];
  const modes = { Repeat: fraction, Mirror: (u) => 1 - Math.abs(2 * fraction(u / 2) - 1), Clamp: (u) => clamp(u) };
  await edit(page, { "/textures/picture/src": UV_IMAGE });
  await setControls(page, { Scale: scale, Offset: offset, "Mark 0 to 1": false });
  for (const [across, up] of [
    ["Repeat", "Mirror"],
    ["Mirror", "Clamp"],
    ["Clamp", "Repeat"],
  ]) {
    await setControls(page, { "Across (u)": across, "Up (v)": up });
    const shown = await frame(page);
    for (const pixel of grid(range(20, 300, 28))) {
      const uv = offset.map((shift, axis) => 0.5 + (camera.onPlane(pixel, 2, 0)[axis] * scale) / 2 + shift);
      if (uv.some((value) => Math.abs(value - Math.round(value)) < 0.03)) continue;
      expectColor(shown.at(...pixel), bytes([modes[across](uv[0]), modes[up](uv[1]), 0]));
    }
  }
});

test("the mip level rises with distance, and with the picture's size", async ({ page }) => {
  const RAINBOW = ["e63232", "f58a1f", "f5dc28", "3cbe4b", "28d2dc", "2d64e6", "873cdc", "eb46be"];
  const tint = (level) => [...Buffer.from(RAINBOW[level], "hex")];
  const scene = await open(page, "texture-filtering");
  const camera = pinhole(scene.camera);
  const ground = (x, y) => camera.onPlane([x, y], 1, 0);
  const rows = range(SIDE / 2, SIDE - 1).filter(
    (y) => camera.ray([160, y])[1] < 0 && Math.hypot(...ground(160, y)) < 10,
  );
  await setControls(page, { "Tint mip levels": true });

  for (const side of [256, 512]) {
    // This grey leaves the tints at their own brightness.
    await edit(page, { "/textures/picture/src": image(side, () => [0.6875, 0.6875, 0.6875]) });
    // OpenGL ES 2.0, section 3.7.7. In the middle column, the longer step is the one between rows.
    const texels = side / scene.passes[0].draws[1].uniforms.tileSize;
    const level = (y) => Math.log2(texels * Math.hypot(...subtract(ground(160, y + 0.5), ground(160, y - 0.5))));

    await setControls(page, { Minify: "Linear mipmap nearest" });
    const banded = await frame(page);
    const clearRows = rows.filter((y) => Math.abs(fraction(level(y)) - 0.5) > 0.15);
    const nearest = (y) => clamp(Math.round(level(y)), 0, 7);
    for (const y of clearRows) expectColor(banded.at(160, y), tint(nearest(y)));
    expect(new Set(clearRows.map(nearest)).size).toBeGreaterThan(4);

    await setControls(page, { Minify: "Linear mipmap linear" });
    const blended = await frame(page);
    for (const y of rows.filter((y) => level(y) > 0 && level(y) < 2)) {
      const below = Math.floor(level(y));
      expectColor(blended.at(160, y), mix(tint(below), tint(below + 1), level(y) - below), 5);
    }
  }

  await setControls(page, { Minify: "Linear" });
  expectColor((await frame(page)).at(160, rows[0]), tint(0));
});

test("uv is even along the floor when corrected, and even across the screen when not", async ({ page }) => {
  const camera = pinhole((await open(page, "perspective-correction")).camera);
  const floor = "/passes/0/draws/0/uniforms";
  await edit(page, { "/textures/walls/src": UV_IMAGE, [`${floor}/glow`]: 0, [`${floor}/tiles`]: [1, 1] });
  // One triangle's corners, at uv (0, 0), (1, 0) and (0, 1).
  const [origin, across, along] = [
    [-1, -1, 0],
    [1, -1, 0],
    [-1, -1, -4],
  ].map(camera.project);
  const area = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const whole = area(origin, across, along);

  await setControls(page, { "Corrected part": 100 });
  const corrected = await frame(page);
  await setControls(page, { "Corrected part": 0 });
  const affine = await frame(page);
  for (const [x, z] of grid([-0.8, -0.5, -0.2], [-1, -1.4, -2])) {
    const pixel = camera.pixel([x, -1, z]);
    const point = camera.onPlane(pixel, 1, -1);
    expectColor(corrected.at(...pixel), bytes([(point[0] + 1) / 2, -point[2] / 4, 0]));
    expectColor(
      affine.at(...pixel),
      bytes([area(origin, pixel, along) / whole, area(origin, across, pixel) / whole, 0]),
    );
  }
});

test("the sky, the mirror and the glass each show the right direction", async ({ page }) => {
  const scene = await open(page, "reflection");
  const camera = pinhole(scene.camera);
  const colorOf = (direction) => unit(direction).map((value) => 0.5 + 0.5 * value);
  // OpenGL ES 2.0, table 3.21.
  const faces = [
    (s, t) => [1, -t, -s],
    (s, t) => [-1, -t, s],
    (s, t) => [s, 1, t],
    (s, t) => [s, -1, -t],
    (s, t) => [s, -t, 1],
    (s, t) => [-s, -t, -1],
  ].map((direction) => image(64, (across, down) => colorOf(direction(2 * across - 1, 2 * down - 1))));
  const [mirror, glass, radius, index] = [[-0.6, 0, 0], [0.7, 0.5, 0], 0.55, 1.8];
  await edit(page, {
    "/textures/sky": { faces },
    "/meshes/sphere/generate/detail": 128,
    "/passes/0/draws/1/transform": [{ translate: mirror }, { scale: 2 * radius }],
    "/passes/0/draws/2/transform": [{ translate: glass }, { scale: 2 * radius }],
  });
  await setControls(page, { "Mirror shape": "Sphere", "Refractive index": index, Fresnel: false });
  const plain = await frame(page);
  await setControls(page, { Fresnel: true });
  const withFresnel = await frame(page);

  const seen = new Set();
  for (const pixel of grid(range(4, SIDE - 4, 12))) {
    const ray = camera.ray(pixel);
    const hits = [mirror, glass].map((centre) => meetBall(scene.camera.eye, ray, centre, radius));
    if (hits.some(({ miss }) => Math.abs(miss - radius) < 0.03)) continue;
    const ball = hits.findIndex(({ miss }) => miss < radius);
    seen.add(ball);
    if (ball < 0) {
      expectColor(plain.at(...pixel), bytes(colorOf(ray)));
      continue;
    }
    // The angle in is the angle out, and Snell's law gives the angle inside.
    const { normal } = hits[ball];
    const angle = Math.acos(-dot(ray, normal));
    const onward = unit(add(ray, times(normal, Math.cos(angle))));
    const leaving = (turn, side) => colorOf(add(times(onward, Math.sin(turn)), times(normal, side * Math.cos(turn))));
    const [reflected, refracted] = [leaving(angle, 1), leaving(Math.asin(Math.sin(angle) / index), -1)];
    const headOn = ((index - 1) / (index + 1)) ** 2;
    const share = headOn + (1 - headOn) * (1 - Math.cos(angle)) ** 5;
    expectColor(plain.at(...pixel), bytes(ball === 0 ? reflected : refracted));
    if (ball === 1) expectColor(withFresnel.at(...pixel), bytes(mix(refracted, reflected, share)));
  }
  expect(seen.size).toBe(3);
});

test("the grey, edge and blur filters agree with the unfiltered picture", async ({ page }) => {
  await open(page, "render-to-texture");
  await setControls(page, { "Texture size": 1, "Unfiltered part": 100 });
  const plain = await frame(page);
  const convolve = ([x, y], reach, weight) =>
    grid(range(-reach, reach)).reduce(
      (sum, [dx, dy]) => add(sum, times(plain.at(x + dx, y + dy), weight(dx, dy))),
      [0, 0, 0],
    );
  const check = async (settings, wanted) => {
    await setControls(page, settings);
    const shown = await frame(page);
    expect(difference(shown, plain)).toBeGreaterThan(0.1);
    for (const pixel of grid(range(20, 300, 20))) expectColor(shown.at(...pixel), wanted(pixel), 1.5);
  };

  await check({ "Unfiltered part": 0, Filter: "Grey" }, (pixel) =>
    Array(3).fill(dot(plain.at(...pixel), [0.2126, 0.7152, 0.0722])),
  );

  await check({ Filter: "Edges", Strength: 0.5 }, (pixel) => {
    const across = convolve(pixel, 1, (dx, dy) => dx * (2 - Math.abs(dy)));
    const down = convolve(pixel, 1, (dx, dy) => dy * (2 - Math.abs(dx)));
    return bytes([0.04, 0.04, 0.1].map((night, i) => night + (0.5 * Math.hypot(across[i], down[i])) / 255));
  });

  // At this radius, each of the 25 reads falls on a texel.
  const bell = (dx, dy) => Math.exp(-(dx ** 2 + dy ** 2) / (2 * (12 / 2.5) ** 2));
  const total = grid(range(-12, 12)).reduce((sum, offset) => sum + bell(...offset), 0);
  await check({ Filter: "Blur", Radius: (100 * 12) / SIDE }, (pixel) => times(convolve(pixel, 12, bell), 1 / total));
});

test("10,000 draws and one instanced draw give the same picture", async ({ page }) => {
  const frames = [];
  for (const [id, drawCalls] of [
    ["many-draws", 10_000],
    ["instancing", 1],
  ]) {
    await open(page, id, 2.5);
    expect(await page.evaluate(() => glassbox.stats())).toMatchObject({ drawCalls, triangles: 120_000 });
    const first = await frame(page);
    await page.evaluate(() => glassbox.render(4));
    frames.push([first, await frame(page)]);
  }
  const [separate, instanced] = frames;
  expect(difference(separate[0], instanced[0], 1)).toBe(0);
  expect(difference(separate[1], instanced[1], 1)).toBe(0);
  expect(difference(...instanced)).toBeGreaterThan(0.5);
});
