//! What the page calls. It owns the document, and TypeScript brings it input and animation frames.
//! Times named `now` are the wall clock, in seconds.

use glam::Vec2;
use js_sys::Uint8Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGlContextAttributes, WebGlRenderingContext};

use super::convert::{from_js, to_js};
use crate::frame::{Assets, Clock, Frame, Orbit, Overlays, Resources, Summary};
use crate::generate::Bitmap;
use crate::gpu::Gpu;
use crate::scene::widgets::image_pointer;
use crate::scene::{Document, Json, Text, limits};

#[wasm_bindgen(typescript_custom_section)]
const REPORTS: &str = r#"import type { ByteDiagram, Fault, HandleView, Stats, Summary } from "../reports";"#;

#[wasm_bindgen]
pub struct Player {
    context: WebGlRenderingContext,
    /// `None` while the context is lost.
    gpu: Option<Gpu>,
    document: Option<Document>,
    staged: Option<Staged>,
    assets: Assets,
    resources: Resources,
    frame: Frame,
    clock: Clock,
    orbit: Orbit,
    overlays: Overlays,
    largest_texture: u32,
}

/// A load or an edit that waits for its images. The current picture stays until it is committed.
struct Staged {
    document: Document,
    images: Vec<Text>,
    resets_orbit: bool,
}

/// Where an opened image goes.
#[wasm_bindgen(getter_with_clone)]
pub struct ImageSlot {
    #[wasm_bindgen(readonly)]
    pub pointer: String,
    #[wasm_bindgen(readonly, js_name = powerOfTwo)]
    pub power_of_two: bool,
}

/// Loading and editing.
#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &HtmlCanvasElement) -> Result<Player, JsError> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_alpha(false);
        attributes.set_stencil(true);
        let context =
            canvas.get_context_with_context_options("webgl", &attributes).ok().flatten().ok_or_else(|| {
                JsError::new(
                    "This browser would not start WebGL. Turn on hardware acceleration or WebGL in its settings and \
                 reload, or try another browser.",
                )
            })?;
        let mut player = Self {
            context: context.unchecked_into(),
            gpu: None,
            document: None,
            staged: None,
            assets: Assets::default(),
            resources: Resources::default(),
            frame: Frame::default(),
            clock: Clock::default(),
            orbit: Orbit::default(),
            overlays: Overlays { pixel_ratio: 1.0, ..Overlays::default() },
            largest_texture: limits::TARGET_SIDE,
        };
        player.restore_context();
        Ok(player)
    }

    /// Reads a scene, and returns the images to provide before [`Self::commit`].
    #[wasm_bindgen(js_name = stageLoad)]
    pub fn stage_load(&mut self, scene: &JsValue) -> Result<Vec<String>, JsError> {
        Ok(self.stage(Document::read(from_js(scene)?)?, true))
    }

    /// The same for a JSON Patch.
    #[wasm_bindgen(js_name = stageEdit)]
    pub fn stage_edit(&mut self, patch: &JsValue) -> Result<Vec<String>, JsError> {
        let current = self.document()?;
        let edited = current.edited(&from_js(patch).map_err(|error| error.under("patch"))?)?;
        let resets_orbit = edited.places_camera_anew(current);
        Ok(self.stage(edited, resets_orbit))
    }

    #[wasm_bindgen(js_name = provideImage)]
    pub fn provide_image(&mut self, index: usize, width: u32, height: u32, rgba: Vec<u8>) {
        self.settle_image(index, Ok(Bitmap { width, height, rgba }));
    }

    #[wasm_bindgen(js_name = refuseImage)]
    pub fn refuse_image(&mut self, index: usize, reason: String) {
        self.settle_image(index, Err(reason));
    }

    pub fn commit(&mut self) -> Result<(), JsError> {
        let Some(Staged { document, resets_orbit, .. }) = self.staged.take() else { return Ok(()) };
        self.resources = self.assets.gather(&document.scene)?;
        self.document = Some(document);
        if resets_orbit {
            self.reset_view();
        }
        self.plan();
        Ok(())
    }

    pub fn scene(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.document()?.json))
    }

    /// `None` if no texture of the scene can hold an image.
    #[wasm_bindgen(js_name = imageSlot)]
    pub fn image_slot(&self, texture: Option<String>) -> Result<Option<ImageSlot>, JsError> {
        let Some(document) = &self.document else { return Ok(None) };
        let slot = document.scene.texture_for_image(texture.as_deref()).map_err(|error| error.within("textures"))?;
        Ok(slot.map(|(name, texture)| ImageSlot {
            pointer: image_pointer(name),
            power_of_two: texture.needs_power_of_two(),
        }))
    }

    #[wasm_bindgen(getter, js_name = largestTexture)]
    pub fn largest_texture(&self) -> u32 {
        self.largest_texture
    }

    #[wasm_bindgen(js_name = largestImageFile)]
    pub fn largest_image_file() -> u32 {
        limits::IMAGE_FILE_BYTES
    }

    #[wasm_bindgen(js_name = controlPatch)]
    pub fn control_patch(&self, index: usize, values: &[f64]) -> JsValue {
        patch_or_nothing(self.document.as_ref().and_then(|document| document.control_patch(index, values)))
    }

    #[wasm_bindgen(js_name = dragPatch)]
    pub fn drag_patch(&self, index: usize, x: f32, y: f32) -> JsValue {
        let (to, seconds) = (Vec2::new(x, y), self.clock.seconds());
        let patch = |document| self.frame.drag_patch(document, index, to, seconds, &self.orbit);
        patch_or_nothing(self.document.as_ref().and_then(patch))
    }
}

