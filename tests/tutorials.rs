//! The tutorial demos on a real context, at pixels worked out from the tutorials' figures.
#![cfg(target_arch = "wasm32")]

mod support;

use glassbox::export::encode;
use glassbox::generate::Bitmap;
use glassbox::scene::ImageType;
use image::RgbImage;
use serde_json::{Value, json};
use support::canvas::{Canvas, assert_color, draw};
use support::{With, data_uri, demo};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const YELLOW: [u8; 3] = [255, 255, 0];
const BLUE: [u8; 3] = [15, 24, 239];
const GREEN: [u8; 3] = [50, 255, 7];
const MAGENTA: [u8; 3] = [255, 0, 255];
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];

/// On black, through a camera under which a unit is 100 pixels.
fn seen_from(scene: Value, eye: [i32; 3], up: [i32; 3]) -> Value {
    let camera = json!({ "eye": eye, "up": up, "orthographic": { "size": 2.41 } });
    scene.with("/camera", camera).with("/passes/0/clear", json!([0, 0, 0, 1]))
}

fn face_on(scene: Value) -> RgbImage {
    draw(&seen_from(scene, [0, 0, 3], [0, 1, 0]), 241, 241)
}

fn at(x: f32, y: f32) -> [u32; 2] {
    [(120.0 + 100.0 * x).round() as u32, (120.0 - 100.0 * y).round() as u32]
}

/// Yellow and blue above green and magenta.
fn quarters(width: u32, height: u32) -> Value {
    let texel = |index| {
        let (x, y) = (index % width, index / width);
        let [red, green, blue] = [YELLOW, BLUE, GREEN, MAGENTA][(2 * x / width + 2 * (2 * y / height)) as usize];
        [red, green, blue, 255]
    };
    let bitmap = Bitmap { width, height, rgba: (0..width * height).flat_map(texel).collect() };
    json!(data_uri(&encode(&bitmap, ImageType::Png).unwrap()))
}

#[track_caller]
fn assert_upright(picture: &RgbImage, reach: f32) {
    for (x, y, color) in [(-1.0, 1.0, YELLOW), (1.0, 1.0, BLUE), (-1.0, -1.0, GREEN), (1.0, -1.0, MAGENTA)] {
        assert_color(picture, at(x * reach, y * reach), color, 1);
    }
}

#[wasm_bindgen_test]
fn the_triangle_is_half_red() {
    assert_color(&draw(&demo("triangle"), 64, 64), [32, 32], [128, 0, 0], 0);
    let picture = face_on(demo("triangle"));
    for (x, y, red) in [(0.46, -0.48, 128), (-0.46, -0.48, 128), (0.0, 0.46, 128), (0.3, 0.0, 0), (0.0, -0.52, 0)] {
        assert_color(&picture, at(x, y), [red, 0, 0], 0);
    }
}

#[wasm_bindgen_test]
fn corner_colours_blend_by_their_weights() {
    // (0.2, -0.3) is 0.6 of the red corner, 0.2 of the green and 0.2 of the blue.
    assert_color(&face_on(demo("triangle-colors")), at(0.2, -0.3), [153, 51, 51], 1);
}

