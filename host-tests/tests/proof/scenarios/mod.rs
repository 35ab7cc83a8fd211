//! Faults that other character controllers have had. Each holds under `modern`, and under every
//! other preset but those named, whose games do otherwise.

use strafix::rules::JumpRules;
use strafix::{
    Action, Angle, Bounds, Collision, Event, Input, Keyframe, Player, Preset, Ruleset, Spawn,
    Sweep, TeleportVelocity, TickMs, Vec3, units,
};
use strafix_host_tests::exact::Polytope;
use strafix_host_tests::generate::{Draw, Plan, Role, Shape, seeded_bytes};
use strafix_host_tests::reference::{Real, UP, Vector};
use strafix_host_tests::sim::{Level, Sim, step_crowd};

const IDLE: Input = Input::IDLE;
const STILL: [f64; 3] = [0.0; 3];

/// The games in which the ground test can catch a player before the slope has turned them.
const LANDS_BY_PROBE: [&str; 10] = [
    "hl2",
    "hl2-2004",
    "hl2mp",
    "portal",
    "tf2",
    "quakeworld",
    "goldsrc",
    "quake3",
    "cpma",
    "textbook",
];

type Outcome = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

/// The scenario must hold under all presets but `exceptions`, and must fail under those.
fn holds_except(exceptions: &[&str], scenario: impl Fn(&Ruleset) -> Outcome) {
    let surprise =
        |preset: &Preset| match (scenario(preset.ruleset), exceptions.contains(&preset.name)) {
            (Err(fault), false) => Some(format!("{}: {fault}", preset.name)),
            (Ok(()), true) => Some(format!("{} is no exception", preset.name)),
            _ => None,
        };
    let surprises: Vec<_> = Preset::ALL.iter().filter_map(surprise).collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

/// 64 offsets spread over one tick's travel at `speed`.
fn every_phase(rules: &Ruleset, speed: f64, scenario: impl Fn(f64) -> Outcome) -> Outcome {
    let travel = speed * rules.tick_ms.real() / 1000.0;
    (0..64).try_for_each(|phase| scenario(travel * f64::from(phase) / 64.0))
}

fn level(shapes: impl IntoIterator<Item = Shape>) -> Level {
    Level::new(&Plan::open(shapes))
}

fn floor() -> Shape {
    Shape::block([-4096, -4096, -64], [4096, 4096, 0])
}

fn half_width(rules: &Ruleset) -> f64 {
    rules.hull.width.real() / 2.0
}

fn at_rate(rules: &Ruleset, hertz: u32) -> Ruleset {
    Ruleset { tick_ms: TickMs::from_num(1000.0 / f64::from(hertz)), ..*rules }
}

/// A player who has come to rest on the floor at `x`.
fn standing<'a>(level: &'a Level, rules: &Ruleset, x: f64) -> Sim<'a> {
    let mut sim = level.play(rules, [x, 0.0, rules.hull.skin.real()], STILL);
    sim.hold(IDLE, 0.1);
    sim
}

/// Eight wedges in a row, with the normal (0, -0.8, 0.6).
fn surf_ramp() -> impl Iterator<Item = Shape> {
    (0..8).map(|index| {
        let end = [(0, 0), (1500, 2000), (1500, 0)].map(|(y, z)| Vec3::whole(256 * index, y, z));
        Shape::prism(&end, Vec3::whole(256, 0, 0))
    })
}

/// A slope that rises along +x through the origin.
fn slope(degrees: f64) -> Shape {
    let rise = 1024.0 * degrees.to_radians().tan();
    let side = [[-1024.0, -512.0, -rise], [1024.0, -512.0, rise], [1024.0, -512.0, -rise]];
    Shape::prism(&side.map(Vec3::from_f64), Vec3::whole(0, 1024, 0))
}