/// Drawing.
#[wasm_bindgen]
impl Player {
    /// Draws the scene as it is at `now`.
    pub fn tick(&mut self, now: f64) {
        self.clock.advance(now);
        self.orbit.coast(&self.frame, now);
        self.draw(true);
    }

    /// Whether a later tick would draw something else.
    #[wasm_bindgen(getter, js_name = isMoving)]
    pub fn is_moving(&self) -> bool {
        self.gpu.is_some() && (self.orbit.is_coasting() || (self.clock.is_playing() && self.frame.duration.is_some()))
    }

    /// The frame as last shown, without overlays: RGBA, bottom row first.
    #[wasm_bindgen(js_name = readFrame)]
    pub fn read_frame(&mut self) -> Result<Uint8Array, JsError> {
        self.draw(false);
        let pixels = self.gpu.as_ref().and_then(|gpu| gpu.read_pixels(self.frame.canvas));
        self.draw(true);
        pixels.ok_or_else(|| {
            JsError::new("The browser has taken WebGL away for now. Try again when the picture is back.")
        })
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.context.drawing_buffer_width() as u32
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.context.drawing_buffer_height() as u32
    }

    #[wasm_bindgen(js_name = setOverlays)]
    pub fn set_overlays(&mut self, shown: &JsValue, pixel_ratio: f32) -> Result<(), JsError> {
        let overlays = Overlays { pixel_ratio, ..from_js(shown)?.read()? };
        if std::mem::replace(&mut self.overlays, overlays) != overlays {
            self.plan();
        }
        Ok(())
    }

    /// The lost context's objects are forgotten, never deleted: their names may mean others in the next one.
    #[wasm_bindgen(js_name = loseContext)]
    pub fn lose_context(&mut self) {
        self.gpu = None;
    }

    #[wasm_bindgen(js_name = restoreContext)]
    pub fn restore_context(&mut self) {
        self.gpu = Gpu::new(&self.context);
        if let Some(largest) = self.gpu.as_ref().map(Gpu::largest_texture).filter(|&side| side > 0) {
            self.largest_texture = largest.min(limits::IMAGE_SIDE);
        }
        self.plan();
    }

    pub fn dispose(self) {
        self.gpu.into_iter().for_each(Gpu::release);
    }
}

