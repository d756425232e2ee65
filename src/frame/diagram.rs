//! The first few vertices of a mesh, byte by byte, read as its attributes really read them.

use schemars::JsonSchema;
use serde::Serialize;

use super::Resources;
use super::mesh::Stream;
use crate::scene::Scene;

const VERTICES_SHOWN: u32 = 4;

/// One buffer.
#[derive(Serialize, JsonSchema)]
pub struct ByteDiagram<'a> {
    pub bytes: u32,
    pub attributes: Vec<DiagramAttribute<'a>>,
}

#[derive(Serialize, JsonSchema)]
pub struct DiagramAttribute<'a> {
    pub name: &'a str,
    pub offset: u32,
    /// Bytes from one vertex to the next.
    pub stride: u32,
    /// Bytes to a vertex.
    pub bytes: u32,
    /// The components of each vertex shown.
    pub values: Vec<Vec<f64>>,
}

impl Resources {
    pub fn diagrams(&self, scene: &Scene, mesh: &str) -> Vec<ByteDiagram<'_>> {
        let streams = scene.meshes.position(mesh).map_or(&[][..], |mesh| &self.meshes[mesh].streams);
        let mut diagrams = Vec::new();
        for (index, stream) in streams.iter().enumerate() {
            let shares_buffer = |other: &&Stream| other.layout.buffer == stream.layout.buffer;
            if !streams[..index].iter().any(|other| shares_buffer(&other)) {
                let attributes = streams.iter().filter(shares_buffer).map(attribute).collect();
                diagrams.push(ByteDiagram { bytes: stream.bytes.len() as u32, attributes });
            }
        }
        diagrams
    }
}

fn attribute(stream: &Stream) -> DiagramAttribute<'_> {
    let layout = stream.layout;
    let components =
        |vertex| stream.read(vertex).to_array().into_iter().take(layout.size as usize).map(f64::from).collect();
    let values = (0..stream.count().min(VERTICES_SHOWN)).map(components).collect();
    DiagramAttribute { name: &stream.name, offset: layout.offset, stride: layout.step(), bytes: layout.bytes(), values }
}
