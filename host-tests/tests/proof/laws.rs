//! The closed forms of the hop, the strafe and the back hop, and the presets with no recordings.

use proptest::prelude::*;
use strafix::rules::{JumpBoost, Order};
use strafix::{Angle, Event, Floor, Input, Player, Preset, Ruleset, Spawn, Vec3, units};
use strafix_host_tests::reference::{Real, Vector};

use crate::seeded;

const IDLE: Input = Input::IDLE;

/// A player on an endless floor, or far above it.
#[derive(Clone, Copy)]
struct Runner(Player, Ruleset);

impl Runner {
    fn grounded(rules: Ruleset, velocity: [f64; 2]) -> Self {
        let player = Player::spawned(Spawn::default(), &rules.validate().unwrap(), &Floor);
        assert!(player.on_ground);
        Self(Player { velocity: Vec3::from_f64([velocity[0], velocity[1], 0.0]), ..player }, rules)
    }

    fn airborne(rules: Ruleset, velocity: [f64; 2]) -> Self {
        let velocity = Vec3::from_f64([velocity[0], velocity[1], -1.0]);
        Self(Player { velocity, ..Player::at(Vec3::whole(0, 0, 1000)) }, rules)
    }

    /// Returns the horizontal velocity after one tick.
    fn step(&mut self, input: Input) -> Vector {
        self.0.step(input, &self.1.validate().unwrap(), &Floor);
        Vector::from(self.0.velocity).flat()
    }

    /// Taps jump until one happens, and returns the speed at take-off.
    fn hop(&mut self, input: Input) -> f64 {
        let rules = self.1.validate().unwrap();
        for _ in 0..1000 {
            // Trying each tick on a copy gives the perfect hop, whatever the rules latch.
            let mut jumper = self.0;
            let events = jumper.step(input.jump(), &rules, &Floor);
            if let Some(Event::Jumped { speed }) =
                events.iter().find(|event| matches!(event, Event::Jumped { .. }))
            {
                self.0 = jumper;
                return speed.real();
            }
            self.0.step(Input { forward: 0, ..input }, &rules, &Floor);
        }
        panic!("there was no jump");
    }

    fn dt(&self) -> f64 {
        self.1.tick_ms.real() / 1000.0
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.002, "{found}, not {expected}");
}

fn presets() -> impl Strategy<Value = Ruleset> {
    proptest::sample::select(Preset::ALL).prop_map(|preset| *preset.ruleset)
}

/// Quake III rounds the velocity, which would hide the formulas.
fn unrounded(rules: Ruleset) -> Ruleset {
    Ruleset { round_velocity: false, ..rules }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_perfect_hop_loses_nothing(mut rules in presets(), x in 100..1900, y in -900..900) {
        (rules.jump.boost, rules.jump.cap_above) = (JumpBoost::None, strafix::Ratio::ZERO);
        let mut runner = Runner::grounded(rules, [x, y].map(f64::from));
        for _ in 0..4 {
            runner.hop(IDLE);
            prop_assert_eq!(runner.0.velocity.horizontal(), Vec3::whole(x, y, 0));
        }
    }

    #[test]
    fn a_hop_after_friction_loses_one_tick_of_it(speed in 100.0..3000.0) {
        let rules = Ruleset { order: Order::FrictionJumpAccelerate, ..Ruleset::HL2MP };
        assert_near(Runner::grounded(rules, [speed, 0.0]).hop(IDLE), speed * (1.0 - 4.0 * 0.015));
    }

    /// With `a` the gain per tick and `cap` the limit along the wish, the best wish has the cosine
    /// `max(0, cap - a) / speed`, and adds `2 a cap - a^2` to the squared speed.
    #[test]
    fn the_best_strafe_gains_what_the_closed_form_says(mut rules in presets(), speed in 330.0..1900.0_f64) {
        rules = unrounded(rules);
        (rules.air.control, rules.air.no_braking_above) = (units(0.0), units(0.0));
        let runner = Runner::airborne(rules, [speed, 0.0]);
        let wish = rules.speed.run.real();
        let cap = if rules.air.speed_cap == 0 { wish } else { rules.air.speed_cap.real() };
        let gain = (rules.air.acceleration.real() * wish * runner.dt()).min(cap);
        let best = Angle::from_degrees(libm::acos((cap - gain) / speed).to_degrees());
        let after = |yaw: Angle| { runner }.step(IDLE.forward().yaw(yaw)).length();
        let closed_form = libm::sqrt(speed * speed + 2.0 * gain * cap - gain * gain);
        // The view is within half a step of the best angle, which costs up to this.
        prop_assert!((after(best) - closed_form).abs() < 0.0002 + cap * 5e-5);
        for off in [Angle(200), Angle(2000)] {
            prop_assert!(after(best + off) < after(best) && after(best - off) < after(best));
        }
    }

    #[test]
    fn a_back_hop_maps_a_speed_to_twice_itself_less_the_limit(speed in 353.0..1700.0, yaw: u16) {
        let (sin, cos) = Angle(yaw).sin_cos();
        let backwards = IDLE.yaw(Angle(yaw) + Angle::HALF);
        let gaits = [(backwards, 285.0), (backwards.walk(), 225.0), (backwards.sprint(), 352.0)];
        for rules in [Ruleset::HL2, Ruleset::AHOP] {
            for (input, limit) in gaits {
                let mut runner = Runner::grounded(rules, [speed * cos.real(), speed * sin.real()]);
                assert_near(runner.hop(input), 2.0 * speed - limit);
            }
        }
    }

    #[test]
    fn the_old_engine_adds_a_share_of_the_forward_key_at_any_speed(speed in 0.0..3000.0) {
        for (input, boost) in [(IDLE.forward(), 95.0), (IDLE.forward().sprint(), 32.0), (IDLE, 0.0)] {
            assert_near(Runner::grounded(Ruleset::HL2_2004, [speed, 0.0]).hop(input), speed + boost);
        }
    }

    #[test]
    fn the_textbook_hop_gets_ground_acceleration_and_no_friction(speed in 0.0..1000.0_f64) {
        let runner = Runner::grounded(Ruleset::TEXTBOOK, [speed, 0.0]);
        assert_near({ runner }.step(IDLE.forward().jump()).x, (speed + 10.0 * 320.0 * 0.015).min(320.0));
        assert_near({ runner }.step(IDLE.left().jump()).x, speed);
        assert_near({ runner }.step(IDLE).x, (speed - 4.0 * 100.0 * 0.015).max(0.0) * f64::from(speed >= 7.0));
        let flying = Runner::airborne(Ruleset::TEXTBOOK, [speed, 0.0]).step(IDLE.forward());
        assert_near(flying.x, (speed + 0.7 * 320.0 * 0.015).min(320.0));
    }

    #[test]
    fn team_fortress_caps_hops_runs_and_backpedals(speed in 330.0..2000.0_f64) {
        let runner = Runner::grounded(Ruleset::TF2, [speed, 0.0]);
        // The cap counts the half tick of gravity that the velocity holds by then.
        let share = (360.0 / libm::hypot(speed, 6.0)).min(1.0);
        assert_near({ runner }.hop(IDLE), speed * share);
        assert_near({ runner }.step(IDLE).x, 300.0);
        assert_near({ runner }.step(IDLE.back().yaw(Angle::HALF)).x, 270.0);
    }

    #[test]
    fn promode_air_control_turns_without_changing_speed(speed in 500.0..2000.0, degrees in 1..45) {
        let mut runner = Runner::airborne(unrounded(Ruleset::CPMA), [speed, 0.0]);
        let yaw = Angle::degrees(degrees);
        let (sin, cos) = libm::sincos(yaw.to_degrees().to_radians());
        let turn = 32.0 * 150.0 * cos * cos * 0.008;
        let expected = Vector::from([speed + turn * cos, turn * sin, 0.0]).unit() * speed;
        assert_near((runner.step(IDLE.forward().yaw(yaw)) - expected).length(), 0.0);
    }
}

