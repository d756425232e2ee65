//! Cameras, as written in a scene.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    pub eye: [f32; 3],
    pub target: [f32; 3],
    pub up: [f32; 3],
    pub perspective: Option<Perspective>,
    pub orthographic: Option<Orthographic>,
    pub frustum: Option<Frustum>,
    /// Which one is in use, where several are given so that a control can switch between them.
    pub projection: Option<ProjectionKind>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            eye: [0.0, 0.0, 3.0],
            target: [0.0; 3],
            up: [0.0, 1.0, 0.0],
            perspective: None,
            orthographic: None,
            frustum: None,
            projection: None,
        }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ProjectionKind {
    Perspective,
    Orthographic,
    Frustum,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Perspective {
    /// Degrees across the viewport's shorter side.
    pub fov: Option<f32>,
    /// Degrees from top to bottom, in place of `fov`.
    pub fov_y: Option<f32>,
    /// The width over the height of what is kept in view. `fov` spans its height.
    pub aspect: f32,
    pub near: f32,
    pub far: f32,
}

impl Perspective {
    pub fn degrees(&self) -> f32 {
        self.fov_y.or(self.fov).unwrap_or(45.0)
    }
}

impl Default for Perspective {
    fn default() -> Self {
        Self { fov: None, fov_y: None, aspect: 1.0, near: 0.1, far: 100.0 }
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Orthographic {
    /// The full extent across the viewport's shorter side.
    pub size: f32,
    /// The width over the height of what is kept in view. `size` spans its height.
    pub aspect: f32,
    /// A texture. A square of side `size` then takes its shape, and fits the viewport whole.
    pub fit: Option<String>,
    pub near: f32,
    pub far: f32,
}

impl Default for Orthographic {
    fn default() -> Self {
        Self { size: 2.0, aspect: 1.0, fit: None, near: 0.1, far: 100.0 }
    }
}

/// The edges of the near plane, as in `glFrustum`. They do not follow the viewport's shape.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Frustum {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
    pub near: f32,
    pub far: f32,
}

pub enum Projection {
    Perspective(Perspective),
    Orthographic(Orthographic),
    Frustum(Frustum),
}

impl Camera {
    pub fn projection(&self) -> Projection {
        use ProjectionKind as Kind;
        match (self.projection, &self.orthographic, &self.frustum) {
            (None | Some(Kind::Frustum), _, Some(frustum)) => Projection::Frustum(frustum.clone()),
            (None, Some(_), _) | (Some(Kind::Orthographic), ..) => {
                Projection::Orthographic(self.orthographic.clone().unwrap_or_default())
            }
            _ => Projection::Perspective(self.perspective.clone().unwrap_or_default()),
        }
    }
}
