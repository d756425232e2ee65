#![cfg(not(target_arch = "wasm32"))]
//! Properties of the generated shapes and textures, checked against geometry and the GL specification.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec3};
use glassbox::generate::{Bitmap, GLYPH_GRID, GLYPHS, Geometry, Texels, Vertex, shape, texels};
use glassbox::scene::ShapeKind::{Cone, Cube, Cylinder, Knot, Plane, Sphere, Torus};
use glassbox::scene::{Normals, Pattern, PatternKind, Shape, Theme};

const THEMES: [Theme; 6] = [Theme::Day, Theme::Dawn, Theme::Dusk, Theme::Night, Theme::Desert, Theme::Winter];

fn every_shape() -> Vec<(Shape, Geometry)> {
    let mut shapes = Vec::new();
    for kind in [Cube, Sphere, Torus, Cylinder, Cone, Plane, Knot] {
        for detail in [3, 4, 7, 48] {
            for normals in [Normals::Smooth, Normals::Flat] {
                let recipe = Shape { shape: kind, detail, normals };
                shapes.push((recipe.clone(), shape(&recipe)));
            }
        }
    }
    shapes
}

fn triangles(geometry: &Geometry) -> impl Iterator<Item = [Vertex; 3]> {
    assert!(!geometry.indices.is_empty() && geometry.indices.len().is_multiple_of(3));
    geometry.indices.as_chunks().0.iter().map(|corners| corners.map(|index| geometry.vertices[index as usize]))
}

fn positions(triangle: [Vertex; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| vertex.position.into())
}

#[test]
fn solids_are_closed_and_the_plane_has_one_border() {
    for (recipe, geometry) in every_shape() {
        let mut edges = BTreeMap::new();
        for triangle in triangles(&geometry) {
            let [a, b, c] = triangle.map(|vertex| vertex.position.map(f32::to_bits));
            for edge in [(a, b), (b, c), (c, a)] {
                assert!(edges.insert(edge, ()).is_none(), "{recipe:?} runs along an edge twice in one direction");
            }
        }
        let open = edges.keys().filter(|&&(from, to)| !edges.contains_key(&(to, from))).count() as u32;
        assert_eq!(open, if recipe.shape == Plane { 4 * recipe.detail } else { 0 }, "{recipe:?}");
    }
}

#[test]
fn solids_enclose_their_analytic_volume() {
    for (recipe, geometry) in every_shape() {
        let volume: f32 = triangles(&geometry).map(positions).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        let polygon = recipe.detail as f32 / 8.0 * (TAU / recipe.detail as f32).sin();
        let (expected, is_exact) = match recipe.shape {
            Plane => continue,
            Cube => (1.0, true),
            Cylinder => (polygon, true),
            Cone => (polygon / 3.0, true),
            Sphere => (PI / 6.0, false),
            Torus => (TAU * 0.35 * PI * 0.15 * 0.15, false),
            // The tube's cross-section times the length of its centre line.
            Knot => (PI * 0.075 * 0.075 * 4.501, false),
        };
        let least = match (is_exact, recipe.detail) {
            (true, _) => 0.999,
            (false, 48) => 0.98,
            (false, _) => 0.1,
        };
        assert!((least..1.001).contains(&(volume / expected)), "{recipe:?}: {volume}, not {expected}");
    }
}

#[test]
fn shapes_fill_the_unit_box() {
    for (recipe, geometry) in every_shape().into_iter().filter(|(recipe, _)| recipe.detail == 48) {
        let reach =
            geometry.vertices.iter().fold(Vec3::ZERO, |reach, vertex| reach.max(Vec3::from(vertex.position).abs()));
        let (expected, tolerance) = match recipe.shape {
            Torus => (vec3(0.5, 0.15, 0.5), 1e-6),
            Plane => (vec3(0.5, 0.0, 0.5), 1e-6),
            Knot => (vec3(0.5, 0.5, 0.2), 0.03),
            _ => (Vec3::splat(0.5), 1e-6),
        };
        assert!(reach.abs_diff_eq(expected, tolerance), "{recipe:?}: {reach}");
    }
}

