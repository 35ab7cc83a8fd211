//! A second implementation of the tick, in doubles and written for reading.
//!
//! It takes the values of a [`Ruleset`] and the planes and routes of a level from the core, and
//! none of its arithmetic, sweeps or stages. It leaves out the edge of the coordinate range and
//! saturation, which doubles do not have.

mod bodies;
mod clip;
mod duck;
mod faces;
mod follow;
mod footing;
mod jump;
mod keys;
mod ladder;
mod level;
mod lip;
mod nudge;
mod recovery;
mod slide;
mod speed;
mod stairs;
mod state;
mod travel;
mod triggers;
mod unstick;
mod vector;
mod water;
mod water_jump;

use strafix::rules::{JumpLatch, UpAxis, WaterJumpStyle};
use strafix::{Buttons, Event, Input, Ruleset};

use keys::View;
pub use level::{Hull, Level};
pub use nudge::Nudge;
pub use state::{Mechanic, Outcome, State};
use travel::Route;
pub use vector::{Real, UP, Vector, ZERO, vector};

/// One tick from `player`, in `level` as it is at the end of that tick.
pub fn step(player: &State, input: Input, rules: &Ruleset, level: &Level, nudge: Nudge) -> Outcome {
    let mut tick = Tick::new(player, input, rules, level, nudge);
    tick.run();
    Outcome { state: tick.player, events: tick.events, mechanics: tick.mechanics }
}

/// One tick under way.
struct Tick<'a> {
    rules: &'a Ruleset,
    level: &'a Level<'a>,
    input: Input,
    view: View,
    /// The tick in seconds, and as timers count it.
    dt: f64,
    tick_us: u32,
    start: State,
    player: State,
    top_speed: f64,
    /// The forward, side and up speeds asked for.
    keys: Vector,
    /// The normal that the last ground test found, however steep, or zero.
    contact: Vector,
    /// Touching a ladder's zone, which rules out a jump from the ground.
    at_ladder: bool,
    looks: [water::Look; 3],
    route: Route,
    /// The velocity before the tick's collisions.
    unhindered: Vector,
    events: Vec<Event>,
    mechanics: Vec<Mechanic>,
    nudge: Nudge,
}

fn micros(milliseconds: u16) -> u32 {
    u32::from(milliseconds) * 1000
}

impl<'a> Tick<'a> {
    fn new(
        player: &State,
        mut input: Input,
        rules: &'a Ruleset,
        level: &'a Level,
        nudge: Nudge,
    ) -> Self {
        let opposed = Buttons::JUMP | Buttons::DUCK;
        if rules.keys.up_axis == UpAxis::JumpAndDuck && input.buttons.contains(opposed) {
            input.buttons = input.buttons.with(opposed, false);
        }
        Self {
            rules,
            level,
            input,
            view: View::of(input, rules),
            dt: rules.tick_ms.real() / 1000.0,
            tick_us: libm::round(rules.tick_ms.real() * 1000.0) as u32,
            start: *player,
            player: nudge.start(player),
            top_speed: 0.0,
            keys: ZERO,
            contact: ZERO,
            at_ladder: false,
            looks: [None; 3],
            route: Route::default(),
            unhindered: ZERO,
            events: Vec::new(),
            mechanics: Vec::new(),
            nudge,
        }
    }

    fn run(&mut self) {
        self.player.pushed_off = false;
        if !self.player.noclip {
            self.ride();
        }
        let was_wet = self.player.water_level != 0;
        self.choose_gait();
        if self.player.noclip {
            self.read_keys();
            self.fly_through_everything();
        } else {
            self.play();
        }
        self.finish(was_wet);
    }

    fn play(&mut self) {
        if self.is_stuck_at(self.player.position) && self.get_free() {
            self.events.push(Event::Freed);
        }
        self.release_base_velocity();
        if self.rules.footing.test_first || self.player.on_ladder {
            self.classify();
        } else if self.player.velocity.z > self.rules.footing.launch_speed.real() {
            self.leave_ground();
        }
        self.count_down();
        self.read_keys();
        let zone = self.ladder_zone();
        self.duck();
        self.route.points = vec![(self.player.position, 0.0)];
        self.check_ladder(zone);
        self.travel();
        if self.rules.round_velocity {
            self.player.velocity = self.player.velocity.map(libm::rint);
        }
        self.keep_eyes_clear();
        self.ride_conveyor();
        self.fire_triggers();
    }

    fn count_down(&mut self) {
        let timers = &mut self.player.timers;
        for timer in [
            &mut timers.duck_us,
            &mut timers.tuck_us,
            &mut timers.eye_us,
            &mut timers.landing_us,
            &mut timers.coyote_us,
            &mut timers.jump_buffer_us,
            &mut timers.double_jump_us,
        ] {
            *timer = timer.saturating_sub(self.tick_us);
        }
        if self.rules.water_jump.style == WaterJumpStyle::PointsThenFly {
            timers.water_jump_us = timers.water_jump_us.saturating_sub(self.tick_us);
        }
    }

    fn finish(&mut self, was_wet: bool) {
        let player = &mut self.player;
        match (was_wet, player.water_level != 0) {
            (false, true) => self.events.push(Event::EnteredWater),
            (true, false) => self.events.push(Event::LeftWater),
            _ => {}
        }
        if player.timers.water_jump_us == 0 {
            player.water_jump_push = ZERO;
        }
        if self.rules.jump.latch == JumpLatch::AnyTick {
            player.jump_held = self.input.buttons.contains(Buttons::JUMP);
        }
        player.buttons = self.input.buttons;
        player.tick += 1;
        if player.ducked != self.start.ducked {
            self.note(Mechanic::Duck);
        }
    }

    /// Every computed velocity passes through here, where the core would round it.
    fn set_velocity(&mut self, velocity: Vector) {
        self.player.velocity = self.nudge.changed(self.player.velocity, velocity);
    }

    fn note(&mut self, mechanic: Mechanic) {
        if !self.mechanics.contains(&mechanic) {
            self.mechanics.push(mechanic);
        }
    }
}
