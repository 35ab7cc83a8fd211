//! Under `modern`, water and ladders give one outcome at every tick rate.

use strafix::{Angle, Input, Ruleset, Surface};
use strafix_host_tests::generate::{Role, Shape};
use strafix_host_tests::sim::{Level, Sim};

use super::{IDLE, STILL, floor, level, modern_at_each_tick_rate, standing};

/// All the outcomes are within 5% of each other, and at least `least` in size.
#[track_caller]
fn assert_even(what: &str, least: f64, outcome: impl Fn(&Ruleset) -> f64) {
    let outcomes = modern_at_each_tick_rate().map(|rules| outcome(&rules).abs());
    let low = outcomes.into_iter().fold(f64::INFINITY, f64::min);
    assert!(low >= least && outcomes.iter().all(|&it| it <= 1.05 * low), "{what}: {outcomes:.2?}");
}

/// Where a player is after exactly this long, though that be within a tick.
fn position_after(sim: &mut Sim, input: Input, seconds: f64) -> [f64; 3] {
    let ticks = sim.ticks_in(seconds);
    (1..ticks).for_each(|_| _ = sim.step(input));
    let before = sim.position();
    sim.step(input);
    let share = seconds / sim.dt() - f64::from(ticks - 1);
    (before + (sim.position() - before) * share).to_array()
}

fn water(top: i32) -> Shape {
    Shape::block([-4000, -4000, -4000], [4000, 4000, top]).with(Role::Still(Surface::WATER))
}

fn looking_up(degrees: f64) -> Input {
    IDLE.pitch(Angle::from_degrees(-degrees))
}

#[test]
fn a_swimmer_covers_the_same_distance() {
    let level = level([water(4000)]);
    let strokes = [
        ("forward", IDLE.forward(), STILL),
        ("up", IDLE.jump(), STILL),
        ("forward and up", IDLE.forward().jump(), STILL),
        ("climbing", looking_up(60.0).forward(), STILL),
        ("diving", looking_up(-80.0).forward().right(), STILL),
        ("sinking", IDLE, STILL),
        ("coasting", IDLE, [600.0, 0.0, 0.0]),
        ("plunging", IDLE, [0.0, 0.0, -900.0]),
    ];
    for (name, input, velocity) in strokes {
        for seconds in [1.0, 3.0] {
            assert_even(name, 20.0, |rules| {
                let [x, y, z] =
                    position_after(&mut level.play(rules, STILL, velocity), input, seconds);
                x.hypot(y).hypot(z)
            });
        }
    }
}

fn highest(sim: &mut Sim, input: Input, seconds: f64) -> f64 {
    let heights = (0..sim.ticks_in(seconds)).map(|_| {
        sim.step(input);
        sim.position().z
    });
    heights.fold(f64::MIN, f64::max)
}

#[test]
fn a_swimmer_gets_as_far_out_of_open_water() {
    let level = level([water(0)]);
    for input in [IDLE.jump(), looking_up(85.0).forward()] {
        assert_even("the head's height", 30.0, |rules| {
            72.0 + highest(&mut level.play(rules, [0.0, 0.0, -200.0], STILL), input, 4.0)
        });
    }
}

fn climbs_out(rules: &Ruleset, bank: i32, input: Input, depth: f64) -> bool {
    let level = level([water(0), Shape::block([0, -999, -999], [4000, 999, bank])]);
    let mut sim = level.play(rules, [-100.0, 0.0, -depth], STILL);
    sim.hold(input, 5.0);
    sim.position().x > 0.0
}

#[test]
fn a_bank_is_climbed_at_every_tick_rate_or_at_none() {
    for rules in &modern_at_each_tick_rate() {
        for input in [IDLE.forward().jump(), looking_up(30.0).forward()] {
            for depth in [40.0, 57.0, 150.0] {
                for (bank, is_low) in
                    [(0, true), (8, true), (24, true), (31, true), (34, false), (64, false)]
                {
                    let climbed = climbs_out(rules, bank, input, depth);
                    assert_eq!(climbed, is_low, "{bank} from {depth} at {} ms", rules.tick_ms);
                }
            }
        }
    }
}

fn ladder(height: i32) -> Level {
    let rungs = Shape::block([0, -32, 0], [4, 32, height]).with(Role::Still(Surface::LADDER));
    level([floor(), rungs, Shape::block([4, -999, 0], [4000, 999, height])])
}

#[test]
fn a_climber_rises_as_far() {
    let level = ladder(3000);
    for input in [IDLE.forward(), looking_up(60.0).forward(), IDLE.forward().duck()] {
        for start in [-17.0, -40.0] {
            assert_even("the climb", 50.0, |rules| {
                position_after(&mut standing(&level, rules, start), input, 2.0)[2]
            });
        }
    }
}

#[test]
fn a_climber_gets_over_the_top_as_soon() {
    let level = ladder(200);
    for input in [IDLE.forward(), looking_up(60.0).forward()] {
        assert_even("the way beyond the top", 300.0, |rules| {
            position_after(&mut standing(&level, rules, -17.0), input, 4.0)[0]
        });
        assert_even("the highest point", 200.0, |rules| {
            highest(&mut standing(&level, rules, -17.0), input, 4.0)
        });
    }
}
