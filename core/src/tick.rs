//! One tick, from start to finish. Every ruleset runs this same pipeline.

use crate::collision::{BodyId, Collision, Kind, Spawn};
use crate::context::Tick;
use crate::event::{Event, Events};
use crate::input::{Buttons, Input};
use crate::math::{Scalar, Vec3};
use crate::motion::{Path, Space};
use crate::player::{Player, Timers};
use crate::rules::{JumpLatch, Order, Rules, Stage, WaterJumpStyle};
use crate::stages::LadderContact;

/// Which part of a tick to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Whole,
    /// Only what platforms do to the player. A crowd does this for everyone first.
    Ride,
    /// All but that, for a player who was at `start` before it.
    AfterRide {
        start: Vec3,
    },
    /// No tick at all: only find room to stand, and the ground.
    Settle,
}

impl Player {
    /// Advances one tick, and returns what happened.
    ///
    /// The result depends on nothing but these four values, and is the same on every machine. It
    /// cannot fail: it never panics or allocates, and it never ends inside a solid if there is any
    /// room near.
    ///
    /// ```
    /// use strafix::{Event, Floor, Input, Player, Ruleset, Spawn};
    /// let rules = Ruleset::MODERN.validate()?;
    /// let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
    /// let events = player.step(Input::IDLE.jump(), &rules, &Floor);
    /// assert!(matches!(events[..], [Event::Jumped { .. }]));
    /// # Ok::<(), strafix::RulesError>(())
    /// ```
    #[inline]
    pub fn step(&mut self, input: Input, rules: &Rules, world: &dyn Collision) -> Events {
        let mut events = Events::default();
        self.advance(input, rules, world, &mut events, Part::Whole);
        events
    }

    /// [`Player::step`], replacing the contents of a list that the caller keeps. It saves a copy of
    /// the list, and so some stack on a small chip.
    #[inline]
    pub fn step_into(
        &mut self,
        input: Input,
        rules: &Rules,
        world: &dyn Collision,
        events: &mut Events,
    ) {
        events.clear();
        self.advance(input, rules, world, events, Part::Whole);
    }

    /// A player at rest on a spawn: moved out of any solid, and on the ground if it is in reach.
    pub fn spawned(spawn: Spawn, rules: &Rules, world: &dyn Collision) -> Self {
        let mut player = Self { eye_z: rules.hull.eye_height, ..Self::at(spawn.position) };
        player.advance(Input::IDLE, rules, world, &mut Events::default(), Part::Settle);
        player
    }

    #[inline(never)]
    pub(crate) fn advance(
        &mut self,
        input: Input,
        rules: &Rules,
        world: &dyn Collision,
        events: &mut Events,
        part: Part,
    ) {
        // Platforms move first, so the player meets them where they are at the tick's end.
        let time_us = rules.time_us(self.tick.wrapping_add((part != Part::Settle).into()));
        let mut space = Space::new(world, rules, time_us);
        space.gather(&self.position, &self.velocity);
        Path::with(space.kinds().has(Kind::Trigger), &mut |points| {
            Tick::new(self, input, rules, events, &mut space, Path::new(points)).perform(part);
        });
    }
}

impl Tick<'_, '_> {
    #[inline(always)]
    fn perform(&mut self, part: Part) {
        let position = self.player.position;
        if self.space.is_near_edge() {
            self.player.position = self.space.in_range(position);
        }
        if self.space.kinds().has_moving()
            && matches!(part, Part::Whole | Part::Ride)
            && !self.player.noclip
        {
            self.ride();
        }
        let start = match part {
            Part::Whole => position,
            Part::AfterRide { start } => start,
            Part::Settle => return self.settle(),
            Part::Ride => return,
        };
        self.run(start);
    }

    #[inline(always)]
    fn run(&mut self, start: Vec3) {
        let (start_hull, was_wet) = (self.hull, self.player.water_level != 0);
        self.choose_gait();
        let noclip = self.player.noclip;
        if !noclip {
            self.get_free();
            self.release_base_velocity();
            self.check_footing();
            self.count_down();
        }
        self.read_keys();
        if noclip {
            self.noclip();
        } else {
            self.move_player();
            self.round_velocity();
            if self.rules.duck.eye_clearance != Scalar::ZERO {
                self.keep_eyes_clear();
            }
            if self.player.ground_body != BodyId::STATIC {
                self.ride_conveyor();
            }
            if self.path.is_recorded() {
                self.touch_triggers(start_hull, start);
            }
        }
        self.finish(was_wet);
    }