#[test]
fn vertex_frames_are_orthonormal_and_follow_their_triangles() {
    for (recipe, geometry) in every_shape() {
        let least_cosine = match (recipe.normals, recipe.detail) {
            (Normals::Flat, _) => 0.999,
            (Normals::Smooth, 48) => 0.9,
            (Normals::Smooth, _) => 0.0,
        };
        for triangle in triangles(&geometry) {
            let [a, b, c] = positions(triangle);
            let [uv_a, uv_b, uv_c] = triangle.map(|vertex| Vec2::from(vertex.uv));
            let (face, to_b, to_c) = ((b - a).cross(c - a), uv_b - uv_a, uv_c - uv_a);
            assert!(face.length() > 1e-6, "{recipe:?} has a degenerate triangle");
            assert!(to_b.perp_dot(to_c) > 0.0, "{recipe:?} mirrors its texture");
            let along_u = ((b - a) * to_c.y - (c - a) * to_b.y).normalize();
            let along_v = ((c - a) * to_b.x - (b - a) * to_c.x).reject_from(along_u);
            for vertex in triangle {
                let (normal, tangent) = (Vec3::from(vertex.normal), Vec3::from_slice(&vertex.tangent));
                assert!(normal.is_normalized() && tangent.is_normalized(), "{recipe:?}: {vertex:?}");
                assert!(normal.dot(tangent).abs() < 1e-4, "{recipe:?}: {vertex:?}");
                assert!(normal.dot(face.normalize()) > least_cosine, "{recipe:?}: {vertex:?}");
                assert!(tangent.dot(along_u) > least_cosine, "{recipe:?}: {vertex:?}");
                assert!(normal.cross(tangent).dot(along_v) * vertex.tangent[3] > 0.0, "{recipe:?}: {vertex:?}");
            }
        }
    }
}

#[test]
fn pictures_are_upright_on_the_cube_and_the_plane() {
    let vertices = |kind| shape(&Shape { shape: kind, detail: 4, normals: Normals::Smooth }).vertices;
    let sides: Vec<_> = vertices(Cube).into_iter().filter(|vertex| vertex.normal[1] == 0.0).collect();
    assert_eq!(sides.len(), 16);
    assert!(sides.iter().all(|vertex| vertex.uv[1] == vertex.position[1] + 0.5));
    assert!(vertices(Plane).iter().all(|vertex| vertex.uv == [vertex.position[0] + 0.5, 0.5 - vertex.position[2]]));
}

#[test]
fn the_knot_does_not_pass_through_itself() {
    let vertices = shape(&Shape { shape: Knot, detail: 12, normals: Normals::Smooth }).vertices;
    for vertex in &vertices {
        let centre = Vec3::from(vertex.position) - 0.075 * Vec3::from(vertex.normal);
        assert!(vertices.iter().all(|other| centre.distance(other.position.into()) > 0.0749), "{vertex:?}");
    }
}

fn bitmaps(pattern: &Pattern) -> Vec<Bitmap> {
    match (texels(pattern), pattern.pattern) {
        (Texels::Cube(bitmaps), PatternKind::Sky) | (Texels::Levels(bitmaps), PatternKind::MipLevels) => bitmaps,
        (Texels::Flat(bitmap), _) => vec![bitmap],
        _ => panic!("{pattern:?} made the wrong kind of texture"),
    }
}

fn bitmap(kind: PatternKind, size: u32) -> Bitmap {
    bitmaps(&Pattern::new(kind, size)).remove(0)
}

fn texel(bitmap: &Bitmap, x: u32, y: u32) -> [u8; 4] {
    bitmap.rgba.as_chunks().0[(y * bitmap.width + x) as usize]
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u32 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel]).into()).max().unwrap()
}

#[test]
fn awkward_sizes_give_whole_bitmaps() {
    use PatternKind::*;
    for kind in [Landscape, Checker, Bricks, BrickNormals, Disc, Glyphs, MipLevels, Sky] {
        for (size, chain) in [(1, &[1][..]), (2, &[2, 1]), (3, &[3, 1]), (5, &[5, 2, 1]), (23, &[23, 11, 5, 2, 1])] {
            for theme in THEMES {
                let pattern = Pattern { theme, label: "W8 QM 0Z".into(), cells: 2048, ..Pattern::new(kind, size) };
                let sides = match kind {
                    MipLevels => chain,
                    Sky => &[size; 6],
                    _ => &[size],
                };
                let made: Vec<_> =
                    bitmaps(&pattern).iter().map(|map| (map.width, map.height, map.rgba.len() as u32)).collect();
                assert_eq!(
                    made,
                    sides.iter().map(|&side| (side, side, side * side * 4)).collect::<Vec<_>>(),
                    "{pattern:?}"
                );
            }
        }
    }
}

