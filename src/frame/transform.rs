//! A draw's transform steps, multiplied out into its model matrix.

use glam::{Mat3A, Mat4, Vec3, Vec4};

use crate::scene::{self, Moment, Scalar, Scene};

#[derive(Default)]
pub struct Transform(Vec<Step>);

struct Step {
    kind: Kind,
    scalars: Vec<Scalar>,
}

enum Kind {
    Translate,
    Rotate(Vec3),
    Scale,
    Matrix,
}

impl Transform {
    pub fn new(scene: &Scene, steps: &[scene::Step]) -> Self {
        let step = |step: &scene::Step| {
            let (kind, value) = match step {
                scene::Step::Translate(by) => (Kind::Translate, by),
                // An axis of no length is no rotation.
                scene::Step::Rotate(turn) => (Kind::Rotate(Vec3::from(turn.axis).try_normalize()?), &turn.degrees),
                scene::Step::Scale(by) => (Kind::Scale, by),
                scene::Step::Matrix(columns) => (Kind::Matrix, columns),
            };
            Some(Step { kind, scalars: scene.scalars(value).to_vec() })
        };
        Self(steps.iter().filter_map(step).collect())
    }

    pub fn scalars(&self) -> impl Iterator<Item = &Scalar> {
        self.0.iter().flat_map(|step| &step.scalars)
    }

    /// This runs for every copy of every frame, so each step changes only the columns that it can.
    pub fn apply(&self, moment: &Moment, model: &mut Mat4) {
        let (mut x, mut y, mut z, mut w) = (Vec4::X, Vec4::Y, Vec4::Z, Vec4::W);
        for Step { kind, scalars } in &self.0 {
            let first = scalars[0].at(moment);
            let vector = match &scalars[..] {
                [_, second, third] => Vec3::new(first, second.at(moment), third.at(moment)),
                _ => Vec3::splat(first),
            };
            match *kind {
                Kind::Translate => w += x * vector.x + y * vector.y + z * vector.z,
                Kind::Scale => (x, y, z) = (x * vector.x, y * vector.y, z * vector.z),
                Kind::Rotate(axis) => {
                    // Rodrigues: a column keeps its part along the axis, and the rest of it turns.
                    let (sin, cos) = first.to_radians().sin_cos();
                    let along = (x * axis.x + y * axis.y + z * axis.z) * (1.0 - cos);
                    (x, y, z) = (
                        x * cos + (y * axis.z - z * axis.y) * sin + along * axis.x,
                        y * cos + (z * axis.x - x * axis.z) * sin + along * axis.y,
                        z * cos + (x * axis.y - y * axis.x) * sin + along * axis.z,
                    );
                }
                Kind::Matrix => {
                    let columns: Vec<_> = scalars.iter().map(|scalar| scalar.at(moment)).collect();
                    Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } =
                        Mat4::from_cols(x, y, z, w) * Mat4::from_cols_slice(&columns);
                }
            }
        }
        (model.x_axis, model.y_axis, model.z_axis, model.w_axis) = (x, y, z, w);
    }
}

/// Keeps normals at right angles to their surface under uneven scale.
pub fn normal_matrix(matrix: &Mat4) -> Mat4 {
    Mat4::from_mat3a(Mat3A::from_mat4(*matrix).inverse().transpose())
}
