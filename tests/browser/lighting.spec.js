// Each lighting demo against its formula, worked out here for the ray through a pixel.

import {
  add,
  clamp,
  cross,
  degreesBetween,
  dot,
  length,
  lens,
  mix,
  plane,
  radians,
  rotate,
  smoothstep,
  sphere,
  subtract,
  sum,
  times,
  toward,
  triangles,
  unit,
} from "./geometry.js";
import { expect, expectColor, frame, setControls, test, visit } from "./support.js";

test.use({ viewport: { width: 360, height: 360 } });

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const grey = (level) => [level, level, level];
const decode = (color) => color.map((channel) => channel ** 2.2);
const encode = (light) => light.map((channel) => channel ** (1 / 2.2));
const expose = (light) => light.map((channel) => 1 - Math.exp(-channel));
const display = (light) => encode(expose(light));
const lambert = (n, l) => Math.max(0, dot(n, l));
const blinnPhong = (n, l, v, shininess) => lambert(n, unit(add(l, v))) ** shininess;
const phong = (n, l, v, shininess) => lambert(subtract(times(n, 2 * dot(n, l)), l), v) ** shininess;
const onFloor = (...places) => places.map(([x, z]) => [x, 0, z]);

/** Floors fade into the background between two distances from the origin. */
const faded = (color, background, [from, to], distance) => mix(color, background, smoothstep(from, to, distance));
const fromAxis = ([x, , z]) => Math.hypot(x, z);

/** Glows and painted shadows lie over the lit surfaces, and are no part of any model. */
const DECORATION = ["bulb", "patch", "beam"];

/** Opens a demo without its decoration, and sets controls by label. A choice is set by its option's label. */
async function open(page, id, settings = {}, seconds = 0) {
  await visit(page, `demo=${id}&embed&t=${seconds}`);
  await setControls(page, settings);
  await page.evaluate(
    async ([decoration, refine]) => {
      const { passes } = await glassbox.scene();
      const hide = (draw, index) =>
        decoration.includes(draw.program) ? { op: "add", path: `/passes/0/draws/${index}/enabled`, value: false } : [];
      await glassbox.edit(passes[0].draws.flatMap(hide));
      // Nearer to the true sphere that the rays are cast at.
      if (refine) await glassbox.edit([{ op: "replace", path: "/meshes/ball/generate/detail", value: 96 }]);
    },
    [DECORATION, id !== "shading"],
  );
  return inspect(page);
}

async function inspect(page) {
  const scene = await page.evaluate(() => glassbox.scene());
  const picture = await frame(page);
  const camera = lens(scene.camera, picture);
  const uniform = (draw, name) => scene.values[draw.uniforms[name].value] ?? draw.uniforms[name];
  return {
    scene,
    picture,
    camera,
    values: scene.values,
    draws: scene.passes[0].draws,
    floor: scene.passes[0].draws.find((draw) => draw.mesh === "floor"),
    uniform,
    /** Compares the pixel nearest each point with what `shade` gives where that pixel's ray hits the surface. */
    check(surface, points, shade, through = camera) {
      for (const point of points) {
        const pixel = through.pixelOf(point);
        const ray = through.ray(pixel);
        const wanted = shade({ ...surface(ray), view: times(ray.direction, -1) });
        expectColor(picture.at(...pixel), times(wanted, 255), 1.5);
      }
    },
  };
}

/** A sphere, and the points on it whose normals lie so many degrees right of and above the way to the eye. */
function ball(centre, radius, eye, turns) {
  const view = toward(centre, eye);
  const right = unit(cross(Y, view));
  const normal = ([across, up]) => rotate(rotate(view, right, -up), cross(view, right), across);
  return [sphere(centre, radius), turns.map((turn) => add(centre, times(normal(turn), radius)))];
}

const ballOf = ({ transform: [{ translate }, { scale }] }, eye, turns) => ball(translate, scale / 2, eye, turns);
const SPREAD = [
  [0, 0],
  [-15, 12],
  [-25, 25],
  [-40, 5],
  [0, 40],
  [30, 10],
  [20, -30],
];

/** A scene's number at a time. */
function at(seconds, scalar) {
  if (!scalar.sine) return scalar;
  const { from, to, seconds: period, phase = 0 } = scalar.sine;
  return (from + to) / 2 + ((to - from) / 2) * Math.sin(2 * Math.PI * (seconds / period + phase));
}