#[test]
fn surfers_keep_their_speed_across_seams() {
    let level = level(surf_ramp());
    holds_except(&[], |rules| {
        every_phase(rules, 1500.0, |offset| {
            let z = (1200.0 + half_width(rules)) * 4.0 / 3.0 + 0.25;
            let mut sim = level.play(rules, [offset, 1200.0, z], [1500.0, 0.0, 0.0]);
            while sim.position().x < 2000.0 {
                sim.step(IDLE.left());
                ensure!((sim.velocity().x - 1500.0).abs() < 0.01, "vx is {}", sim.velocity().x);
            }
            let gap = sim.position().z - (sim.position().y + half_width(rules)) * 4.0 / 3.0;
            ensure!(gap < 2.0, "{gap} above the ramp");
            Ok(())
        })
    });
}

#[test]
fn a_trough_neither_stops_a_player_nor_speeds_them_up() {
    let level = level(surf_ramp().chain([Shape::block([0, 0, 0], [2048, 300, 2000])]));
    // These two games do not normalise a crease, which costs speed.
    holds_except(&["quakeworld", "goldsrc"], |rules| {
        let y = 310.0 + half_width(rules);
        let z = (y + half_width(rules)) * 4.0 / 3.0 + 1.0;
        let mut sim = level.play(rules, [40.0, y, z], [1000.0, 0.0, 0.0]);
        let energy = |sim: &Sim| {
            sim.velocity().dot(sim.velocity()) / 2.0 + rules.gravity.real() * sim.position().z
        };
        // Keeping the skin's distance may lift a player by about that much.
        let most = energy(&sim) + rules.gravity.real() * 2.0 * rules.hull.skin.real();
        for _ in 0..sim.ticks_in(1.9) {
            sim.step(IDLE);
            ensure!((sim.velocity().x - 1000.0).abs() < 0.01, "vx is {}", sim.velocity().x);
            ensure!(energy(&sim) <= most, "the energy rose by {}", energy(&sim) - most);
        }
        ensure!(sim.position().y < 301.0 + half_width(rules), "the wall was not reached");
        Ok(())
    });
}

/// Rounding once left players a fraction of a step off both ramps. Each hit then counted as
/// progress, so the crease was never found, and they froze at full speed.
#[test]
fn a_trough_at_any_angle_never_freezes_a_player() {
    for seed in 0..100 {
        let bytes = seeded_bytes(seed, 64);
        let draw = &mut Draw::new(&bytes);
        let along = Vec3::whole(4000, draw.signed(1500), -draw.int(0..=600));
        let level = level([-1, 1].map(|side| {
            let run = side * draw.int(100..=380);
            Shape::prism(
                &[(0, 0), (run, 400), (run, -10)].map(|(y, z)| Vec3::whole(0, y, z)),
                along,
            )
        }));
        let way = Vector::from(along).unit();
        for rules in [Ruleset::MODERN, Ruleset::HL2MP, Ruleset::SURF, Ruleset::QUAKE3] {
            let mut sim =
                level.play(&rules, (way * 100.0 + UP * 120.0).to_array(), (way * 600.0).to_array());
            let mut stalled = 0;
            for _ in 0..sim.ticks_in(3.0) {
                let before = sim.position();
                sim.step(IDLE);
                let slow = (sim.position() - before).dot(way) < 300.0 * sim.dt();
                stalled = if slow && !sim.player.on_ground { stalled + 1 } else { 0 };
                assert!(stalled <= 8, "frozen in trough {seed}: {:?}", sim.player);
            }
        }
    }
}

#[test]
fn a_fast_hit_on_a_rise_always_slides_up() {
    let level = level([slope(30.0)]);
    holds_except(&LANDS_BY_PROBE, |rules| {
        every_phase(rules, 1000.0, |offset| {
            let x = -half_width(rules) - 5.0 - offset;
            let mut sim = level.play(rules, [x, 0.0, 0.0], [1000.0, 0.0, 0.0]);
            sim.hold(IDLE, 0.1);
            let expected =
                866.0 - rules.gravity.real() * f64::from(sim.player.tick) * sim.dt() / 2.0;
            let speed = sim.velocity().length();
            ensure!((speed - expected).abs() < 5.0, "{speed}, not {expected}");
            ensure!(sim.velocity().z > 0.45 * speed, "vz is {}", sim.velocity().z);
            Ok(())
        })
    });
}

