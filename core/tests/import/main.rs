//! Levels read from files.

#![cfg(feature = "import")]

mod damage;
mod entities;
mod gltf;
mod map;
mod obj;

use strafix::import::{Baked, Options, Up, bake_level};
use strafix::{Bounds, Surface, Vec3, World};

/// A box in the standard syntax. `rest` follows each face's points.
fn brush_with([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3], rest: &str) -> String {
    let faces = [
        format!("( {x0} 0 0 ) ( {x0} 1 0 ) ( {x0} 0 1 )"),
        format!("( {x1} 0 0 ) ( {x1} 0 1 ) ( {x1} 1 0 )"),
        format!("( 0 {y0} 0 ) ( 0 {y0} 1 ) ( 1 {y0} 0 )"),
        format!("( 0 {y1} 0 ) ( 1 {y1} 0 ) ( 0 {y1} 1 )"),
        format!("( 0 0 {z0} ) ( 1 0 {z0} ) ( 0 1 {z0} )"),
        format!("( 0 0 {z1} ) ( 0 1 {z1} ) ( 1 0 {z1} )"),
    ];
    format!("{{\n{}}}\n", faces.map(|points| format!("{points} {rest}\n")).concat())
}

fn cube(texture: &str) -> String {
    brush_with([0; 3], [64; 3], &format!("{texture} 0 0 0 1 1"))
}

/// `keys` is `key=value` pairs, with commas between.
fn entity(class: &str, keys: &str, brushes: &str) -> String {
    let pairs = keys.split(',').filter_map(|pair| pair.split_once('='));
    let keys: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

/// A floor, which is the first brush, and a spawn, followed by `entities`.
fn level(entities: &str) -> String {
    let floor = brush_with([-512, -512, -16], [512, 512, 0], "floor 0 0 0 1 1");
    entity("worldspawn", "", &floor)
        + &entity("info_player_start", "origin=-64 0 24", "")
        + entities
}

/// Options that leave a mesh's coordinates as they are.
fn as_written() -> Options {
    Options { scale: Some(1.0), up: Some(Up::Z), ..Options::default() }
}

fn bake(file: impl AsRef<[u8]>) -> Baked {
    bake_level("level", file.as_ref(), &as_written()).unwrap()
}

fn refusal(name: &str, file: impl AsRef<[u8]>) -> String {
    bake_level(name, file.as_ref(), &Options::default()).unwrap_err().to_string()
}

fn world(baked: &Baked) -> World<'_> {
    World::from_bytes(&baked.bytes).unwrap()
}

fn surfaces(baked: &Baked) -> Vec<Surface> {
    world(baked).brushes(0).map(|brush| brush.surface).collect()
}

/// To a thousandth, which hides a triangle's thickness.
fn boxes(baked: &Baked) -> Vec<Bounds> {
    let rounded = |at: Vec3| Vec3::from_f64(at.to_f64().map(|x| (x * 1000.0).round() / 1000.0));
    let boxes = world(baked).brushes(0).map(|brush| brush.bounds).collect::<Vec<_>>();
    boxes.iter().map(|bounds| Bounds::new(rounded(bounds.min), rounded(bounds.max))).collect()
}

fn between([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3]) -> Bounds {
    Bounds::new(Vec3::whole(x0, y0, z0), Vec3::whole(x1, y1, z1))
}

#[track_caller]
fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "{message:?} does not say {part:?}");
}
