//! Wavefront OBJ.

use strafix::{Action, Collision, Kind, Sweep, Vec3};

use crate::*;

pub(crate) const FLOOR: &str =
    "v -200 -200 0\nv 200 -200 0\nv 200 200 0\nv -200 200 0\nf 1 2 3 4\n";

/// A closed box on the origin, with its faces outwards.
pub(crate) fn block(name: &str, half: i32, top: i32) -> String {
    let corners =
        (0..8).map(|n| [n % 2 * 2 * half - half, n / 2 % 2 * 2 * half - half, n / 4 * top]);
    let corners: String = corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    let faces = "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    format!("o {name}\n{corners}{faces}")
}

#[test]
fn by_default_a_mesh_is_in_metres_with_y_up() {
    let floor = "v 0 2.54 0\nv 0 2.54 -25.4\nv 12.7 2.54 0\nf 1 3 2\n";
    let baked = bake_level("a.obj", floor.as_bytes(), &Options::default()).unwrap();
    assert_eq!(boxes(&baked), [between([0, 0, 100], [500, 1000, 100])]);
}

#[test]
fn every_way_to_write_a_face_gives_the_same_world() {
    let files = [
        FLOOR.replace("1 2 3 4", "1/1/1 2//1 3/2 4 # a floor"),
        FLOOR.replace("1 2 3 4", "-4 -3 \\\n -2\t-1"),
        FLOOR.replace("1 2 3 4", "1 2 3\nf 1 3 4\nf 1 1 2\nl 1 2"),
        FLOOR.replace(" 0\n", " 0.0e0 1 0.5 0.5\r\n"),
        format!("\u{feff}# é\nmtllib gone.mtl\nvn 0 0 1\ng floor\nusemtl #ff0000\n{FLOOR}"),
        format!("\r{FLOOR}").replace('\n', "\r").to_uppercase() + "v 0 0 0",
    ];
    for file in files {
        assert_eq!(bake(&file).bytes, bake(FLOOR).bytes, "{file}");
    }
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let baked =
        bake("v 400 0 0\nv 400 100 0\nv 100 100 0\nv 100 400 0\nv 0 400 0\nv 0 0 0\nf 1 2 3 4 5 6");
    let is_solid = |x, y| {
        !world(&baked).sweep(&Sweep::ray(Vec3::whole(x, y, 9), Vec3::whole(0, 0, -18))).is_clear()
    };
    assert!(is_solid(350, 50) && is_solid(50, 350) && !is_solid(150, 150));
}

#[test]
fn names_of_objects_make_liquids_and_zones() {
    let names = ["Water.001", "trigger_checkpoint_7", "trigger_checkpoint_2", "func_illusionary"];
    let baked = bake(FLOOR.to_owned() + &names.map(|name| block(name, 8, 8)).concat());
    let kinds: Vec<Kind> = surfaces(&baked).iter().map(|surface| surface.kind).collect();
    assert_eq!(kinds, [Kind::Water, Kind::Trigger, Kind::Trigger, Kind::Solid]);
    assert_eq!(boxes(&baked)[0], between([-8, -8, 0], [8, 8, 8]));
    assert!(world(&baked).actions().eq([1, 0].map(|index| Action::Checkpoint { index })));
}

#[test]
fn a_chosen_spawn_is_never_inside_a_closed_mesh() {
    let baked = bake(FLOOR.to_owned() + &block("house", 180, 300));
    assert_eq!(world(&baked).spawn(), Vec3::from_f64([0.0, 0.0, 300.0 + 1.0 / 32.0]));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        (FLOOR.replace("3 4", "3 5"), "a.obj:5: `5` names none of the 4 `v` lines"),
        (FLOOR.replace("f 1", "f 0"), "a.obj:5: `0` names none"),
        (FLOOR.replace("v 200 200", "v 200,5 200"), "a.obj:3: `200,5` is not a number"),
        (FLOOR.replace(" 3 4", ""), "a.obj:5: a face needs 3"),
        (FLOOR.replace("200", "20000"), "give a smaller scale"),
    ];
    for (file, expected) in cases {
        assert_says(refusal("a.obj", file), expected);
    }
}