#[test]
fn a_downhill_landing_always_boosts() {
    let level = level([slope(20.0)]);
    holds_except(&LANDS_BY_PROBE, |rules| {
        let rules = &Ruleset { jump: JumpRules { auto_hop: true, ..rules.jump }, ..*rules };
        every_phase(rules, 600.0, |offset| {
            let start = [-half_width(rules), 0.0, 0.5 + offset];
            let mut sim = level.play(rules, start, [0.0, 0.0, -600.0]);
            let hops = |sim: &mut Sim| {
                sim.step(IDLE.jump()).iter().any(|event| matches!(event, Event::Jumped { .. }))
            };
            ensure!((0..4).any(|_| hops(&mut sim)), "there was no hop");
            ensure!((sim.velocity().x + 195.0).abs() < 5.0, "vx is {}", sim.velocity().x);
            Ok(())
        })
    });
}

#[test]
fn a_player_settles_in_a_corner_and_backs_out_at_once() {
    for degrees in [30.0_f64, 90.0, 135.0] {
        let (sin, cos) = (degrees / 2.0).to_radians().sin_cos();
        let wall = |side: f64| {
            let (x, y) = (-400.0 * cos, side * 400.0 * sin);
            let base = [[0.0, 0.0, 0.0], [x, y, 0.0], [64.0, y, 0.0], [64.0, 0.0, 0.0]];
            Shape::prism(&base.map(Vec3::from_f64), Vec3::whole(0, 0, 256))
        };
        let level = level([floor(), wall(-1.0), wall(1.0)]);
        // Quake III bounces off each wall a little, and in a wide corner never comes to rest.
        let bouncing: &[_] = if degrees == 135.0 { &["quake3", "cpma"] } else { &[] };
        holds_except(bouncing, |rules| {
            let mut sim = standing(&level, rules, -140.0);
            (0..200).for_each(|_| _ = sim.step(IDLE.forward()));
            let settled = sim.position();
            for _ in 0..100 {
                sim.step(IDLE.forward());
                let strayed = (sim.position() - settled).length();
                ensure!(strayed < 0.01, "strayed {strayed} in a corner of {degrees}");
            }
            // A slide that runs out of passes leaves some speed into the corner to be undone.
            sim.hold(IDLE.back(), if *rules == Ruleset::MODERN { 0.001 } else { 0.05 });
            ensure!(sim.position().x < settled.x - 0.05, "held in a corner of {degrees}");
            Ok(())
        });
    }
}

#[test]
fn stairs_are_climbed_alike_at_every_tick_rate() {
    for riser in [16, 18, 19] {
        let level = level([floor(), Shape::block([0, -256, 0], [1024, 256, riser])]);
        holds_except(&[], |rules| {
            for hertz in [30, 66, 128, 300] {
                for stance in [IDLE, IDLE.duck()] {
                    let against = -half_width(rules) - rules.hull.skin.real();
                    let mut sim = standing(&level, &at_rate(rules, hertz), against);
                    sim.hold(stance, 0.5);
                    sim.hold(stance.forward(), 0.5);
                    let climbed = sim.position().z > 1.0;
                    ensure!(climbed == (riser <= 18), "{riser} at {hertz} Hz, {stance:?}");
                }
            }
            Ok(())
        });
    }
}

#[test]
fn a_jump_is_as_high_at_every_tick_rate() {
    let level = level([floor()]);
    // Source takes an extra half tick of gravity, QuakeWorld a whole one first, and Quake III rounds.
    let source = ["hl2", "hl2-2004", "hl2mp", "portal", "ahop", "bhop", "surf", "tf2"];
    holds_except(&[&source[..], &["quakeworld", "quake3", "cpma"]].concat(), |rules| {
        let apexes = [60, 125, 250, 333].map(|hertz| {
            let mut sim = standing(&level, &at_rate(rules, hertz), 0.0);
            sim.step(IDLE.jump());
            (0..sim.ticks_in(0.6)).fold(0.0, |apex: f64, _| {
                sim.step(IDLE);
                apex.max(sim.position().z)
            })
        });
        let alike = |a: &f64| *a > 10.0 && apexes.iter().all(|b| (a - b).abs() < 0.1);
        ensure!(apexes.iter().all(alike), "{apexes:?}");
        Ok(())
    });
}

