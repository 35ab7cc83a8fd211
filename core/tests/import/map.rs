//! The syntax of `.map` files, and what becomes of their brushes.

use strafix::import::{Conventions, Options, bake_level};
use strafix::{Collision, Grip, Kind, Surface, Sweep, Vec3};

use crate::*;

const SLICK: Surface = Surface { grip: Grip::ZERO, ..Surface::SOLID };

pub(crate) const ARCH: &str = "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n\
    ( ( 0 0 0 0 0 ) ( 128 0 256 0 0 ) ( 256 0 0 0 0 ) )\n\
    ( ( 0 64 0 0 0 ) ( 128 64 256 0 0 ) ( 256 64 0 0 0 ) )\n\
    ( ( 0 128 0 0 0 ) ( 128 128 256 0 0 ) ( 256 128 0 0 0 ) )\n)\n}\n}\n";

fn with_brush(brush: &str) -> Baked {
    bake(level(&entity("func_group", "", brush)))
}

#[test]
fn every_syntax_gives_the_same_world() {
    let expected = with_brush(&cube("wall"));
    assert_eq!(boxes(&expected)[1], between([0; 3], [64; 3]));
    let endings = [
        "wall 0 0 0 1 1 0 0 0",
        "wall 0 0 0 1 1 -1",
        "{fence [ 0 1 0 0 ] [ 0 0 -1 6.1e-17 ] 0 1 1",
        "wall(2) [0 1 0 0] [0 0 -1 0] 0 1 1 134217728 0 0 // detail",
        "\"old wall\" 0 0 0 1 1 /* ( */",
    ];
    for rest in endings {
        assert_eq!(with_brush(&brush_with([0; 3], [64; 3], rest)).bytes, expected.bytes, "{rest}");
    }
    let faces = brush_with([0; 3], [64; 3], "( ( 1 0 0 ) ( 0 1 0 ) ) base/wall 0 0 0");
    assert_eq!(with_brush(&format!("{{\nbrushDef\n{faces}}}\n")).bytes, expected.bytes);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = level(&entity("func_wall", r#"wad=C:\wads\,message=a \"b\" c"#, &cube("*water")));
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        format!("// a title\n{clean}").replace('\n', "\r"),
        clean.replace('\n', "\n\n\t "),
        clean.replace("( ", "(").replace(" )", ")"),
        clean.to_uppercase(),
        format!("\u{feff}{clean}\u{1a}"),
    ];
    let latin1 = [b"// caf\xe9\n", clean.as_bytes()].concat();
    for file in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(bake(file).bytes, bake(&clean).bytes);
    }
}

#[test]
fn far_plane_points_cost_no_precision() {
    let wedge = |slope: &str| {
        with_brush(&cube("wall").replace("}\n", &format!("{slope} wall 0 0 0 1 1\n}}\n"))).bytes
    };
    assert_eq!(
        wedge(
            "( 128000001 0 96000000.75 ) ( -128000004 128000064 -96000003 ) ( 128000004 99999999 96000003 )"
        ),
        wedge("( 0 0 0 ) ( 0 1 0 ) ( 4 0 3 )")
    );
}

#[test]
fn textures_flags_and_classes_decide_what_a_brush_is() {
    let cases = [
        ("func_detail", "clip 0 0 0 1 1", Some(Surface::SOLID)),
        ("func_wall", "skip 0 0 0 1 1", Some(Surface::SOLID)),
        ("func_group", "*LAVA1 0 0 0 1 1", Some(Surface::WATER)),
        ("func_group", "common/watercaulk 0 0 0 1 1", Some(Surface::WATER)),
        ("func_group", "common/slick 0 0 0 1 1", Some(SLICK)),
        ("func_group", "e1u1/pool 0 0 0 1 1 32 0 0", Some(Surface::WATER)),
        (
            "func_group",
            "e1u1/rung [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 536870912 0 0",
            Some(Surface::LADDER),
        ),
        ("func_group", "e1u1/clip 0 0 0 1 1 196608 0 0", Some(Surface::SOLID)),
        ("func_group", "e1u1/clip_mon 0 0 0 1 1 131072 0 0", None),
        ("func_group", "common/caulk 0 0 0 1 1 536870912 0 0", Some(Surface::SOLID)),
        ("func_ladder", "trigger 0 0 0 1 1", Some(Surface::LADDER)),
        ("ice", "wall 0 0 0 1 1", Some(SLICK)),
        ("func_group", "hint 0 0 0 1 1", None),
        ("func_group", "common/nodraw 0 0 0 1 1", None),
        ("func_wall", "origin 0 0 0 1 1", None),
        ("func_detail_illusionary", "wall 0 0 0 1 1", None),
        ("trigger_secret", "wall 0 0 0 1 1", None),
        ("func_door", "wall 0 0 0 1 1", None),
        ("my_statue", "wall 0 0 0 1 1", Some(Surface::SOLID)),
    ];
    for (class, rest, expected) in cases {
        let baked = bake(level(&entity(class, "", &brush_with([0; 3], [64; 3], rest))));
        assert_eq!(surfaces(&baked).get(1).copied(), expected, "{class} {rest}");
        assert_eq!(baked.report.skipped.len(), usize::from(expected.is_none()), "{class} {rest}");
    }
}

