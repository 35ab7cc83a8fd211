//! Spawns, triggers, zones and movers in a `.map`.

use strafix::{Action, Angle, BodyId, Collision, Spawn, TeleportVelocity, Vec3, units};

use crate::*;

fn points() -> String {
    entity("info_teleport_destination", "targetname=q1,origin=100 0 0,angle=90", "")
        + &entity("target_position", "targetname=top,origin=232 32 132", "")
        + &entity("target_teleporter", "targetname=relay,target=TOP,velocity=keep", "")
        + &entity("target_stopTimer", "targetname=stop", "")
}

#[test]
fn each_kind_of_trigger_gets_its_action() {
    let teleport = |position, degrees, velocity| {
        let destination = Spawn { position, yaw: Angle::degrees(degrees) };
        Some(Action::Teleport { destination, velocity })
    };
    let north = Vec3::whole(0, 500, 0);
    let cases = [
        ("trigger_push", "angle=90,speed=50", Some(Action::Launch { velocity: north })),
        ("trigger_push", "angle=-1", Some(Action::Launch { velocity: Vec3::whole(0, 0, 10_000) })),
        (
            "trigger_push",
            "angles=-90 0 0,speed=8",
            Some(Action::Launch { velocity: Vec3::whole(0, 0, 80) }),
        ),
        ("trigger_push", "target=top", Some(Action::JumpPad { apex: Vec3::whole(200, 0, 100) })),
        ("trigger_push", "pushdir=0 90 0,speed=500", Some(Action::Push { velocity: north })),
        ("trigger_impulse", "angle=90,speed=500", Some(Action::Impulse { velocity: north })),
        (
            "trigger_teleport",
            "target=q1",
            teleport(Vec3::whole(100, 0, 3), 90, TeleportVelocity::Redirect),
        ),
        (
            "trigger_multiple",
            "target=relay",
            teleport(Vec3::whole(232, 32, 109), 0, TeleportVelocity::Keep),
        ),
        ("trigger_teleport", "target=nowhere", None),
        ("trigger_hurt", "dmg=9999", Some(Action::Kill)),
        ("trigger_hurt", "dmg=5", None),
        ("trigger_gravity", "gravity=0.5", Some(Action::Gravity { scale: units(0.5) })),
        ("trigger_custom", "id=7", Some(Action::Custom { id: 7 })),
        ("trigger_start", "speed_limit=290", Some(Action::Start { speed_limit: units(290.0) })),
        ("trigger_multiple", "target=stop", Some(Action::Finish { checkpoints: 0 })),
        ("trigger_multiple", "target=top", None),
    ];
    for (class, keys, expected) in cases {
        let baked = bake(level(&(entity(class, keys, &cube("trigger")) + &points())));
        assert_eq!(world(&baked).actions().next(), expected, "{class} {keys}");
        assert_eq!(baked.report.skipped.len(), usize::from(expected.is_none()), "{class} {keys}");
    }
}

#[test]
fn checkpoints_go_by_their_order_and_then_by_the_files() {
    let zones =
        ["", "order=20", "order=5", ""].map(|keys| entity("trigger_checkpoint", keys, &cube("a")));
    let baked = bake(level(&(zones.concat() + &entity("trigger_finish", "", &cube("a")))));
    let actions: Vec<Action> = world(&baked).actions().collect();
    assert_eq!(actions[..4], [2, 1, 0, 3].map(|index| Action::Checkpoint { index }));
    assert_eq!(actions[4], Action::Finish { checkpoints: 4 });
}

#[test]
fn the_single_player_start_is_the_respawn_point() {
    let baked = bake(entity("info_player_deathmatch", "origin=9 9 24,angle=180", "") + &level(""));
    let extra = Spawn { position: Vec3::whole(9, 9, 0), yaw: Angle::HALF };
    let start = Spawn { position: Vec3::whole(-64, 0, 0), yaw: Angle::ZERO };
    assert_eq!(world(&baked).spawns().collect::<Vec<_>>(), [start, extra]);
}

/// Where the first platform is at each whole second.
fn offsets<const N: usize>(entities: &str) -> [[f64; 3]; N] {
    let baked = bake(level(entities));
    std::array::from_fn(|second| {
        world(&baked).body_offset(BodyId(1), second as u64 * 1_000_000).to_f64()
    })
}

#[test]
fn a_lift_starts_low_and_rests_at_both_ends() {
    let lift = entity("func_plat", "speed=56,wait=1", &cube("lift"));
    assert_eq!(offsets(&lift), [-56.0, -56.0, 0.0, 0.0, -56.0].map(|z| [0.0, 0.0, z]));
}

#[test]
fn a_door_that_can_be_ridden_is_a_lift_and_a_thin_one_is_left_out() {
    let keys = "angle=-1,lip=-36,wait=1";
    assert_eq!(
        offsets(&entity("func_door", keys, &cube("a"))),
        [0.0, 0.0, 100.0].map(|z| [0.0, 0.0, z])
    );
    let thin = brush_with([0; 3], [8, 64, 128], "a 0 0 0 1 1");
    assert_eq!(bake(level(&entity("func_door", keys, &thin))).bytes, bake(level("")).bytes);
}

#[test]
fn a_train_loops_or_else_goes_back_the_way_it_came() {
    let corners = |last_target: &str| {
        entity("path_corner", "targetname=a,target=b,origin=0 0 0", "")
            + &entity("path_corner", "targetname=b,target=c,origin=100 0 0", "")
            + &entity(
                "path_corner",
                &format!("targetname=c,target={last_target},origin=200 0 0"),
                "",
            )
    };
    let train = |brushes: &str| entity("func_train", "target=a", brushes);
    let along = |xs: [f64; 5]| xs.map(|x| [x, 0.0, 0.0]);
    assert_eq!(
        offsets(&(train(&cube("a")) + &corners(""))),
        along([0.0, 100.0, 200.0, 100.0, 0.0])
    );
    assert_eq!(
        offsets(&(train(&cube("a")) + &corners("b"))),
        along([100.0, 200.0, 100.0, 200.0, 100.0])
    );
    assert_eq!(offsets(&(train(&(cube("a") + &cube("origin"))) + &corners("a"))), [[-32.0; 3]]);
}

#[test]
fn a_platform_that_is_too_fast_is_slowed_and_named() {
    let lift = entity("func_plat", "speed=9000,height=4000,wait=1", &cube("lift"));
    assert_eq!(offsets(&lift), [-4000.0, -4000.0, -2000.0].map(|z| [0.0, 0.0, z]));
    assert_says(bake(level(&lift)).report, "at most 2000 units/s");
}

#[test]
fn a_conveyor_stays_put_and_moves_its_surface() {
    let baked = bake(level(&entity("func_conveyor", "angle=180,speed=80", &cube("belt"))));
    let motion = world(&baked).motion(surfaces(&baked)[1].body, 0, 1_000_000);
    assert_eq!((motion.displacement, motion.conveyor), (Vec3::ZERO, Vec3::whole(-80, 0, 0)));
}