#[test]
fn letting_go_of_duck_near_the_floor_stands_once_there_is_room() {
    let level = level([floor()]);
    // QuakeWorld has no ducking.
    holds_except(&["quakeworld"], |rules| {
        for height in (1..=35).map(f64::from) {
            let mut sim = level.play(rules, [0.0, 0.0, 500.0], STILL);
            sim.hold(IDLE.duck(), 0.05);
            ensure!(sim.player.ducked, "did not duck");
            sim.player.position.z = units(height);
            sim.player.velocity = Vec3::ZERO;
            sim.step(IDLE);
            let has_room = height > rules.duck.air_lift.real() || sim.player.on_ground;
            ensure!(has_room || sim.player.ducked, "stood up {height} above the floor");
            sim.hold(IDLE, 1.0);
            ensure!(!sim.player.ducked, "still down, from {height}");
        }
        Ok(())
    });
}

#[test]
fn letting_go_of_duck_in_a_tunnel_stands_at_its_end() {
    holds_except(&["quakeworld"], |rules| {
        let height = rules.hull.ducked_height.to_num::<i32>() + 4;
        let level = level([floor(), Shape::block([0, -256, height], [128, 256, 256])]);
        let mut sim = standing(&level, rules, -40.0);
        sim.hold(IDLE.duck(), 0.5);
        sim.hold(IDLE.duck().forward(), 1.0);
        ensure!(sim.player.ducked && sim.position().x > 0.0, "did not get in");
        for _ in 0..sim.ticks_in(5.0) {
            sim.step(IDLE.forward());
            ensure!(sim.player.ducked || sim.position().x > 128.0, "stood up in the tunnel");
        }
        ensure!(!sim.player.ducked, "still down");
        Ok(())
    });
}

#[test]
fn a_nearly_axial_edge_gives_no_false_hits() {
    let end = [(0, 0), (128, 0), (64, 96)].map(|(y, z)| Vec3::whole(13_000, 13_000 + y, z));
    let mut hits = 0;
    for along in [Vec3::whole(4096, 1, 0), Vec3::whole(4096, 0, 1), Vec3::whole(4096, -1, 1)] {
        let wedge = Shape::prism(&end, along);
        let (exact, level) = (Polytope::new(&wedge.corners), level([wedge]));
        let hull = *Ruleset::MODERN.validate().unwrap().hull(false);
        let (skin, margin) = (units(1.0 / 32.0), Vec3::splat(units(1.0 / 32.0 + 1e-3)));
        for seed in 0..2000 {
            let bytes = seeded_bytes(seed, 64);
            let draw = &mut Draw::new(&bytes);
            // Boxes that pass an edge with a corner of their own, within two units.
            let beside = [(0, -16, -72), (1, 16, -72), (2, -16, 0), (2, 16, 0), (0, -16, 0)];
            let (edge, y, z) = draw.pick(&beside);
            let passing = end[edge] + Vec3::whole(draw.int(0..=4096), y, z) + draw.vector(2);
            let reach = draw.pick(&[1, 4, 200]);
            let half = draw.vector(reach) + Vec3::whole(draw.signed(1000), 0, 0);
            let (from, delta) = (hull.moved(passing - half), half + half);
            if exact.touches(&from.grown(margin)) {
                continue;
            }
            let sweep = Sweep { skin, ..Sweep::new(from, delta) };
            let hit = level.world().sweep(&sweep);
            let travelled = sweep.travelled(&hit);
            assert!(!exact.touches_along(&from.grown(-margin), travelled), "missed: {sweep:?}");
            let stopped_at_it = exact.touches(&from.moved(travelled).grown(margin));
            assert!(hit.is_clear() || stopped_at_it, "false hit: {sweep:?}");
            hits += u32::from(!hit.is_clear());
        }
    }
    assert!((500..4000).contains(&hits), "{hits} hits");
}

