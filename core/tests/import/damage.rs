//! No damage to a file makes baking panic, or gives a world that cannot be read.

use crate::*;

const NUMBERS: [&str; 12] = [
    "0",
    "-1",
    "3",
    "1e-9",
    "0.001",
    "65001",
    "-131071",
    "131071.9",
    "4294967295",
    "1e308",
    "nan",
    "-inf",
];

fn samples() -> [(&'static str, Vec<u8>); 3] {
    let wedge = cube("a").replace("}\n", "( 0 0 0 ) ( 0 1 1 ) ( 4 0 3 ) a 0 0 0 1 1\n}\n");
    let entities = [
        entity("func_plat", "speed=50,height=64,wait=1,grip=1", &wedge),
        entity("func_door", "angle=-1,lip=4", &cube("a")),
        entity("func_train", "target=a,speed=9", map::ARCH),
        entity("path_corner", "targetname=a,target=b,origin=1 2 3,wait=1", ""),
        entity("path_corner", "targetname=b,origin=4 5 99,speed=5", ""),
        entity("trigger_push", "target=b", &wedge),
        entity("trigger_wind", "angles=1 2 3,speed=4", &wedge),
        entity("trigger_teleport", "target=a", &wedge),
        entity("trigger_gravity", "gravity=2", &wedge),
    ];
    let notched = "v 9 0 0\nv 9 3 0\nv 3 3 1\nv 3 9 0\nv 0 9 0\nv 0 0 0\nf -6 -5 -4 -3 -2 -1\n";
    let mesh = [obj::FLOOR, &obj::block("water", 8, 8), &obj::block("a", 9, 9), notched].concat();
    [
        ("a.map", level(&entities.concat()).into()),
        ("a.obj", mesh.into()),
        ("a.glb", gltf::glb(gltf::NESTED)),
    ]
}

#[test]
fn a_damaged_file_gives_an_error_or_a_valid_world() {
    let rounds = std::env::var("STRAFIX_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let (options, mut seed) = (as_written(), 1_u64);
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for (name, clean) in samples() {
        let mut baked_count = 0;
        for _ in 0..rounds {
            let mut file = clean.clone();
            for _ in 0..=below(4) {
                let at = below(file.len());
                let digit = (at..file.len()).find(|&at| file[at].is_ascii_digit()).unwrap_or(at);
                match below(8) {
                    0 => file[at] = below(256) as u8,
                    1 => file.truncate(at + 1),
                    2..5 => file[digit] = b'0' + below(10) as u8,
                    _ => drop(file.splice(digit..=digit, NUMBERS[below(NUMBERS.len())].bytes())),
                }
            }
            if let Ok(baked) = bake_level(name, &file, &options) {
                assert!(world(&baked).spawns().len() > 0);
                baked_count += 1;
            }
        }
        assert!(baked_count > rounds / 20, "{name}: {baked_count}");
    }
}