#[test]
fn mip_levels_are_solid_and_unlike_each_other() {
    let levels = bitmaps(&Pattern::new(PatternKind::MipLevels, 128));
    for (index, level) in levels.iter().enumerate() {
        let colour = texel(level, 0, 0);
        assert!(level.rgba.chunks(4).all(|other| other == colour));
        assert!(levels[..index].iter().all(|larger| difference(texel(larger, 0, 0), colour) > 60));
    }
}

/// Table 3.21 of OpenGL ES 2.0: the face, column and row that a direction samples.
fn cube_lookup(direction: Vec3, size: u32) -> (usize, u32, u32) {
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [x, y, z] = (direction / direction[axis].abs()).into();
    let (s, t) = [(-z, -y), (z, -y), (x, z), (x, -z), (x, -y), (-x, -y)][face];
    let index = |coordinate: f32| ((coordinate + 1.0) / 2.0 * size as f32) as u32;
    (face, index(s), index(t))
}

#[test]
fn the_sky_is_as_smooth_across_each_cube_edge_as_beside_it() {
    const SIZE: u32 = 96;
    let texel_step = 2.0 / SIZE as f32;
    for theme in THEMES {
        let faces = bitmaps(&Pattern { theme, ..Pattern::new(PatternKind::Sky, SIZE) });
        let sample = |direction| {
            let (face, x, y) = cube_lookup(direction, SIZE);
            texel(&faces[face], x, y)
        };
        for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            for (a, b) in [(a, b), (a, -b), (-a, b), (-a, -b)] {
                let (mut across, mut beside) = (0, 0);
                for step in 0..SIZE {
                    let edge = a + b + a.cross(b) * ((step as f32 + 0.5) * texel_step - 1.0);
                    let inside = |from: Vec3, texels: f32| sample(edge - from * texels * texel_step);
                    across += difference(inside(a, 0.5), inside(b, 0.5));
                    beside += difference(inside(a, 0.5), inside(a, 1.5)) + difference(inside(b, 0.5), inside(b, 1.5));
                }
                assert!(across <= beside, "{theme:?}, faces {a} and {b}: {across} across, {beside} beside");
            }
        }
    }
}

#[test]
fn bricks_tile() {
    const SIZE: u32 = 320;
    for kind in [PatternKind::Bricks, PatternKind::BrickNormals] {
        let wall = bitmap(kind, SIZE);
        let columns = |a, b| (0..SIZE).map(|y| difference(texel(&wall, a, y), texel(&wall, b, y))).sum::<u32>();
        let rows = |a, b| (0..SIZE).map(|x| difference(texel(&wall, x, a), texel(&wall, x, b))).sum::<u32>();
        // The bond repeats halfway across and halfway down, so the middle shows what a true join looks like.
        assert!(columns(SIZE - 1, 0) < columns(SIZE / 2 - 1, SIZE / 2) * 5 / 4, "{kind:?}");
        assert!(rows(SIZE - 1, 0) < rows(SIZE / 2 - 1, SIZE / 2) * 5 / 4, "{kind:?}");
    }
}

#[test]
fn brick_normals_are_unit_and_lean_toward_the_mortar() {
    let map = bitmap(PatternKind::BrickNormals, 200);
    let normal = |x, y| Vec3::from_slice(&texel(&map, x, y).map(f32::from)) / 127.5 - 1.0;
    assert!((0..200 * 200).all(|index| (normal(index % 200, index / 200).length() - 1.0).abs() < 0.01));
    // The top left brick is 50 by 20 texels.
    assert!(normal(1, 10).x < -0.3 && normal(48, 10).x > 0.3);
    assert!(normal(25, 1).y > 0.3 && normal(25, 18).y < -0.3);
}