#[test]
fn a_games_own_conventions_come_first() {
    let toml = "spawn_height = 0\n[classes]\nfunc_door = 'Solid'\n[textures]\n\
        'mud/*' = { grip = 0.5, id = 3 }\n'*lava*' = 'kill'\n";
    let conventions = Conventions::from_toml("game.toml", toml.as_bytes()).unwrap();
    let text = level(&entity("func_door", "", &(cube("MUD/deep") + &cube("*lava1"))));
    let options = Options { conventions, ..Options::default() };
    let baked = bake_level("a.map", text.as_bytes(), &options).unwrap();
    let mud = Surface { id: 3, grip: Grip::ONE / 2, ..Surface::SOLID };
    assert_eq!(surfaces(&baked)[1..], [mud, Surface::of(Kind::Trigger)]);
    assert_eq!(world(&baked).spawn(), Vec3::whole(-64, 0, 24));
}

#[test]
fn a_mistake_in_conventions_is_named_with_its_line() {
    let cases = [
        ("[classes]\na = 'solyd'", "g.toml:2: unknown variant `solyd`"),
        ("\u{feff}\r\n", "g.toml: the file is empty"),
        ("[clases]", "g.toml:1: unknown field `clases`"),
        ("[textures]\n\na = 'lift'", "g.toml:3: `a` has a role that only a class"),
        ("[textures]\na = { grip = nan }", "g.toml:2: `a` needs a grip"),
    ];
    for (toml, expected) in cases {
        assert_says(Conventions::from_toml("g.toml", toml.as_bytes()).unwrap_err(), expected);
    }
}

#[test]
fn an_omitted_layer_takes_its_groups_and_entities_with_it() {
    let group = |keys| entity("func_group", keys, &cube("wall"));
    let parts = [
        entity("func_wall", "_tb_group=3", &cube("wall")),
        group("_tb_type=_tb_group,_tb_id=3,_tb_group=2"),
        group("_tb_type=_tb_group,_tb_id=2,_tb_layer=1"),
        group("_tb_type=_tb_layer,_tb_id=1,_tb_layer_omit_from_export=1"),
        group("_tb_type=_tb_layer,_tb_id=4,_tb_layer_hidden=1"),
    ];
    assert_eq!(bake(level(&parts.concat())).report.solids, 2);
}

#[test]
fn a_patch_is_solid_from_both_sides_and_follows_its_curve() {
    let baked = with_brush(ARCH);
    for (x, (from, by)) in (8..256).step_by(16).zip([(200, -200), (1, 200)].into_iter().cycle()) {
        let ray = Sweep::ray(Vec3::whole(x, 40, from), Vec3::whole(0, 0, by));
        let height = f64::from(from) + ray.travelled(&world(&baked).sweep(&ray)).to_f64()[2];
        assert!((height - f64::from(x * (256 - x)) / 128.0).abs() <= 2.0, "{x} {height}");
    }
}

#[test]
fn a_broken_brush_is_named_and_the_rest_is_baked() {
    let open = cube("wall").replace("( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) wall 0 0 0 1 1\n", "");
    let baked = with_brush(&(cube("wall") + &open + &cube("wall").replace("64", "-1.#IND")));
    assert_eq!(baked.bytes, with_brush(&cube("wall")).bytes);
    assert_eq!(
        baked.report.faults().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "brush 1 of entity 2, `func_group`: its faces leave a side open (line 26)",
            "brush 2 of entity 2, `func_group`: one of its faces has no direction (line 33)"
        ]
    );
}

#[test]
fn a_sealed_room_with_no_spawn_gets_one_inside_and_not_on_its_roof() {
    let wall = |low, high| brush_with(low, high, "wall 0 0 0 1 1");
    let room = [
        wall([-400, -400, 256], [400, 400, 272]),
        wall([-256, -256, -16], [256, 256, 0]),
        wall([-272, -272, 0], [-256, 272, 256]),
        wall([256, -272, 0], [272, 272, 256]),
        wall([-272, -272, 0], [272, -256, 256]),
        wall([-272, 256, 0], [272, 272, 256]),
        wall([-32, -32, 0], [32, 32, 256]),
    ];
    let baked = bake(entity("worldspawn", "", &room.concat()));
    assert_eq!(world(&baked).spawn(), Vec3::from_f64([-128.0, -128.0, 1.0 / 32.0]));
    assert_says(&baked.report, "no spawn, so chose a free spot on a floor: (-128, -128, 0)");
}

#[test]
fn a_file_that_cannot_be_read_gets_its_cause_and_line() {
    let clean = level("");
    let cases = [
        ("a.map", clean.replace("-16", "-16,5"), "a.map:8: expected a number, but found `-16,5`"),
        ("a.map", clean[..120].into(), "it is cut off"),
        ("a.map", clean.replace("-64 0 24", "-64,0,24"), "a.map:12: \"origin\" of"),
        ("a.map", clean.replace("worldspawn\"", "worldspawn"), "a.map:2: a quote is not closed"),
        ("a.map", format!("Version 2\n{clean}"), "Doom 3"),
        ("a.map", "\n".into(), "empty"),
        ("a.map", entity("worldspawn", "", &cube("hint")), "nothing solid"),
        ("a.map", "versioninfo\n{\n}".into(), "Hammer .vmf"),
        ("a.map", "IBSP.\0\0\0".into(), "compiled .bsp"),
        ("A.BSP", "\u{1d}\0\0\0".into(), "bsputil --decompile"),
        ("a.map", clean.chars().flat_map(|c| [c, '\0']).collect(), "UTF-16 with no mark"),
        ("notes.txt", "hello".into(), "not a level"),
    ];
    for (name, text, expected) in cases {
        assert_says(refusal(name, text), expected);
    }
}

#[test]
fn a_baked_world_passes_through_unless_it_is_damaged() {
    let baked = bake(level("")).bytes;
    assert_eq!(bake(&baked).bytes, baked);
    assert_says(refusal("a.world", &baked[..60]), "cut off or damaged");
}