function variants(id, list, body, seconds = 0) {
  for (const settings of list) {
    const name = Object.entries(settings).map(([label, value]) => `${label} ${value}`);
    test(`${id}: ${name.join(", ") || "as it opens"}`, async ({ page }) =>
      body(await open(page, id, settings, seconds), settings, page));
  }
}

variants(
  "point-light",
  [{}, { Falloff: "None", Brightness: 2 }, { Falloff: "Linear" }, { Linear: 1, Quadratic: 4, Position: [1, 2, 1] }],
  ({ check, values, floor, draws, scene }, settings) => {
    const terms = { None: [0, 0], Linear: [2, 0] }[settings.Falloff];
    const [linear, quadratic] = terms ?? [settings.Linear ?? 0, settings.Quadratic ?? 2];
    const shade =
      (draw) =>
      ({ point, normal }) => {
        const d = length(subtract(values.lightPosition, point));
        const power =
          (values.brightness * lambert(normal, toward(point, values.lightPosition))) /
          (1 + linear * d + quadratic * d * d);
        const light = add(times(values.ambient, 1 + 0.8 * normal[1]), times(decode(values.lightColor), power));
        return faded(display(times(decode(draw.uniforms.material), light)), values.background, [3, 7], fromAxis(point));
      };
    check(plane(Y), onFloor([0, 0], [0.3, -0.2], [0, 1.3], [1, 3.2], [-1.5, 3.4]), shade(floor));
    const [, { translate }, { scale }] = draws[2].transform;
    check(
      ...ball(translate, scale / 2, scene.camera.eye, [
        [0, 0],
        [0, 40],
        [25, 35],
      ]),
      shade(draws[2]),
    );
  },
);

variants(
  "spot-light",
  [{}, { "Inner cone": 5 }, { "Outer cone": 22 }, { "Inner cone": 40 }, { Position: [0.5, 2, 1.2] }],
  ({ check, values, floor, draws, scene }) => {
    const { lightPosition, inner, outer } = values;
    const axis = toward(lightPosition, values.aim);
    const cos = (degrees) => Math.cos(radians(degrees));
    const shade =
      (draw) =>
      ({ point, normal }) => {
        const angle = degreesBetween(axis, toward(lightPosition, point));
        const cone = inner < outer ? smoothstep(cos(outer), cos(inner), cos(angle)) : Number(angle < outer);
        const falloff = 1 + length(subtract(lightPosition, point)) ** 2;
        const power = (values.brightness * cone * lambert(normal, toward(point, lightPosition))) / falloff;
        const light = add(times(values.ambient, 1 + 0.8 * normal[1]), times(decode(values.lightColor), power));
        return faded(display(times(decode(draw.uniforms.material), light)), values.background, [3, 8], fromAxis(point));
      };
    // Along the floor toward the camera, on both sides of each cone's edge.
    const angles = [0, inner - 1.5, inner + 1.5, (inner + outer) / 2, outer - 1.5, outer + 1.5].filter(
      (angle) => angle < 30,
    );
    const swung = (angle) => rotate(axis, unit(cross(axis, Z)), angle);
    const points = angles.map((angle) => plane(Y)({ eye: lightPosition, direction: swung(angle) }).point);
    check(plane(Y), points, shade(floor));
    check(
      ...ballOf(draws[0], scene.camera.eye, [
        [0, 0],
        [-30, 10],
        [-10, -20],
      ]),
      shade(draws[0]),
    );
  },
);

variants(
  "specular",
  [{}, { Model: "Phong" }, { Model: "Phong", Shininess: 2 }, { Shininess: 8, Ambient: 0.5, Diffuse: 0.5, Specular: 1 }],
  ({ check, values, draws, scene }, settings) => {
    const model = settings.Model === "Phong" ? phong : blinnPhong;
    const paint = decode(values.material);
    const terms = ({ point, normal, view }) => {
      const l = toward(point, values.lightPosition);
      const highlight = model(normal, l, view, values.shininess) * smoothstep(0, 0.3, dot(normal, l));
      return [
        times(paint, values.ambient),
        times(paint, values.diffuse * lambert(normal, l)),
        grey(values.specular * highlight),
      ];
    };
    const shade = (pick) => (hit) => faded(display(pick(terms(hit))), values.background, [1.5, 6], fromAxis(hit.point));
    const turns = [...SPREAD, [-10, 5], [-5, 15]];
    check(
      ...ballOf(draws[0], scene.camera.eye, turns),
      shade((all) => sum(...all)),
    );
    for (const term of [0, 1, 2]) {
      check(
        ...ballOf(draws[1 + term], scene.camera.eye, SPREAD.slice(0, 6)),
        shade((all) => all[term]),
      );
    }
  },
);