#[test]
fn three_crouched_back_hops_reach_1353() {
    let mut runner = Runner::grounded(Ruleset::HL2, [0.0, 0.0]);
    (0..40).for_each(|_| _ = runner.step(IDLE.duck()));
    runner.0.velocity = Vec3::whole(-352, 0, 0);
    for speed in [495.0, 781.0, 1353.0, 2497.0] {
        assert_near(runner.hop(IDLE.duck()), speed);
    }
}

#[test]
fn team_fortress_lets_a_slow_wish_beat_friction_and_no_ducked_player_jump() {
    let mut runner = Runner::grounded(Ruleset::TF2, [0.0, 0.0]);
    let wish = 450.0 * 6.0 / 127.0;
    assert_near(runner.step(Input { forward: 6, ..IDLE }).x, (100.0 * 4.0 + wish) * 0.015);
    (0..15).for_each(|_| _ = runner.step(IDLE.duck()));
    assert!(runner.0.ducked, "ducking takes 200 ms");
    runner.step(IDLE.duck().jump());
    assert!(runner.0.on_ground);
}

#[test]
fn promode_has_its_own_air_accelerations() {
    let runner = Runner::airborne(unrounded(Ruleset::CPMA), [500.0, 0.0]);
    assert_near({ runner }.step(IDLE.back()).x, 500.0 - 2.5 * 320.0 * 0.008);
    assert_near({ runner }.step(IDLE.left()).y, 70.0 * 30.0 * 0.008);
    let diagonal = { runner }.step(IDLE.forward().left().yaw(Angle::degrees(45)));
    assert_near(diagonal.y, 320.0 * 0.008);
    let mut grounded = Runner::grounded(unrounded(Ruleset::CPMA), [200.0, 0.0]);
    assert_near(
        grounded.step(IDLE.forward()).x,
        200.0 * (1.0 - 8.0 * 0.008) + 15.0 * 320.0 * 0.008,
    );
}

#[test]
fn a_promode_jump_within_400_ms_of_another_is_100_faster() {
    for (ticks_between, speed) in [(10, 370.0), (49, 370.0), (51, 270.0)] {
        let mut runner = Runner::grounded(unrounded(Ruleset::CPMA), [0.0, 0.0]);
        let floor = runner.0.position;
        runner.hop(IDLE);
        (runner.0.position, runner.0.velocity) = (floor, Vec3::ZERO);
        (1..ticks_between).for_each(|_| _ = runner.step(IDLE));
        runner.step(IDLE.jump());
        assert_near(runner.0.velocity.z.real(), speed - 800.0 * 0.008);
    }
}
