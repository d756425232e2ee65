//! Every demo against its reference picture. `npm run pictures` makes the references again, and the browser test
//! of the same name writes the actual picture and a difference map when one fails.
#![cfg(target_arch = "wasm32")]

mod support;

use include_dir::{Dir, include_dir};
use support::canvas::Canvas;
use support::{demo, demo_ids};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

static REFERENCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/pictures");

const SECONDS: f64 = 1.0;
const TOLERANCE: u8 = 12;
/// Drivers differ along edges.
const MOST_DIFFERENT: f32 = 0.01;

fn problem(canvas: &mut Canvas, id: &str) -> Option<String> {
    let Some(file) = REFERENCES.get_file(format!("{id}.png")) else { return Some("it has no reference".into()) };
    let reference = image::load_from_memory(file.contents()).unwrap().into_rgb8();
    let picture = canvas.load(&demo(id)).picture_at(SECONDS);
    assert_eq!(picture.dimensions(), reference.dimensions());
    let pairs = picture.pixels().zip(reference.pixels());
    let different = pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > TOLERANCE)).count();
    let fraction = different as f32 / picture.pixels().len() as f32;
    let fault = canvas.faults().first().map(ToString::to_string);
    fault.or((fraction > MOST_DIFFERENT).then(|| format!("{:.1}% of its pixels differ", 100.0 * fraction)))
}

#[wasm_bindgen_test]
fn every_demo_matches_its_reference() {
    let mut canvas = Canvas::new(240, 180);
    let problems: Vec<_> = demo_ids().into_iter().filter_map(|id| Some((id, problem(&mut canvas, id)?))).collect();
    assert!(problems.is_empty(), "{problems:#?}");
    assert_eq!(REFERENCES.files().count(), demo_ids().len(), "a reference has no demo");
}