    /// Ducks or stands, and takes hold of a ladder or lets go. The tick's path starts here.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn take_stance(&mut self) -> LadderContact {
        let ladder_zone = self.ladder_zone();
        self.duck();
        if self.space.kinds().has(Kind::Trigger) {
            self.path.record(self.player.position);
        }
        self.check_ladder(ladder_zone.as_ref())
    }

    /// Climbs, jumps out of water, swims or moves on land.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn move_player(&mut self) {
        let ladder = self.take_stance();
        if ladder == LadderContact::Climbing {
            self.player.jump_held = false;
            self.measure_water();
            return self.glide();
        }
        self.rearm_jump();
        self.begin_gravity();
        self.look_for_ledge();
        if self.player.timers.water_jump_us != 0 && !self.is_coasting() {
            self.continue_water_jump();
        } else if self.is_swimming() {
            self.swim();
        } else {
            self.move_on_land(ladder);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn move_on_land(&mut self, ladder: LadderContact) {
        const USUAL: Order = Order::JumpFrictionAccelerate;
        if self.is_coasting() {
            if self.holds(Buttons::JUMP) {
                self.spend_water_jump();
            }
        } else if cfg!(not(target_os = "none")) && self.rules.order == USUAL {
            // The same code as below, which the compiler can unroll.
            self.change_velocity(USUAL, ladder);
        } else {
            self.change_velocity(self.rules.order, ladder);
        }
        let walking = self.player.on_ground;
        if walking {
            self.walk();
        } else {
            self.fly();
        }
        if self.rules.ladder.catch_ms != 0 {
            self.catch_ladder(walking);
        }
        self.classify();
        self.end_gravity();
    }

    #[inline(always)]
    fn change_velocity(&mut self, order: Order, ladder: LadderContact) {
        for stage in order.stages() {
            match stage {
                Stage::Jump => self.try_jump(ladder),
                Stage::Friction => self.apply_friction(),
                Stage::Accelerate => self.accelerate(),
            }
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn get_free(&mut self) {
        if self.is_stuck() && self.free() {
            self.events.push(Event::Freed);
        }
    }

    #[cold]
    #[inline(never)]
    fn settle(&mut self) {
        self.get_free();
        self.bumps.ground = true;
        self.classify();
        self.player.velocity = Vec3::ZERO;
    }

    /// The ladder catch, and most styles of water jump, run their own timers.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn count_down(&mut self) {
        let (timers, tick_us) = (&mut self.player.timers, self.rules.tick_us);
        let run = |timer: &mut u32| *timer = timer.saturating_sub(tick_us);
        run(&mut timers.landing_us);
        let Timers {
            duck_us,
            tuck_us,
            eye_us,
            coyote_us,
            jump_buffer_us,
            double_jump_us,
            water_jump_us,
            ..
        } = timers;
        if *duck_us
            | *tuck_us
            | *eye_us
            | *coyote_us
            | *jump_buffer_us
            | *double_jump_us
            | *water_jump_us
            == 0
        {
            return;
        }
        for timer in &mut [duck_us, tuck_us, eye_us, coyote_us, jump_buffer_us, double_jump_us] {
            run(timer);
        }
        if self.rules.water_jump.style == WaterJumpStyle::PointsThenFly {
            run(water_jump_us);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn finish(&mut self, was_wet: bool) {
        if self.space.is_near_edge() {
            self.stop_at_edge();
        }
        let (player, buttons) = (&mut *self.player, self.input.buttons);
        if was_wet != (player.water_level != 0) {
            self.events.push(if was_wet { Event::LeftWater } else { Event::EnteredWater });
        }
        if player.timers.water_jump_us == 0 {
            player.water_jump_push = [Scalar::ZERO; 2];
        }
        if self.rules.jump.latch == JumpLatch::AnyTick {
            player.jump_held = buttons.contains(Buttons::JUMP);
        }
        player.buttons = buttons;
        player.tick = player.tick.wrapping_add(1);
    }
}