/** A unit sphere's triangles: bands of latitude, each cell split from its lower left to its upper right. */
function globe(segments) {
  const corner = (column, row) => rotate(rotate([0, -1, 0], X, (360 * row) / segments), Y, (360 * column) / segments);
  const list = [];
  for (let row = 0; row < segments / 2; row++) {
    for (let column = 0; column < segments; column++) {
      const [lowerLeft, upperRight] = [corner(column, row), corner(column + 1, row + 1)];
      list.push([lowerLeft, corner(column + 1, row), upperRight], [lowerLeft, upperRight, corner(column, row + 1)]);
    }
  }
  return list;
}

variants("shading", [{}, { Detail: 10, Shininess: 12 }], ({ check, values, scene, picture, draws }) => {
  const [{ translate: centre }, { rotate: tilt }] = draws[0].transform;
  const place = (corner) => add(centre, times(rotate(corner, tilt.axis, tilt.degrees), 0.5));
  const facets = globe(scene.meshes.ball.generate.detail).map((corners) => corners.map(place));
  const l = unit(times(values.light, -1));
  const light = (n) => {
    const diffuse = times(decode(values.material), add(values.ambient, 1.5 * lambert(n, l)));
    return add(diffuse, 3 * lambert(n, l) * blinnPhong(n, l, Z, values.shininess));
  };
  const blend = ({ corners, weights }, each) =>
    sum(...corners.map((corner, index) => times(each(toward(centre, corner)), weights[index])));
  const columns = [(hit) => light(hit.normal), (hit) => blend(hit, light), (hit) => light(unit(blend(hit, (n) => n)))];
  // The middles of triangles, where the three methods differ most and no edge is near.
  const middles = facets.map((corners) => times(sum(...corners), 1 / 3)).filter((middle) => middle[2] > 0.36);
  expect(middles.length).toBeGreaterThan(5);
  for (const [index, shade] of columns.entries()) {
    const width = picture.width / 3;
    const through = lens(scene.camera, { left: index * width, width, height: picture.height });
    check(triangles(facets), middles, (hit) => display(shade(hit)), through);
  }
});

const MOMENT = 4;

variants(
  "many-lights",
  [{}, { Gamma: false }, { Lights: "1" }, { Lights: "3", "Second light": [1, 1, 0], Brightness: 2 }],
  ({ check, values, floor, uniform }, settings) => {
    const unchanged = (color) => color;
    const [toLight, toScreen] = settings.Gamma === false ? [unchanged, unchanged] : [decode, encode];
    const paint = toLight(floor.uniforms.material);
    const lights = Array.from({ length: Number(settings.Lights ?? 6) }, (_, index) => ({
      position: uniform(floor, `lights[${index}].position`).map((scalar) => at(MOMENT, scalar)),
      color: uniform(floor, `lights[${index}].color`),
    }));
    const points = onFloor(
      [0, 1],
      [1.2, 0.5],
      [-1.3, 0.4],
      [0.8, 1.5],
      [-0.8, 1.4],
      [0, 2.6],
      [1.5, -0.4],
      [-1.5, -0.4],
    );
    check(plane(Y), points, ({ point, normal, view }) => {
      const shares = lights.map(({ position, color }) => {
        const l = toward(point, position);
        const power = (values.brightness * lambert(normal, l)) / (1 + 4 * length(subtract(position, point)) ** 2);
        return times(times(color, power), add(paint, 2 * blinnPhong(normal, l, view, 80)));
      });
      const light = sum(times(paint, values.ambient), ...shares);
      return faded(toScreen(expose(light)), values.background, [2, 5.5], fromAxis(point));
    });
  },
  MOMENT,
);

