//! Indexed triangles, and the one routine that turns a parametric surface into them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec2};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// Seen from outside, u runs right and v runs up.
    pub uv: [f32; 2],
    /// Along +u. `cross(normal, tangent.xyz) * tangent.w` is along +v.
    pub tangent: [f32; 4],
}

impl Vertex {
    pub(super) fn new(position: Vec3, normal: Vec3, tangent: Vec3, uv: Vec2) -> Self {
        Self {
            // Adding zero turns -0 into +0, so the copies of a pole match bit for bit.
            position: (position + 0.0).into(),
            normal: normal.normalize().into(),
            uv: uv.into(),
            // No shape mirrors its texture, so every frame is right-handed.
            tangent: tangent.normalize().extend(1.0).into(),
        }
    }
}

/// Triangles, counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Geometry {
    /// Samples `surface` on a grid over the unit square. Seen from outside, its x must run right and its y up.
    pub(super) fn add_surface(&mut self, columns: u32, rows: u32, surface: &dyn Fn(Vec2) -> Vertex) {
        let first = self.vertices.len() as u32;
        for row in 0..rows + 1 {
            for column in 0..columns + 1 {
                self.vertices.push(surface(vec2(column as f32 / columns as f32, row as f32 / rows as f32)));
            }
        }
        for row in 0..rows {
            for column in 0..columns {
                let below = first + row * (columns + 1) + column;
                let above = below + columns + 1;
                self.add_triangle([below, below + 1, above + 1]);
                self.add_triangle([below, above + 1, above]);
            }
        }
    }

    fn add_triangle(&mut self, corners: [u32; 3]) {
        let position = |corner: usize| self.vertices[corners[corner] as usize].position;
        // At a pole a whole row of the grid is one point, and half of each cell has no area.
        if (0..3).all(|corner| position(corner) != position((corner + 1) % 3)) {
            self.indices.extend_from_slice(&corners);
        }
    }

    /// Gives each triangle three vertices of its own, with the normal and tangent of its plane.
    pub(super) fn faceted(mut self) -> Self {
        let mut vertices = Vec::with_capacity(self.indices.len());
        for triangle in self.indices.chunks_exact_mut(3) {
            let corner = |corner: usize| &self.vertices[triangle[corner] as usize];
            let edge = |to| Vec3::from(corner(to).position) - Vec3::from(corner(0).position);
            let rise = |to| corner(to).uv[1] - corner(0).uv[1];
            let normal = edge(1).cross(edge(2));
            // The blend of the two edges along which v does not change.
            let tangent = edge(1) * rise(2) - edge(2) * rise(1);
            for index in triangle {
                let Vertex { position, uv, .. } = self.vertices[*index as usize];
                *index = vertices.len() as u32;
                vertices.push(Vertex::new(position.into(), normal, tangent, uv.into()));
            }
        }
        Self { vertices, indices: self.indices }
    }
}
