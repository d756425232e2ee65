// Vectors as lists of three, and rays from a scene's camera through its pixels.

const each = (a, b, combine) => a.map((value, index) => combine(value, b[index] ?? b));

/** In these three, the second operand may be a number. */
export const add = (a, b) => each(a, b, (x, y) => x + y);
export const subtract = (a, b) => each(a, b, (x, y) => x - y);
export const times = (a, b) => each(a, b, (x, y) => x * y);

export const sum = (...vectors) => vectors.reduce(add);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
export const length = (a) => Math.hypot(...a);
export const unit = (a) => times(a, 1 / length(a));
export const toward = (from, to) => unit(subtract(to, from));
export const mix = (a, b, fraction) => add(times(a, 1 - fraction), times(b, fraction));
export const clamp = (x, least = 0, most = 1) => Math.min(most, Math.max(least, x));
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const degreesBetween = (a, b) => (Math.atan2(length(cross(a, b)), dot(a, b)) * 180) / Math.PI;

export function smoothstep(from, to, x) {
  const t = clamp((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** Rodrigues' formula. */
export function rotate(vector, axis, degrees) {
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  return sum(times(vector, cos), times(cross(axis, vector), sin), times(axis, dot(axis, vector) * (1 - cos)));
}

/** A perspective camera over a rectangle of pixels, which are counted from the top left. */
export function lens({ eye, target = [0, 0, 0], perspective }, { left = 0, width, height }) {
  const forward = toward(eye, target);
  const right = unit(cross(forward, [0, 1, 0]));
  const up = cross(right, forward);
  const focal = Math.min(width / (perspective.aspect ?? 1), height) / 2 / Math.tan(radians(perspective.fov / 2));
  /** The top left corner of the picture is (0, 0). */
  const project = (point) => {
    const offset = subtract(point, eye);
    const scale = focal / dot(offset, forward);
    return [left + width / 2 + dot(offset, right) * scale, height / 2 - dot(offset, up) * scale];
  };
  return {
    project,
    pixelOf: (point) => project(point).map(Math.floor),
    /** Through the pixel's centre. */
    ray([x, y]) {
      const across = times(right, x + 0.5 - left - width / 2);
      return { eye, direction: unit(sum(times(forward, focal), across, times(up, height / 2 - y - 0.5))) };
    },
  };
}

// A surface is a function from a ray to the point and normal that it hits, if any.

export const plane = (normal) => (ray) => ({
  point: add(ray.eye, times(ray.direction, -dot(ray.eye, normal) / dot(ray.direction, normal))),
  normal,
});

export const sphere = (centre, radius) => (ray) => {
  const offset = subtract(centre, ray.eye);
  const nearest = dot(offset, ray.direction);
  const halfChord = Math.sqrt(radius ** 2 - dot(offset, offset) + nearest ** 2);
  if (Number.isNaN(halfChord)) return undefined;
  const point = add(ray.eye, times(ray.direction, nearest - halfChord));
  return { point, normal: toward(centre, point) };
};

/** Front faces only. A hit also has the triangle's corners, and the weight of each. */
export const triangles = (list) => (ray) => {
  for (const corners of list) {
    const [a, b, c] = corners.map((corner) => subtract(corner, ray.eye));
    const volumes = [cross(c, b), cross(a, c), cross(b, a)].map((side) => dot(side, ray.direction));
    if (volumes.some((volume) => volume <= 1e-12)) continue;
    const weights = times(volumes, 1 / (volumes[0] + volumes[1] + volumes[2]));
    return { corners, weights, normal: unit(cross(subtract(b, a), subtract(c, a))) };
  }
};
