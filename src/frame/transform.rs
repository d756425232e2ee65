//! A draw's transform steps, multiplied out into its model matrix.

use glam::{Mat3A, Mat4, Vec3};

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

    pub fn at(&self, moment: &Moment) -> Mat4 {
        let mut model = Mat4::IDENTITY;
        for Step { kind, scalars } in &self.0 {
            let vector = || match &scalars[..] {
                [x, y, z] => Vec3::new(x.at(moment), y.at(moment), z.at(moment)),
                _ => Vec3::splat(scalars[0].at(moment)),
            };
            model *= match *kind {
                Kind::Translate => Mat4::from_translation(vector()),
                Kind::Rotate(axis) => Mat4::from_axis_angle(axis, scalars[0].at(moment).to_radians()),
                Kind::Scale => Mat4::from_scale(vector()),
                Kind::Matrix => Mat4::from_cols_array(&std::array::from_fn(|index| scalars[index].at(moment))),
            };
        }
        model
    }
}

/// Keeps normals at right angles to their surface under uneven scale.
pub fn normal_matrix(matrix: &Mat4) -> Mat4 {
    Mat4::from_mat3a(Mat3A::from_mat4(*matrix).inverse().transpose())
}