/** GGX, Smith with Schlick's approximation, and Schlick's Fresnel. Metal and plastic are blended whole. */
function cookTorrance({ n, l, v, base, roughness, metalness }) {
  const h = unit(add(l, v));
  const [alpha, theta] = [roughness ** 2, radians(degreesBetween(n, h))];
  const D = alpha ** 2 / (Math.PI * Math.cos(theta) ** 4 * (alpha ** 2 + Math.tan(theta) ** 2) ** 2);
  const k = (roughness + 1) ** 2 / 8;
  const G = [l, v].map((way) => lambert(n, way)).reduce((all, cos) => (all * cos) / (cos + k * (1 - cos)), 1);
  const schlick = (f0) => f0 + (1 - f0) * (1 - dot(h, v)) ** 5;
  const F = mix(grey(schlick(0.04)), base.map(schlick), metalness);
  const diffuse = times(base, ((1 - metalness) * (1 - schlick(0.04)) * lambert(n, l)) / Math.PI);
  return { D, G, F, diffuse, specular: times(F, (D * G) / (4 * dot(n, v))) };
}

const MATERIAL_VIEWS = {
  Everything: ({ diffuse, specular }, brightness) => display(times(add(diffuse, specular), brightness)),
  Diffuse: ({ diffuse }, brightness) => display(times(diffuse, brightness)),
  Specular: ({ specular }, brightness) => display(times(specular, brightness)),
  "Distribution, D": ({ D }) => encode(grey(D / (1 + D))),
  "Geometry, G": ({ G }) => encode(grey(G)),
  "Fresnel, F": ({ F }) => encode(F),
};

variants(
  "materials",
  [
    ...Object.keys(MATERIAL_VIEWS).map((Show) => ({ Surroundings: 0, Show })),
    // From behind, so that the reflection is a grazing one.
    { Show: "Fresnel, F", "Light direction": [0.5, 0, 1] },
  ],
  ({ check, values, draws: [draw], scene }, { Show }) => {
    for (const cell of [
      [0, 0],
      [0, 4],
      [1, 3],
      [2, 2],
      [4, 0],
      [4, 4],
    ]) {
      const value = (scalar) => {
        if (!scalar.spread) return scalar;
        const { from, to, along } = scalar.spread;
        return from + ((to - from) * cell["xy".indexOf(along)]) / 4;
      };
      const [{ translate }, { scale }] = draw.transform;
      const [roughness, metalness] = [draw.uniforms.roughness, draw.uniforms.metalness].map(value);
      const [l, base] = [unit(times(values.light, -1)), decode(values.material)];
      const shade = ({ normal, view }) =>
        MATERIAL_VIEWS[Show](cookTorrance({ n: normal, l, v: view, base, roughness, metalness }), values.brightness);
      const turns = [
        [0, 0],
        [-40, 0],
        [0, 40],
        [-10, 10],
        [-38, 38],
      ];
      check(...ball(translate.map(value), scale / 2, scene.camera.eye, turns), shade);
    }
  },
);

test.describe("with one known texel in each map", () => {
  const [BUMP, CLAY] = [
    [190, 85, 230],
    [200, 120, 80],
  ];
  const SETTINGS = [{}, { "Normal map": false }, { Depth: 0.5 }, { "Tangent space": false }, { Show: "Normals" }];

  variants("normal-map", SETTINGS, async (_, settings, page) => {
    await page.evaluate(
      (maps) => {
        const fill = ([name, rgb]) => {
          const context = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("2d");
          context.fillStyle = `rgb(${rgb})`;
          context.fillRect(0, 0, 1, 1);
          return { op: "replace", path: `/textures/${name}`, value: { src: context.canvas.toDataURL() } };
        };
        return glassbox.edit(Object.entries(maps).map(fill));
      },
      { normals: BUMP, colors: CLAY },
    );
    const { check, values, draws, scene } = await inspect(page);
    const bump = times(subtract(times(BUMP, 2 / 255), 1), [values.depth, values.depth, 1]);
    const lamp = values.lightPosition.map((scalar) => at(0, scalar));
    const shade =
      (tangentAt) =>
      ({ point, normal, view }) => {
        const tangent = tangentAt(normal);
        const turned = sum(times(tangent, bump[0]), times(cross(normal, tangent), bump[1]), times(normal, bump[2]));
        const n = settings["Normal map"] === false ? normal : unit(settings["Tangent space"] === false ? bump : turned);
        const [l, paint] = [toward(point, lamp), decode(times(CLAY, 1 / 255))];
        const arriving = times(values.lamp, lambert(n, l) / (1 + length(subtract(lamp, point)) ** 2));
        const direct = times(add(paint, 0.15 * blinnPhong(n, l, view, 40)), arriving);
        const lit = display(add(direct, times(times(paint, values.ambient), 1 + 0.6 * n[1])));
        return faded(settings.Show ? add(times(n, 0.5), 0.5) : lit, values.background, [1, 3.8], length(point));
      };
    check(
      plane(Z),
      [
        [-0.9, 1.5, 0],
        [-0.3, 0.6, 0],
        [0.2, 1.6, 0],
        [1.2, 1.7, 0],
      ],
      shade(() => X),
    );
    check(
      plane(Y),
      onFloor([-0.6, 0.4], [-0.3, 1], [0.2, 1.3]),
      shade(() => X),
    );
    // On the ball, u runs east.
    check(
      ...ballOf(draws[0], scene.camera.eye, SPREAD),
      shade((normal) => unit(cross(Y, normal))),
    );
  });
});

