//! The built-in shapes, in model space: centred on the origin, y up, about one unit across.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Geometry, Vertex};
use crate::scene::{Normals, Shape, ShapeKind};

const RADIUS: f32 = 0.5;
const TORUS_TUBE_RADIUS: f32 = 0.15;
const KNOT_TUBE_RADIUS: f32 = 0.075;

/// Each face's normal, and the direction that is right in its picture.
const CUBE_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::NEG_X, Vec3::Z),
    (Vec3::Y, Vec3::X),
    (Vec3::NEG_Y, Vec3::X),
    (Vec3::Z, Vec3::X),
    (Vec3::NEG_Z, Vec3::NEG_X),
];

pub fn shape(recipe: &Shape) -> Geometry {
    let detail = recipe.detail;
    let mut geometry = Geometry::default();
    match recipe.shape {
        ShapeKind::Cube => {
            for &(normal, right) in &CUBE_FACES {
                geometry.add_surface(1, 1, &|uv| square(uv, normal, right, 0.5));
            }
        }
        ShapeKind::Plane => geometry.add_surface(detail, detail, &|uv| square(uv, Vec3::Y, Vec3::X, 0.0)),
        ShapeKind::Sphere => geometry.add_surface(detail, detail.div_ceil(2), &sphere),
        // An even number of rows puts one on the outer rim.
        ShapeKind::Torus => geometry.add_surface(detail, 2 * (detail / 4).max(2), &torus),
        ShapeKind::Cylinder => {
            geometry.add_surface(detail, 1, &|uv| revolve(uv, vec2(RADIUS, uv.y - 0.5), Vec2::X));
            geometry.add_surface(detail, 1, &|at| cap(at.x, 1.0 - at.y, 1.0));
            geometry.add_surface(detail, 1, &|at| cap(at.x, at.y, -1.0));
        }
        ShapeKind::Cone => {
            // One row of long triangles would shear the texture and crease the shading.
            geometry.add_surface(detail, detail.div_ceil(4), &cone);
            geometry.add_surface(detail, 1, &|at| cap(at.x, at.y, -1.0));
        }
        ShapeKind::Knot => geometry.add_surface((detail * 5).clamp(96, 1024), (detail / 2).max(3), &knot),
    }
    match recipe.normals {
        Normals::Smooth => geometry,
        Normals::Flat => geometry.faceted(),
    }
}

/// A point on the unit circle. A whole turn gives the same bits as none, which is what closes the seams.
fn circle(turns: f32) -> Vec2 {
    Vec2::from_angle(turns.fract() * TAU)
}

fn square(uv: Vec2, normal: Vec3, right: Vec3, offset: f32) -> Vertex {
    let position = normal * offset + right * (uv.x - 0.5) + normal.cross(right) * (uv.y - 0.5);
    Vertex::new(position, normal, right, uv)
}

/// Turns a point of a profile, given as (distance from the axis, height), about y. The seam is at the back.
fn revolve(uv: Vec2, point: Vec2, normal: Vec2) -> Vertex {
    let [cos, sin] = circle(uv.x).into();
    let turned = |profile: Vec2| vec3(-sin * profile.x, profile.y, -cos * profile.x);
    Vertex::new(turned(point), turned(normal), vec3(-cos, 0.0, sin), uv)
}

fn sphere(uv: Vec2) -> Vertex {
    let [cos, sin] = circle(uv.y / 2.0).into();
    // The sine of an f32 half turn is just below zero, and the pole must be on the axis.
    let normal = vec2(sin.max(0.0), -cos);
    revolve(uv, normal * RADIUS, normal)
}

fn torus(uv: Vec2) -> Vertex {
    // The seam is inside the hole.
    let normal = -circle(uv.y);
    revolve(uv, vec2(RADIUS - TORUS_TUBE_RADIUS, 0.0) + normal * TORUS_TUBE_RADIUS, normal)
}

fn cone(uv: Vec2) -> Vertex {
    revolve(uv, vec2(RADIUS * (1.0 - uv.y), uv.y - 0.5), vec2(1.0, RADIUS))
}

/// A disc that faces up (`side` 1) or down (-1), textured like the cube's face on that side.
fn cap(turns: f32, outward: f32, side: f32) -> Vertex {
    let position = Vec3::from(revolve(vec2(turns, 0.0), vec2(RADIUS * outward, side / 2.0), Vec2::Y).position);
    Vertex::new(position, Vec3::Y * side, Vec3::X, vec2(position.x, -side * position.z) + 0.5)
}

/// A tube along a curve that winds twice round z and three times through the hole of a torus.
fn knot(uv: Vec2) -> Vertex {
    const RING: f32 = 0.29;
    const COIL: f32 = RADIUS - KNOT_TUBE_RADIUS - RING;
    let (round, through) = (circle(2.0 * uv.x + 0.25), circle(3.0 * uv.x));
    let distance_from_axis = RING + COIL * through.x;
    let centre = (round * distance_from_axis).extend(COIL * through.y);
    let velocity =
        (round.perp() * 2.0 * distance_from_axis - round * 3.0 * COIL * through.y).extend(3.0 * COIL * through.x);
    // The curve never runs along z, so a frame built on z cannot flip. It also puts the seam at the back.
    let side = Vec3::Z.cross(velocity).normalize();
    let front = velocity.cross(side).normalize();
    let [cos, sin] = circle(uv.y).into();
    let normal = -(front * cos + side * sin);
    Vertex::new(centre + normal * KNOT_TUBE_RADIUS, normal, velocity, uv)
}
