//! What each control shows, read from the document, and the patch that moving it makes.

use schemars::JsonSchema;
use serde::Serialize;

use super::patch::assignment;
use super::{Document, ImageType, Json, Settings, Slider, Widget, pointer_to};

#[derive(Serialize, JsonSchema)]
pub struct ControlView<'a> {
    /// Its place in the scene's `controls`.
    pub index: u32,
    pub label: &'a str,
    pub widget: WidgetView<'a>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum WidgetView<'a> {
    Slider { parts: &'a [String], values: Vec<f64>, min: f64, max: f64, step: f64, unit: &'a str },
    Color { rgb: Vec<f64> },
    Toggle { on: bool },
    Choice { options: Vec<&'a str>, chosen: Option<u32> },
    Picture { texture: &'a str, opened: bool },
    Bytes { mesh: &'a str },
    Save { types: &'a [ImageType] },
}

impl Document {
    /// The controls that apply now. One whose place in the scene was edited away is left out.
    pub fn controls(&self) -> Vec<ControlView<'_>> {
        let controls = (0..).zip(&self.scene.controls).filter(|(_, control)| self.holds(&control.when));
        controls
            .filter_map(|(index, control)| {
                Some(ControlView { index, label: &control.label, widget: self.view(&control.widget)? })
            })
            .collect()
    }

    /// The patch for a control set to `values`: its numbers, the index of a choice, or 1 and 0 for on and off.
    pub fn control_patch(&self, index: usize, values: &[f64]) -> Option<Json> {
        let mut operations = Vec::new();
        let mut set = |pointer: &str, value| operations.extend(assignment(&self.json, pointer, value));
        let settings = match &self.scene.controls.get(index)?.widget {
            Widget::Slider(slider) => {
                for pointer in &slider.at {
                    for (place, value) in slider_places(slider, pointer).iter().zip(values) {
                        set(place, Json::Number(value * slider.times.unwrap_or(1.0) + slider.plus));
                    }
                }
                None
            }
            Widget::Color(pointers) => {
                for pointer in pointers {
                    items(pointer, 0, 3).iter().zip(values).for_each(|(place, &value)| set(place, Json::Number(value)));
                }
                None
            }
            Widget::Toggle(toggle) => Some(if *values.first()? == 0.0 { &toggle.off } else { &toggle.on }),
            Widget::Choice(options) => Some(&options.get(*values.first()? as usize)?.set),
            Widget::Picture(texture) => {
                set(&image_pointer(texture), Json::Null);
                None
            }
            Widget::Bytes(_) | Widget::Save(_) => return None,
        };
        settings.into_iter().flat_map(Settings::iter).for_each(|(pointer, value)| set(pointer, value.clone()));
        Some(Json::list(operations))
    }

    /// The patch that sets each pointer to its number.
    pub fn numbers_patch(&self, numbers: &[(String, f64)]) -> Json {
        let set = |(pointer, number): &(String, f64)| assignment(&self.json, pointer, Json::Number(*number));
        Json::list(numbers.iter().filter_map(set).collect())
    }

    pub fn holds(&self, settings: &Settings) -> bool {
        settings.iter().all(|(pointer, value)| self.json.at(pointer).unwrap_or(&Json::Null) == value)
    }

    pub fn color_at(&self, pointer: &str) -> Option<Vec<f64>> {
        self.numbers_at(&items(pointer, 0, 3))
    }

    fn numbers_at(&self, pointers: &[String]) -> Option<Vec<f64>> {
        pointers.iter().map(|pointer| self.json.at(pointer)?.as_number()).collect()
    }

    fn view<'a>(&self, widget: &'a Widget) -> Option<WidgetView<'a>> {
        Some(match widget {
            Widget::Slider(slider) => {
                let mut values = self.numbers_at(&slider_places(slider, slider.at.first()?))?;
                values.iter_mut().for_each(|value| *value = (*value - slider.plus) / slider.times.unwrap_or(1.0));
                let Slider { ref parts, min, max, step, ref unit, .. } = *slider;
                WidgetView::Slider { parts, values, min, max, step, unit }
            }
            Widget::Color(pointers) => WidgetView::Color { rgb: self.color_at(pointers.first()?)? },
            Widget::Toggle(toggle) => WidgetView::Toggle { on: self.holds(&toggle.on) },
            Widget::Choice(options) => WidgetView::Choice {
                options: options.iter().map(|option| option.label.as_str()).collect(),
                chosen: options.iter().position(|option| self.holds(&option.set)).map(|index| index as u32),
            },
            Widget::Picture(name) => {
                let texture = self.scene.textures.get(name)?;
                WidgetView::Picture { texture: name, opened: texture.src.is_some() && texture.generate.is_some() }
            }
            Widget::Bytes(mesh) => self.scene.meshes.get(mesh).map(|_| WidgetView::Bytes { mesh })?,
            Widget::Save(types) => WidgetView::Save { types },
        })
    }
}

/// Where a texture keeps its image.
pub fn image_pointer(texture: &str) -> String {
    pointer_to("/textures", texture) + "/src"
}

fn slider_places(slider: &Slider, pointer: &str) -> Vec<String> {
    if slider.parts.is_empty() { vec![pointer.into()] } else { items(pointer, slider.first, slider.parts.len()) }
}

fn items(list: &str, first: u32, count: usize) -> Vec<String> {
    (0..count as u64).map(|offset| format!("{list}/{}", u64::from(first) + offset)).collect()
}
