//! What the page shows of a scene, apart from its picture. It stays small however large the meshes and images.

use schemars::JsonSchema;
use serde::Serialize;

use super::Frame;
use crate::scene::Document;
use crate::scene::widgets::ControlView;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    pub title: &'a str,
    pub lesson: &'a str,
    pub programs: Vec<ProgramView<'a>>,
    pub controls: Vec<ControlView<'a>>,
    /// Seconds that the scrubber spans, if anything moves.
    pub duration: Option<f64>,
    pub has_handles: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct ProgramView<'a> {
    pub name: &'a str,
    pub vertex: &'a str,
    pub fragment: &'a str,
}

impl<'a> Summary<'a> {
    pub fn new(document: &'a Document, frame: &Frame) -> Self {
        let scene = &document.scene;
        let programs = scene.programs.iter();
        Self {
            title: &scene.title,
            lesson: &scene.lesson,
            programs: programs
                .map(|(name, text)| ProgramView { name, vertex: &text.vertex.0, fragment: &text.fragment.0 })
                .collect(),
            controls: document.controls(),
            duration: frame.duration.map(f64::from),
            has_handles: !scene.handles.is_empty(),
        }
    }
}