/// The clock and the view. Drags are in shorter sides of the canvas.
#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(getter)]
    pub fn seconds(&self) -> f64 {
        self.clock.seconds()
    }

    #[wasm_bindgen(getter, js_name = isPlaying)]
    pub fn is_playing(&self) -> bool {
        self.clock.is_playing()
    }

    #[wasm_bindgen(js_name = pauseAt)]
    pub fn pause_at(&mut self, seconds: f64) {
        self.clock.pause_at(seconds);
    }

    pub fn play(&mut self) {
        self.clock.play();
    }

    pub fn turn(&mut self, right: f32, down: f32, now: f64) {
        self.orbit.turn(&self.frame, Vec2::new(right, down), now);
    }

    /// Returns whether the view coasts on.
    pub fn release(&mut self, now: f64) -> bool {
        self.orbit.release(now);
        self.orbit.is_coasting()
    }

    pub fn zoom(&mut self, factor: f32) {
        self.orbit.zoom_by(&self.frame, factor);
    }

    pub fn pan(&mut self, right: f32, down: f32) {
        self.orbit.pan(&self.frame, Vec2::new(right, down));
    }

    #[wasm_bindgen(js_name = resetView)]
    pub fn reset_view(&mut self) {
        self.orbit = Orbit::default();
    }
}

/// What the page shows.
#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> Result<JsValue, JsError> {
        Ok(report(&Summary::new(self.document()?, &self.frame)))
    }

    #[wasm_bindgen(unchecked_return_type = "Fault[]")]
    pub fn faults(&self) -> JsValue {
        report(&self.frame.faults)
    }

    #[wasm_bindgen(unchecked_return_type = "Stats")]
    pub fn stats(&self) -> JsValue {
        report(&self.frame.stats())
    }

    #[wasm_bindgen(unchecked_return_type = "HandleView[]")]
    pub fn handles(&self) -> Result<JsValue, JsError> {
        Ok(report(&self.frame.handles(self.document()?, self.clock.seconds(), &self.orbit)))
    }

    #[wasm_bindgen(unchecked_return_type = "ByteDiagram[]")]
    pub fn diagrams(&self, mesh: &str) -> Result<JsValue, JsError> {
        Ok(report(&self.resources.diagrams(&self.document()?.scene, mesh)))
    }
}

impl Player {
    fn document(&self) -> Result<&Document, JsError> {
        self.document.as_ref().ok_or_else(|| JsError::new("No scene has been loaded yet."))
    }

    fn stage(&mut self, document: Document, resets_orbit: bool) -> Vec<String> {
        let images = self.assets.missing_images(&document.scene);
        let sources = images.iter().map(|src| src.0.to_string()).collect();
        self.staged = Some(Staged { document, images, resets_orbit });
        sources
    }

    fn settle_image(&mut self, index: usize, image: Result<Bitmap, String>) {
        if let Some(src) = self.staged.as_ref().and_then(|staged| staged.images.get(index)) {
            self.assets.add_image(src, image);
        }
    }

    fn plan(&mut self) {
        // The old frame goes first, so that the buffers which only it held can be deleted.
        self.frame = Frame::default();
        let (Some(document), Some(gpu)) = (&self.document, &mut self.gpu) else { return };
        self.frame = Frame::plan(&document.scene, &self.resources, &mut self.assets, &self.overlays, gpu);
        if gpu.prepare(&self.frame).is_none() {
            // Every shader fails on a lost context, through no fault of its own.
            (self.gpu, self.frame) = (None, Frame::default());
        }
    }

    fn draw(&mut self, with_overlays: bool) {
        let canvas = [self.width(), self.height()];
        if let Some(gpu) = self.gpu.as_mut().filter(|_| !canvas.contains(&0)) {
            self.frame.update(self.clock.seconds(), canvas, &self.orbit);
            gpu.draw(&self.frame, with_overlays);
        }
    }
}

fn report(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true)).unwrap_or_default()
}

fn patch_or_nothing(patch: Option<Json>) -> JsValue {
    to_js(&patch.unwrap_or_else(|| Json::list(Vec::new())))
}
