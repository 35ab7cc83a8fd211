//! Surface contact: seams, lips, wedges and the edges of triggers.

use strafix::rules::Contact;
use strafix::{Action, Event, Player, Ruleset, Vec3};
use strafix_host_tests::check::invariants::EveryBrush;
use strafix_host_tests::check::rides::Rides;
use strafix_host_tests::generate::{Role, Shape};
use strafix_host_tests::reference::Real;
use strafix_host_tests::sim::Level;

use super::{IDLE, RIDERS, floor, gully, half_width, heading, level, standing};

/// Each curve once in each make.
fn rides(contact: Contact) -> Rides {
    let mut rides = Rides::default();
    (0..45).for_each(|track| rides.take(track, contact));
    rides
}

#[test]
fn no_seam_of_a_curved_track_catches_a_rider() {
    let rides = rides(Contact::Surface);
    assert!(rides.faults.is_empty(), "{}", rides.faults.join("\n\n"));
    assert_eq!(rides.counts.len(), 45);
    assert!(rides.counts.values().all(|count| count.ticks > 5 * count.rides), "{rides:?}");
}

#[test]
fn the_same_rides_are_caught_under_skin_contact() {
    let total = rides(Contact::Skin).total();
    assert!(total.caught * 20 > total.rides, "{total:?}");
}

/// A wall beside the way along +x, whose second piece stands `lip` proud of the first.
fn wall_with_lip(lip: f64) -> Level {
    let piece = |from: f64, to: f64, y: f64| {
        let base = [[from, y], [to, y], [to, 64.0], [from, 64.0]];
        Shape::prism(&base.map(|[x, y]| Vec3::from_f64([x, y, -2000.0])), Vec3::whole(0, 0, 4000))
    };
    level([piece(-2000.0, 0.0, 0.0), piece(0.0, 2000.0, -lip)])
}

/// The speed along the wall after sliding to its lip. A host's own level must give the same.
fn speed_past_lip(rules: &Ruleset, lip: f64, speed: f64) -> f64 {
    let level = wall_with_lip(lip);
    let start = [-50.0, -half_width(rules) - rules.hull.skin.real(), 0.0];
    let mut sim = level.play(rules, start, [speed, 0.0, 0.0]);
    let mut hosted = sim.player;
    for _ in 0..sim.ticks_in(0.3) {
        sim.step(IDLE.left());
        hosted.step(IDLE.left(), &sim.rules, &EveryBrush(&sim.world));
    }
    assert_eq!(hosted, sim.player);
    sim.velocity().x
}

#[test]
fn a_lip_of_a_unit_is_ridden_and_a_taller_one_is_an_obstacle() {
    for rules in &RIDERS {
        for speed in [300.0, 1234.0, 3400.0] {
            for lip in [0.01, 0.3, 1.0] {
                assert_eq!(speed_past_lip(rules, lip, speed), speed, "a lip of {lip}");
            }
            for lip in [1.25, 2.0, 16.0] {
                assert_eq!(speed_past_lip(rules, lip, speed), 0.0, "an obstacle of {lip}");
            }
        }
    }
}

#[test]
fn a_wedged_player_is_still() {
    for rules in &RIDERS {
        for faces in [[47.0, 47.0], [56.0, 56.0], [50.0, 80.0], [75.0, 62.0], [85.0, 85.0]] {
            let level = gully(faces);
            let mut sim = level.play(rules, [3.3, 0.0, 300.0], [0.0; 3]);
            sim.hold(IDLE, 5.0);
            let rest = sim.player;
            for _ in 0..20 {
                sim.step(IDLE);
                assert_eq!(Player { tick: rest.tick, ..sim.player }, rest, "between {faces:?}");
            }
        }
    }
}

#[test]
fn a_player_who_pushes_into_a_corner_is_still() {
    for rules in &RIDERS {
        for spread in [40, 150, 400, 900] {
            let wall = |side: i32| {
                let base = [(200, 0), (-200, side * spread), (300, side * spread)];
                Shape::prism(&base.map(|(x, y)| Vec3::whole(x, y, 0)), Vec3::whole(0, 0, 200))
            };
            let level = level([floor(), wall(-1), wall(1)]);
            let (mut sim, push) = (standing(&level, rules, -180.0), heading(3.0).forward());
            sim.hold(push, 4.0);
            let rest = sim.player.position;
            for _ in 0..20 {
                sim.step(push);
                assert_eq!(sim.player.position, rest, "in a corner {spread} wide");
            }
        }
    }
}

#[test]
fn tapping_duck_does_not_enter_a_trigger_again() {
    let zone = |from_z, to_z| {
        Shape::block([-99, -99, from_z], [99, 99, to_z])
            .with(Role::Trigger(Action::Custom { id: 1 }))
    };
    for rules in &RIDERS {
        let weightless = Ruleset { gravity: strafix::Scalar::ZERO, ..*rules };
        // Ducking takes the head out of the first, and in the air the feet out of the second.
        let cases = [(level([floor(), zone(55, 90)]), rules), (level([zone(-20, 4)]), &weightless)];
        for (level, rules) in cases {
            let mut sim = level.play(rules, [0.0, 0.0, 0.1], [0.0; 3]);
            let (mut entries, mut ducked) = (0, 0);
            for tick in 0..600 {
                let events = sim.step(if tick % 150 > 70 { IDLE.duck() } else { IDLE });
                entries +=
                    events.iter().filter(|it| matches!(it, Event::EnteredTrigger { .. })).count();
                ducked += u32::from(sim.player.ducked);
            }
            assert!(entries == 1 && ducked > 100, "{entries} entries, {ducked} ticks ducked");
        }
    }
}