#[wasm_bindgen_test]
fn flat_shapes_give_their_vertices_the_four_colours_in_order() {
    let hexagon = [(-0.5, 0.5), (-1.0, 0.0), (-0.5, -0.5), (0.5, -0.5), (1.0, 0.0), (0.5, 0.5)];
    let shapes: [(_, &[(f32, f32)]); 5] = [
        ("rectangle-strip", &[(-0.5, 0.5), (-0.5, -0.5), (0.5, 0.5), (0.5, -0.5)]),
        ("pentagon-strip", &[(-0.5, 0.5), (0.0, 0.8), (-0.5, -0.5), (0.5, 0.5), (0.5, -0.5)]),
        ("pentagon-indexed", &[(-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (0.0, 0.8)]),
        ("hexagon", &hexagon),
        ("spin", &hexagon),
    ];
    for (id, corners) in shapes {
        let picture = face_on(demo(id));
        for (&(x, y), color) in corners.iter().zip([YELLOW, BLUE, GREEN, MAGENTA].into_iter().cycle()) {
            assert_color(&picture, at(x * 0.975, y * 0.975), color, 24);
            assert_color(&picture, at(x * 1.05, y * 1.05), BLACK, 0);
        }
    }
}

#[wasm_bindgen_test]
fn half_a_turn_mirrors_the_hexagon() {
    let picture = Canvas::new(241, 241).load(&seen_from(demo("spin"), [0, 0, 3], [0, 1, 0])).picture_at(4.0);
    assert_color(&picture, at(0.975, 0.0), BLUE, 24);
}

#[wasm_bindgen_test]
fn every_face_of_the_cube_is_wound_outward() {
    for eye in [[3, 0, 0], [-3, 0, 0], [0, 3, 0], [0, -3, 0], [0, 0, 3], [0, 0, -3]] {
        let scene = seen_from(demo("cube-faces"), eye, [1, 2, 3]);
        let culled = draw(&scene.clone().with("~draw/cull", json!("back")), 41, 41);
        // The middle of a face is halfway along the diagonal from blue to magenta.
        assert_color(&culled, [20, 20], [135, 12, 247], 3);
        assert_eq!(culled[(23, 24)], draw(&scene, 41, 41)[(23, 24)]);
    }
}

#[wasm_bindgen_test]
fn flat_textured_shapes_show_the_picture_upright() {
    let with_picture = |id| face_on(demo(id).with("/textures/picture/src", quarters(64, 64)));
    assert_upright(&with_picture("textured-rectangle"), 0.5);
    let half = with_picture("textured-triangle");
    for (x, y, color) in [(-0.8, 0.5, YELLOW), (-0.5, -0.5, GREEN), (0.5, -0.8, MAGENTA), (0.5, 0.5, BLACK)] {
        assert_color(&half, at(x, y), color, 1);
    }
}

#[wasm_bindgen_test]
fn the_pyramid_is_texture_times_vertex_colour() {
    // Halfway from the white tip to the corner (0.5, 0, 1), over the green quarter.
    let picture = face_on(demo("pyramid").with("/textures/picture/src", quarters(64, 64)));
    assert_color(&picture, at(-0.25, -0.25), [38, 128, 7], 2);
}

#[wasm_bindgen_test]
fn the_textured_cube_is_upright_on_its_four_sides() {
    for eye in [[0, 0, 3], [3, 0, 0], [0, 0, -3], [-3, 0, 0]] {
        let scene = demo("textured-cube").with("/textures/picture/src", quarters(64, 64));
        assert_upright(&draw(&seen_from(scene, eye, [0, 1, 0]), 241, 241), 0.25);
    }
}

/// 0.3 × 255 is 76.5, which drivers round either way, so the demo's ambient is a hair above 0.3.
#[wasm_bindgen_test]
fn the_lit_cube_is_255_on_top_and_77_at_the_sides_and_below() {
    for (eye, red) in [([0, 3, 0], 255), ([0, 0, 3], 77), ([-3, 0, 0], 77), ([0, -3, 0], 77)] {
        assert_color(&draw(&seen_from(demo("directional-light"), eye, [1, 2, 3]), 41, 41), [20, 20], [red, 0, 0], 0);
    }
    // Turned 60° from facing the light: 0.3 + cos 60°.
    let tilted =
        demo("directional-light").with("~draw/transform", json!([{ "rotate": { "axis": [1, 0, 0], "degrees": 60 } }]));
    assert_color(&face_on(tilted), at(0.0, 0.25), [204, 0, 0], 1);
}

#[wasm_bindgen_test]
fn the_image_fits_whole_and_centred_at_any_shape() {
    for (image, canvas, shown) in
        [((60, 20), (120, 120), (120, 40)), ((20, 60), (200, 90), (30, 90)), ((40, 20), (60, 200), (60, 30))]
    {
        let scene = demo("image").with("/textures/picture/src", quarters(image.0, image.1));
        let picture = draw(&scene.with("/passes/0/clear", json!([1, 1, 1, 1])), canvas.0, canvas.1);
        let (left, top) = ((canvas.0 - shown.0) / 2, (canvas.1 - shown.1) / 2);
        assert_color(&picture, [left, top], YELLOW, 1);
        assert_color(&picture, [left + shown.0 - 1, top + shown.1 - 1], MAGENTA, 1);
        assert_eq!(picture.pixels().filter(|pixel| pixel.0 != WHITE).count() as u32, shown.0 * shown.1);
    }
}

#[wasm_bindgen_test]
fn the_pentagon_as_points_shows_its_corners_alone() {
    let picture = face_on(demo("pentagon-strip").with("/meshes/pentagon/mode", json!("points")));
    assert_color(&picture, at(-0.52, 0.52), YELLOW, 0);
    assert_color(&picture, at(0.0, 0.8), BLUE, 0);
    assert_color(&picture, at(0.0, 0.0), BLACK, 0);
}