#[test]
fn the_disc_is_white_and_fades_to_nothing() {
    let disc = bitmap(PatternKind::Disc, 65);
    assert!(disc.rgba.chunks(4).all(|texel| texel[..3] == [255; 3]));
    let alphas: Vec<_> = (0..=32).map(|x| texel(&disc, x, 32)[3]).collect();
    assert!(alphas.is_sorted() && alphas[0] == 0 && alphas[32] == 255, "{alphas:?}");
}

#[test]
fn glyphs_are_distinct_and_keep_to_their_box() {
    const CELL: u32 = 50;
    let atlas = bitmap(PatternKind::Glyphs, CELL * GLYPH_GRID);
    let mut seen = Vec::new();
    for (index, glyph) in (0..).zip(GLYPHS.chars()) {
        let (left, top) = (index % GLYPH_GRID * CELL, index / GLYPH_GRID * CELL);
        let cell: Vec<_> = (0..CELL * CELL).map(|at| texel(&atlas, left + at % CELL, top + at / CELL)).collect();
        let rows_of_ink = cell.chunks(CELL as usize).filter(|row| row.iter().any(|texel| texel[0] > 128)).count();
        assert_eq!(rows_of_ink, 30, "{glyph}");
        assert!((0..).zip(&cell).all(|(at, texel)| texel[3] == 0 || (14..36).contains(&(at % CELL))), "{glyph}");
        assert!(!seen.contains(&cell), "{glyph}");
        seen.push(cell);
    }
}

#[test]
fn a_label_changes_only_the_top_left() {
    let plain = Pattern::new(PatternKind::Landscape, 100);
    let labelled = Pattern { label: "WWWWWWWW".into(), ..plain.clone() };
    let [plain, labelled] = [plain, labelled].map(|pattern| bitmaps(&pattern).remove(0));
    assert_ne!(plain, labelled);
    for (x, y) in (0..100 * 100).map(|at| (at % 100, at / 100)).filter(|&(x, y)| x > 62 || y > 15) {
        assert_eq!(texel(&plain, x, y), texel(&labelled, x, y), "({x}, {y})");
    }
}

/// Recorded from the generator. Saved scenes hold only recipes, so a change here changes how they look.
#[test]
fn pinned_texels_have_not_moved() {
    use PatternKind::*;
    let pins = [
        (Landscape, Theme::Day, 0, (12, 17), [255, 246, 196, 255]),
        (Landscape, Theme::Day, 0, (41, 31), [122, 156, 210, 255]),
        (Landscape, Theme::Dawn, 0, (35, 30), [231, 163, 175, 255]),
        (Landscape, Theme::Dusk, 0, (8, 56), [130, 70, 99, 255]),
        (Landscape, Theme::Night, 0, (56, 50), [6, 20, 42, 255]),
        (Landscape, Theme::Desert, 0, (37, 25), [245, 162, 100, 255]),
        (Landscape, Theme::Winter, 0, (20, 42), [135, 155, 172, 255]),
        (Checker, Theme::Day, 0, (0, 0), [237, 237, 237, 255]),
        (Checker, Theme::Day, 0, (8, 0), [51, 51, 51, 255]),
        (Bricks, Theme::Day, 0, (24, 22), [174, 121, 94, 255]),
        (BrickNormals, Theme::Day, 0, (24, 19), [113, 141, 253, 255]),
        (Disc, Theme::Day, 0, (12, 32), [255, 255, 255, 133]),
        (MipLevels, Theme::Day, 0, (0, 0), [230, 50, 50, 255]),
        (MipLevels, Theme::Day, 3, (0, 0), [60, 190, 75, 255]),
        (Sky, Theme::Day, 2, (32, 32), [220, 232, 246, 255]),
        (Sky, Theme::Day, 3, (20, 40), [32, 139, 166, 255]),
        (Sky, Theme::Dusk, 4, (30, 26), [182, 82, 103, 255]),
        (Sky, Theme::Day, 5, (49, 16), [255, 255, 216, 255]),
    ];
    for (kind, theme, image, (x, y), expected) in pins {
        let actual = texel(&bitmaps(&Pattern { theme, ..Pattern::new(kind, 64) })[image], x, y);
        assert!(difference(actual, expected) <= 2, "{kind:?}, {theme:?}, image {image} at ({x}, {y}): {actual:?}");
    }
}
