//! Turning, zooming and panning the camera, and dragging handles through it.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use glam::{Mat4, Vec2, Vec3, vec2};
use glassbox::frame::{Frame, Orbit};
use serde_json::{Value, json};
use support::planning::{assert_near, plan, uniform};
use support::{With, read, square};

fn scene(camera: Value) -> Value {
    let uniforms = json!({ "eye": { "builtin": "eye" }, "clip": { "builtin": "viewProjection" } });
    let fragment = json!("uniform vec3 eye;\nuniform mat4 clip;");
    square().with("/programs/main/fragment", fragment).with("~draw/uniforms", uniforms).with("/camera", camera)
}

fn seen(frame: &mut Frame, orbit: &Orbit) -> (Vec3, Mat4) {
    frame.update(0.0, [100, 100], orbit);
    (Vec3::from_slice(&uniform(frame, "eye", 0)), Mat4::from_cols_slice(&uniform(frame, "clip", 0)))
}

#[test]
fn the_shape_follows_the_pointer() {
    let (mut frame, mut orbit) = (plan(&scene(json!({}))), Orbit::default());
    orbit.turn(&frame, vec2(0.5, 0.0), 0.0);
    assert_near(&seen(&mut frame, &orbit).0.to_array(), &[-3.0, 0.0, 0.0]);
    orbit.pan(&frame, vec2(0.25, 0.25));
    let centre = seen(&mut frame, &orbit).1.project_point3(Vec3::ZERO);
    assert_near(&[centre.x, centre.y], &[0.5, -0.5]);
}

#[test]
fn dragging_past_a_pole_stops_there_and_never_flips() {
    for down in [0.07, -0.07] {
        let (mut frame, mut orbit) = (plan(&scene(json!({ "eye": [0, 2, 2] }))), Orbit::default());
        for _ in 0..40 {
            orbit.turn(&frame, vec2(0.0, down), 0.0);
            let (eye, clip) = seen(&mut frame, &orbit);
            assert!(eye.z > 0.0 && clip.project_point3(Vec3::X).x > 0.0);
        }
        assert!(seen(&mut frame, &orbit).0.y * down.signum() > 2.82);
    }
}

#[test]
fn zoom_stops_with_the_shape_between_the_planes() {
    let camera = json!({ "eye": [0, 0, 10], "perspective": { "near": 5, "far": 20 } });
    let (mut frame, mut orbit) = (plan(&scene(camera)), Orbit::default());
    for (factor, distance) in [(1e-9, 5.0 + 2f32.sqrt()), (1e9, 20.0 - 2f32.sqrt())] {
        orbit.zoom_by(&frame, factor);
        assert_near(&[seen(&mut frame, &orbit).0.z], &[distance]);
    }
}

#[test]
fn a_fling_coasts_briefly_and_as_far_at_any_frame_rate() {
    let coasted = |frame_seconds: f64, released_at| {
        let (mut frame, mut orbit) = (plan(&scene(json!({}))), Orbit::default());
        (1..=5).for_each(|step| orbit.turn(&frame, vec2(0.02, 0.0), 1.0 + f64::from(step) * 0.02));
        orbit.release(released_at);
        (1..=(0.8 / frame_seconds) as u32)
            .for_each(|step| orbit.coast(&frame, released_at + f64::from(step) * frame_seconds));
        assert!(!orbit.is_coasting());
        seen(&mut frame, &orbit).0.x
    };
    let put_down = coasted(0.01, 1.5);
    assert_near(&[put_down], &[-3.0 * (0.1 * std::f32::consts::PI).sin()]);
    assert!(coasted(0.01, 1.11) < put_down - 0.5);
    assert!((coasted(0.01, 1.11) - coasted(0.1, 1.11)).abs() < 0.02);
}

#[test]
fn a_dragged_handle_lands_under_the_pointer() {
    let swinging = json!([{ "sine": { "from": -1, "to": 1, "seconds": 3 } }, 0.5, 0]);
    for (light, distance) in [(json!([1, 0.5, 0]), Value::Null), (swinging, Value::Null), (json!([0, -1, 0]), json!(1))]
    {
        let handles = json!([{ "label": "Light", "at": ["/values/light"], "distance": distance }]);
        let scene = scene(json!({ "eye": [2, 1, 3] })).with("/values/light", light).with("/handles", handles);
        let (frame, document, orbit) = (plan(&scene), read(&scene).unwrap(), Orbit::default());
        let patch = frame.drag_patch(&document, 0, Vec2::new(0.45, 0.4), 1.0, &orbit).unwrap();
        let dragged = document.edited(&patch).unwrap();
        let handle = &frame.handles(&dragged, 1.0, &orbit)[0];
        assert_near(&[handle.x as f32, handle.y as f32], &[0.45, 0.4]);
    }
}

#[test]
fn panning_reaches_every_corner_and_goes_no_further() {
    let (mut frame, mut orbit) = (plan(&scene(json!({ "orthographic": {} }))), Orbit::default());
    orbit.zoom_by(&frame, 0.1);
    frame.update(0.0, [100, 100], &orbit);
    orbit.pan(&frame, vec2(50.0, 50.0));
    let corner = seen(&mut frame, &orbit).1.project_point3(Vec3::new(-1.0, 1.0, 0.0));
    assert_near(&[corner.x, corner.y], &[0.0, 0.0]);
}

#[test]
fn a_camera_that_looks_along_its_up_is_reported() {
    assert_eq!(plan(&scene(json!({ "eye": [0, 4, 0] }))).faults[0].path, "/camera");
}

#[test]
fn a_handle_stays_in_its_box() {
    let handles = json!([{ "label": "Light", "at": ["/values/light"], "within": [[-9, 0.25, -9], [9, 9, 9]] }]);
    let scene = scene(json!({})).with("/values/light", json!([0, 1, 0])).with("/handles", handles);
    let document = read(&scene).unwrap();
    let patch = plan(&scene).drag_patch(&document, 0, vec2(0.5, 1.0), 0.0, &Orbit::default()).unwrap();
    assert_eq!(document.edited(&patch).unwrap().json.at("/values/light/1").unwrap().as_number(), Some(0.25));
}
