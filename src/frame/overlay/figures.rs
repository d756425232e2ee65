//! The geometry of overlays, in the space of the mesh that they describe.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::frame::mesh::{Indices, Mesh, Stream, triangle_count};
use crate::generate::{GLYPH_GRID, GLYPHS};
use crate::scene::{Mode, Role};

/// Of more vertices than the first figure, only about as many as the second are picked, as more would bury the shape.
const MOST_NUMBERS: (usize, usize) = (100, 10);
const MOST_NORMALS: (usize, usize) = (600, 400);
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
            (Self::Edges, Some(_)) => edges(mesh, range),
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
    let length = 0.25 * positions.bounds().1;
    let mut ends = Vec::new();
    let mut add = |vertex, from: Vec3, normal: Vec3| {
        let along = normal.normalize_or_zero() * length;
        let (tip, across) = (from + along, along.cross(Vec3::new(0.3, 0.8, 0.5)) * 0.12);
        let neck = tip - along * 0.25;
        for end in [from, neck + across, neck - across] {
            ends.extend([(vertex, tip), (vertex, end)]);
        }
    };
    if let Some(normals) = mesh.stream_for(Role::Normal) {
        for (vertex, _) in sample(mesh, range, positions, MOST_NORMALS) {
            add(vertex, positions.point(vertex), normals.point(vertex));
        }
    } else {
        let count = triangle_count(mesh.mode, range.len() as u32) as usize;
        for triangle in mesh.triangles(range).step_by(spacing(count, MOST_NORMALS)) {
            let (middle, normal) = face(positions, triangle);
            add(triangle[0], middle, normal);
        }
    }
    moved(mesh, positions, &ends, Mode::Lines)
}

fn numbers(mesh: &Mesh, range: &Range<u32>, positions: &Stream) -> Mesh {
    let (centre, radius) = positions.bounds();
    let (mut anchors, mut corners, mut facings) = (Vec::new(), Vec::new(), Vec::new());
    for (vertex, around) in sample(mesh, range, positions, MOST_NUMBERS) {
        letter(&format!("{vertex}"), &mut corners);
        // Drawn in from the corner, so that vertices at one place in different faces can all be read.
        let anchor = positions.point(vertex) + around.inward / around.triangles.max(1.0) * 0.3;
        // Winding may be wrong or mixed, so outward is away from the centre. A flat shape has no outward side.
        let normal = around.normal.normalize_or_zero();
        let height = normal.dot(anchor - centre);
        let facing = if height.abs() > 0.01 * radius { normal * height } else { Vec3::ZERO };
        while anchors.len() < corners.len() / 4 {
            anchors.push((vertex, anchor));
            facings.push(facing);
        }
    }
    let mut labels = moved(mesh, positions, &anchors, Mode::Triangles);
    labels.streams.push(corner_stream(&corners));
    labels.streams.push(vector_stream("glassbox_facing", &facings));
    labels
}

/// Sums over the triangles that meet at a vertex.
#[derive(Clone, Copy, Default)]
struct Around {
    /// From the vertex to their middles.
    inward: Vec3,
    normal: Vec3,
    triangles: f32,
}

fn spacing(count: usize, (most, picked): (usize, usize)) -> usize {
    if count > most { count.div_ceil(picked) } else { 1 }
}

/// A pick of the vertices in use.
fn sample(mesh: &Mesh, range: &Range<u32>, positions: &Stream, most: (usize, usize)) -> Vec<(u32, Around)> {
    let mut used = vec![None; positions.count() as usize];
    for position in range.clone() {
        if let Some(slot) = used.get_mut(mesh.vertex_at(position) as usize) {
            *slot = Some(Around::default());
        }
    }
    for triangle in mesh.triangles(range) {
        let (middle, normal) = face(positions, triangle);
        for vertex in triangle {
            if let Some(Some(around)) = used.get_mut(vertex as usize) {
                around.inward += middle - positions.point(vertex);
                around.normal += normal;
                around.triangles += 1.0;
            }
        }
    }
    let used = (0..).zip(&used).filter_map(|(vertex, around)| Some((vertex, (*around)?)));
    used.clone().step_by(spacing(used.count(), most)).collect()
}

/// A triangle's middle, and its normal by winding.
fn face(positions: &Stream, [a, b, c]: [u32; 3]) -> (Vec3, Vec3) {
    let (a, b, c) = (positions.point(a), positions.point(b), positions.point(c));
    ((a + b + c) / 3.0, (b - a).cross(c - a))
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

fn vector_stream(name: &str, vectors: &[Vec3]) -> Stream {
    Stream::of_floats(name, 3, bytemuck::cast_slice(vectors))
}

pub fn axis(axis: usize, length: f32) -> Mesh {
    Mesh {
        mode: Mode::Lines,
        streams: vec![vector_stream("position", &[Vec3::ZERO, Vec3::AXES[axis] * length])],
        indices: None,
    }
}

pub fn axis_label(axis: usize, length: f32) -> Mesh {
    let mut corners = Vec::new();
    letter(["X", "Y", "Z"][axis], &mut corners);
    let anchors = vector_stream("position", &[Vec3::AXES[axis] * length * 1.07; 6]);
    Mesh { mode: Mode::Triangles, streams: vec![anchors, corner_stream(&corners)], indices: None }
}