fn lift(height: i32, leg_us: u32) -> Shape {
    let stop = |legs: u32, z| Keyframe { time_us: legs * leg_us, offset: Vec3::whole(0, 0, z) };
    let route = vec![stop(0, 0), stop(1, height), stop(2, 0)];
    Shape::block([-64, -64, -8], [64, 64, 0]).with(Role::Platform { route, conveyor: Vec3::ZERO })
}

fn trigger(action: Action, near: i32, far: i32) -> Shape {
    Shape::block([near, -512, -2048], [far, 512, 2048]).with(Role::Trigger(action))
}

#[test]
fn saved_bytes_hold_all_of_a_run() {
    let push = Action::Push { velocity: Vec3::whole(0, 50, 0) };
    let zones = [trigger(Action::Custom { id: 1 }, 90, 120), trigger(push, 100, 140)];
    let level = level([lift(40, 1_000_000), floor()].into_iter().chain(zones));
    holds_except(&[], |rules| {
        let mut sim = standing(&level, rules, 0.0);
        let legs = [(IDLE, 0.2), (IDLE.jump(), 0.1), (IDLE.duck(), 1.0), (IDLE.forward(), 1.5)];
        let held = |&(input, seconds)| vec![input; sim.ticks_in(seconds) as usize];
        let inputs: Vec<_> = legs.iter().flat_map(held).collect();
        let mut seen = Vec::new();
        for ahead in inputs.windows(8) {
            let mut live = sim.clone();
            let saved = Player::from_bytes(&sim.player.to_bytes()).map_err(|e| e.to_string())?;
            let mut restored = level.resume(sim.rules, saved);
            for &input in ahead {
                ensure!(live.step(input) == restored.step(input), "the events differ");
                ensure!(live.player == restored.player, "the states differ");
            }
            seen.extend(sim.step(ahead[0]));
        }
        ensure!(seen.iter().any(|event| matches!(event, Event::Jumped { .. })), "no jump");
        ensure!(seen.contains(&Event::LeftTrigger { id: 1 }), "no trigger");
        Ok(())
    });
}

#[test]
fn a_player_with_another_on_top_stays_ducked_and_both_can_leave() {
    let level = level([floor()]);
    holds_except(&["quakeworld"], |rules| {
        let mut below = standing(&level, rules, 0.0);
        below.hold(IDLE.duck(), 0.5);
        let on_top = below.player.position.raised(rules.hull.ducked_height + rules.hull.skin);
        let mut pair = [below.player, Player { tick: below.player.tick, ..Player::at(on_top) }];
        let hold = |pair: &mut [Player; 2], inputs: [Input; 2]| {
            (0..below.ticks_in(1.5)).try_for_each(|_| {
                step_crowd(pair, &inputs, &below.rules, &below.world);
                let [low, high] = pair.map(|player| player.bounds(&below.rules));
                ensure!(!low.overlaps(&high), "they overlap");
                Ok(())
            })
        };
        hold(&mut pair, [IDLE.duck(), IDLE])?;
        hold(&mut pair, [IDLE, IDLE])?;
        ensure!(pair[0].ducked && pair[1].on_ground, "they came apart");
        for (leaver, inputs) in [(0, [IDLE.forward(), IDLE]), (1, [IDLE, IDLE.forward()])] {
            let mut parted = pair;
            hold(&mut parted, inputs)?;
            ensure!(parted[leaver].position.x > 64, "player {leaver} could not leave");
            ensure!(!parted[0].ducked && parted[1].position.z < 3, "{parted:?}");
        }
        Ok(())
    });
}