test("normal-map: a brick's upper edge faces up, and its lower edge down", async ({ page }) => {
  const { picture, camera } = await open(page, "normal-map", { Show: "Normals" });
  // Down one column of the wall, a joint is an edge that faces down above one that faces up.
  const [x, top] = camera.pixelOf([-0.6, 1.4, 0]);
  const greens = Array.from({ length: 100 }, (_, row) => picture.at(x, top + row)[1]);
  const rowsWhere = (holds) => greens.flatMap((green, row) => (holds(green) ? row : []));
  const [down, up] = [rowsWhere((green) => green < 85), rowsWhere((green) => green > 155)];
  const joints = down.filter((row) => up.some((other) => other > row && other <= row + 6));
  const inverted = up.filter((row) => down.some((other) => other > row && other <= row + 6));
  expect(joints.length).toBeGreaterThan(2);
  expect(inverted).toEqual([]);
});

variants(
  "toon",
  [{}, { Bands: 2 }, { Bands: 7, Highlight: 15 }, { Banded: false }],
  ({ check, values, draws: [planet], scene, camera }) => {
    const { litColor, shadeColor } = planet.uniforms;
    const l = unit(times(values.light, -1));
    const turns = [-45, -30, -15, 0, 15, 30, 45].flatMap((across) => [-10, 5, 18, 30, 45].map((up) => [across, up]));
    const [surface, points] = ball([0, 0, 0], planet.transform[0].scale / 2, scene.camera.eye, turns);
    const offMirror = ({ normal, point }) => degreesBetween(normal, add(l, toward(point, scene.camera.eye)));
    // Edges are softened over a pixel.
    const isClear = (point) => {
      const hit = surface(camera.ray(camera.pixelOf(point)));
      const level = dot(hit.normal, l) * values.bands;
      return (
        Math.abs(level - Math.round(level)) > 0.012 * values.bands && Math.abs(offMirror(hit) - values.glint) > 1.5
      );
    };
    const clear = points.filter(isClear);
    expect(clear.length).toBeGreaterThan(20);
    check(surface, clear, (hit) => {
      if (offMirror(hit) < values.glint) return [1, 0.98, 0.92];
      const diffuse = lambert(hit.normal, l);
      return mix(
        shadeColor,
        litColor,
        values.banded ? clamp(Math.floor(diffuse * values.bands) / (values.bands - 1)) : diffuse,
      );
    });
  },
);

variants(
  "toon",
  [{ Width: 0.05 }, { Width: 0.08 }, { Outline: false }],
  ({ picture, camera, scene, values, draws }, settings) => {
    const radius = draws[0].transform[0].scale / 2;
    const inked = settings.Outline === false ? 0 : settings.Width;
    const background = scene.passes[0].clear.slice(0, 3);
    // Pixels across the planet's upper left edge, sorted by how far outside it their rays pass.
    const seen = new Set();
    for (let step = 0; step < 40; step++) {
      const pixel = camera.pixelOf(times(unit([-0.5, 1, 0]), radius + step * 0.005));
      const { eye, direction } = camera.ray(pixel);
      const outside = length(cross(eye, direction)) - radius;
      const margin = 0.01;
      if (outside < margin || Math.abs(outside - inked) < margin) continue;
      seen.add(outside < inked);
      expectColor(picture.at(...pixel), times(outside < inked ? values.ink : background, 255), 1);
    }
    expect(seen.size).toBe(inked ? 2 : 1);
  },
);
