//! Surf ramps, troughs, and landing on slopes.

use strafix::rules::JumpRules;
use strafix::{Collision, Event, Ruleset, Sweep, Vec3, units};
use strafix_host_tests::check::seams;
use strafix_host_tests::exact::Polytope;
use strafix_host_tests::generate::{Draw, Shape, seeded_bytes};
use strafix_host_tests::reference::{Real, UP, Vector};
use strafix_host_tests::sim::Sim;

use super::{IDLE, every_phase, half_width, holds_except, level, slope};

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

/// Eight wedges in a row, with the normal (0, -0.8, 0.6).
fn surf_ramp() -> impl Iterator<Item = Shape> {
    (0..8).map(|index| {
        let end = [(0, 0), (1500, 2000), (1500, 0)].map(|(y, z)| Vec3::whole(256 * index, y, z));
        Shape::prism(&end, Vec3::whole(256, 0, 0))
    })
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

/// Rounding can leave a player a fraction of a step off both ramps. If each hit then counts as
/// progress, the crease is never found, and they freeze at full speed.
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

#[test]
fn no_slide_across_a_seam_of_the_surf_level_is_stopped() {
    holds_except(&[], |rules| {
        let slides = seams::slide(&rules.validate().unwrap(), 40);
        ensure!(slides.stopped == 0 && 2 * slides.in_contact > slides.count, "{slides:?}");
        Ok(())
    });
}