#[test]
fn a_rider_keeps_a_constant_gap_to_a_lift() {
    let level = level([lift(200, 2_000_000)]);
    holds_except(&[], |rules| {
        let mut sim = standing(&level, rules, 0.0);
        let gap = |sim: &Sim| {
            let seconds = f64::from(sim.player.tick) * sim.dt() % 4.0;
            sim.position().z - 100.0 * seconds.min(4.0 - seconds)
        };
        let first = gap(&sim);
        for _ in 0..sim.ticks_in(100.0) {
            sim.step(IDLE);
            ensure!((gap(&sim) - first).abs() < 1e-3, "the gap went from {first} to {}", gap(&sim));
            ensure!(sim.player.on_ground, "airborne at tick {}", sim.player.tick);
        }
        Ok(())
    });
}

#[test]
fn a_thin_trigger_fires_once_at_the_crossing() {
    for thickness in [1, 8] {
        let level = level([trigger(Action::Custom { id: 5 }, 0, thickness)]);
        holds_except(&[], |rules| {
            every_phase(rules, 3500.0, |offset| {
                let mut sim = level.play(rules, [-100.3 - offset, 0.0, 0.0], [3500.0, 0.0, 0.0]);
                let mut entries = 0;
                while sim.position().x < 200.0 {
                    let from = sim.position().x;
                    for event in sim.step(IDLE) {
                        if let Event::EnteredTrigger { id: 5, at } = event {
                            let exact = (-half_width(rules) - from) / (sim.position().x - from);
                            ensure!((at.real() - exact).abs() < 1e-6, "at {at}, not {exact}");
                            entries += 1;
                        }
                    }
                }
                ensure!(entries == 1, "fired {entries} times");
                Ok(())
            })
        });
    }
}

fn teleport(velocity: TeleportVelocity) -> Action {
    let destination = Spawn { position: Vec3::whole(-3000, 0, 0), yaw: Angle::ZERO };
    Action::Teleport { destination, velocity }
}

/// Flies along +x at 2000 until teleported.
fn teleported<'a>(level: &'a Level, rules: &Ruleset, offset: f64) -> Result<Sim<'a>, String> {
    let mut sim = level.play(rules, [-100.0 - offset, 0.0, 0.0], [2000.0, 0.0, 0.0]);
    let arrived = (0..20).any(|_| sim.step(IDLE).contains(&Event::Teleported { yaw: Angle::ZERO }));
    ensure!(arrived, "never teleported");
    Ok(sim)
}

#[test]
fn a_resetting_teleport_beats_a_push_in_either_order() {
    let (push, reset) =
        (Action::Push { velocity: Vec3::whole(500, 300, 0) }, teleport(TeleportVelocity::Reset));
    for actions in [[push, reset], [reset, push]] {
        let level = level(actions.map(|action| trigger(action, 0, 64)));
        holds_except(&[], |rules| {
            let mut sim = teleported(&level, rules, 0.0)?;
            ensure!(sim.player.velocity.is_zero(), "{:?} on arrival", sim.velocity());
            sim.hold(IDLE, 0.05);
            ensure!(sim.position().flat() == [-3000.0, 0.0, 0.0].into(), "{:?}", sim.position());
            Ok(())
        });
    }
}

#[test]
fn a_thin_teleport_against_a_wall_keeps_the_speed() {
    let wall = Shape::cuboid(Bounds::new(Vec3::whole(1, -512, -512), Vec3::whole(64, 512, 512)));
    let level = level([trigger(teleport(TeleportVelocity::Keep), 0, 1), wall]);
    holds_except(&[], |rules| {
        every_phase(rules, 2000.0, |offset| {
            let speed = teleported(&level, rules, offset)?.velocity().x;
            ensure!(speed == 2000.0, "vx is {speed}");
            Ok(())
        })
    });
}

#[cfg(feature = "files")]
#[test]
fn no_slide_across_a_seam_of_the_surf_level_is_stopped() {
    holds_except(&[], |rules| {
        let slides = strafix_host_tests::check::seams::slide(&rules.validate().unwrap(), 40);
        ensure!(slides.stopped == 0 && 2 * slides.in_contact > slides.count, "{slides:?}");
        Ok(())
    });
}
