//! The geometry of overlays, in the space of the mesh that they describe.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::frame::mesh::{Indices, Mesh, Stream, triangle_count};
use crate::generate::{GLYPH_GRID, GLYPHS};
use crate::scene::{Mode, Role};

/// Beyond these, only every nth is shown, as more could not be told apart.
const MOST_NUMBERS: usize = 120;
const MOST_NORMALS: usize = 1500;
/// CSS pixels.
const GLYPH_CELL: f32 = 20.0;
const GLYPH_ADVANCE: f32 = 10.0;
const PLATE_MARGIN: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Edges,
    Normals,
    Numbers,
}

impl Figure {
    pub fn of(self, mesh: &Mesh, range: &Range<u32>) -> Mesh {
        match (self, mesh.stream_for(Role::Position)) {
            (Self::Edges, _) => edges(mesh, range),
            (Self::Normals, Some(positions)) => normals(mesh, range, positions),
            (Self::Numbers, Some(positions)) => numbers(mesh, range, positions),
            (_, None) => Mesh { mode: Mode::Lines, streams: Vec::new(), indices: None },
        }
    }
}

fn edges(mesh: &Mesh, range: &Range<u32>) -> Mesh {
    let mut ends = Vec::new();
    mesh.triangles(range).for_each(|[a, b, c]| ends.extend([a, b, b, c, c, a]));
    Mesh {
        mode: Mode::Lines,
        streams: mesh.streams.clone(),
        indices: Some(Indices::narrowed(bytemuck::cast_slice(&ends))),
    }
}

/// A mesh without normals shows each triangle's, which points to the side where it is counter-clockwise.
fn normals(mesh: &Mesh, range: &Range<u32>, positions: &Stream) -> Mesh {
    let length = 0.22 * positions.bounds().1;
    let mut ends = Vec::new();
    let mut add = |vertex, from: Vec3, normal: Vec3| {
        ends.extend([(vertex, from), (vertex, from + normal.normalize_or_zero() * length)])
    };
    if let Some(normals) = mesh.stream_for(Role::Normal) {
        for (vertex, _) in sample(mesh, range, positions, MOST_NORMALS) {
            add(vertex, positions.point(vertex), normals.point(vertex));
        }
    } else {
        let count = triangle_count(mesh.mode, range.len() as u32) as usize;
        for triangle in mesh.triangles(range).step_by(count.div_ceil(MOST_NORMALS).max(1)) {
            let [a, b, c] = triangle.map(|vertex| positions.point(vertex));
            add(triangle[0], (a + b + c) / 3.0, (b - a).cross(c - a));
        }
    }
    moved(mesh, positions, &ends, Mode::Lines)
}

fn numbers(mesh: &Mesh, range: &Range<u32>, positions: &Stream) -> Mesh {
    let (mut anchors, mut corners) = (Vec::new(), Vec::new());
    for (vertex, inward) in sample(mesh, range, positions, MOST_NUMBERS) {
        letter(&format!("{vertex}"), &mut corners);
        // Drawn in from the corner, so that vertices at one place in different faces can all be read.
        anchors.resize(corners.len() / 4, (vertex, positions.point(vertex) + inward * 0.3));
    }
    let mut labels = moved(mesh, positions, &anchors, Mode::Triangles);
    labels.streams.push(corner_stream(&corners));
    labels
}

/// Up to `most` of the vertices in use, each with the mean direction to the middles of its triangles.
fn sample(mesh: &Mesh, range: &Range<u32>, positions: &Stream, most: usize) -> Vec<(u32, Vec3)> {
    let mut used = vec![None; positions.count() as usize];
    for position in range.clone() {
        used.get_mut(mesh.vertex_at(position) as usize).into_iter().for_each(|slot| *slot = Some((Vec3::ZERO, 0.0f32)));
    }
    for triangle in mesh.triangles(range) {
        let corners = triangle.map(|vertex| positions.point(vertex));
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        for (vertex, corner) in triangle.into_iter().zip(corners) {
            if let Some(Some((sum, count))) = used.get_mut(vertex as usize) {
                (*sum, *count) = (*sum + middle - corner, *count + 1.0);
            }
        }
    }
    let used = (0..).zip(&used).filter_map(|(vertex, slot)| slot.map(|(sum, count)| (vertex, sum / count.max(1.0))));
    let step = used.clone().count().div_ceil(most).max(1);
    used.step_by(step).collect()
}

/// Copies of vertices, each put at a new position with its other attributes as they were.
fn moved(mesh: &Mesh, positions: &Stream, vertices: &[(u32, Vec3)], mode: Mode) -> Mesh {
    let copy = |stream: &Stream| {
        if stream.layout.divisor > 0 {
            return stream.clone();
        }
        let mut numbers = Vec::new();
        for &(vertex, position) in vertices {
            let value = stream.read(vertex);
            numbers.extend(if stream.name == positions.name { position.extend(value.w) } else { value }.to_array());
        }
        Stream::of_floats(&stream.name, 4, &numbers)
    };
    Mesh { mode, streams: mesh.streams.iter().map(copy).collect(), indices: None }
}

/// Two triangles for each character, centred on the anchor: x and y in CSS pixels, then u and v in the lettering.
fn letter(text: &str, corners: &mut Vec<f32>) {
    for (place, character) in text.bytes().enumerate() {
        let glyph = GLYPHS.bytes().position(|glyph| glyph == character).unwrap_or(0) as u32;
        let cell = Vec2::new((glyph % GLYPH_GRID) as f32, (glyph / GLYPH_GRID) as f32);
        let centre = (place as f32 - (text.len() - 1) as f32 / 2.0) * GLYPH_ADVANCE;
        // The quads meet edge to edge to make one plate, with a margin at each end.
        let reach = |is_end: bool| GLYPH_ADVANCE / 2.0 + if is_end { PLATE_MARGIN } else { 0.0 };
        let (left, right, top) = (-reach(place == 0), reach(place + 1 == text.len()), GLYPH_CELL / 2.0 - 1.0);
        for (x, y) in [(left, top), (right, top), (left, -top), (left, -top), (right, top), (right, -top)] {
            let uv = (cell + 0.5 + Vec2::new(x, -y) / GLYPH_CELL) / GLYPH_GRID as f32;
            corners.extend([centre + x, y, uv.x, uv.y]);
        }
    }
}

fn corner_stream(corners: &[f32]) -> Stream {
    Stream::of_floats("glassbox_corner", 4, corners)
}

fn world_points(points: &[Vec3]) -> Stream {
    Stream::of_floats("position", 3, &points.iter().flat_map(Vec3::to_array).collect::<Vec<_>>())
}

pub fn axis(axis: usize, length: f32) -> Mesh {
    Mesh { mode: Mode::Lines, streams: vec![world_points(&[Vec3::ZERO, Vec3::AXES[axis] * length])], indices: None }
}

pub fn axis_label(axis: usize, length: f32) -> Mesh {
    let mut corners = Vec::new();
    letter(["X", "Y", "Z"][axis], &mut corners);
    let anchors = world_points(&[Vec3::AXES[axis] * length * 1.07; 6]);
    Mesh { mode: Mode::Triangles, streams: vec![anchors, corner_stream(&corners)], indices: None }
}
