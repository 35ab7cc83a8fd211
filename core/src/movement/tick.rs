//! One tick, from start to finish. Every ruleset runs this same pipeline.

use crate::collision::{BodyId, Collision, Kind, Kinds, Spawn};
use crate::math::{Scalar, Vec3};
use crate::movement::context::Tick;
use crate::movement::event::{Event, Events};
use crate::movement::input::{Buttons, Input};
use crate::movement::player::Player;
use crate::movement::stages::LadderContact;
use crate::rules::{JumpLatch, Order, Rules, Stage};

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
        self.step_into(input, rules, world, &mut events);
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
        self.advance(&input, rules, world, events, None);
    }

    /// A player at rest on a spawn: moved out of any solid, and on the ground if it is in reach.
    pub fn spawned(spawn: Spawn, rules: &Rules, world: &dyn Collision) -> Self {
        let mut player = Self { eye_z: rules.hull.eye_height, ..Self::at(spawn.position) };
        let events = &mut Events::default();
        Tick::with(&mut player, &Input::IDLE, rules, world, events, 0, |tick| {
            tick.come_into_range();
            tick.settle();
        });
        player
    }

    /// Only what platforms do to the player in the coming tick. A crowd does this for everyone first.
    pub(crate) fn ride(
        &mut self,
        input: &Input,
        rules: &Rules,
        world: &dyn Collision,
        events: &mut Events,
    ) {
        Tick::with(self, input, rules, world, events, self.tick.wrapping_add(1), |tick| {
            tick.come_into_range();
            tick.ride();
        });
    }

    /// One tick. If [`Self::ride`] has done its part, `rode_from` is where the player was before.
    #[inline(never)]
    pub(crate) fn advance(
        &mut self,
        input: &Input,
        rules: &Rules,
        world: &dyn Collision,
        events: &mut Events,
        rode_from: Option<&Vec3>,
    ) {
        // Platforms move first, so the player meets them where they are at the tick's end.
        let after = self.tick.wrapping_add(1);
        Tick::with(
            self,
            input,
            rules,
            world,
            events,
            after,
            #[inline(always)]
            |tick| tick.perform(rode_from),
        );
    }
}

impl Tick<'_> {
    #[inline(always)]
    fn perform(&mut self, rode_from: Option<&Vec3>) {
        let start = *rode_from.unwrap_or(&self.player.position);
        self.come_into_range();
        if self.space.kinds().meets(Kinds::MOVING) && rode_from.is_none() {
            self.ride();
        }
        self.run(&start);
    }

    #[inline(always)]
    fn come_into_range(&mut self) {
        if self.space.is_near_edge() {
            self.player.position = self.space.in_range(self.player.position);
        }
    }

    #[inline(always)]
    fn run(&mut self, start: &Vec3) {
        self.player.pushed_off = false;
        let ducked_out_of = core::mem::take(&mut self.player.ducked_out_of);
        self.cancel_opposed_buttons();
        let (start_hull, was_wet) = (self.hull, self.player.water_level != 0);
        self.choose_gait();
        let noclip = self.player.noclip;
        if !noclip {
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
                self.touch_triggers(start_hull, start, ducked_out_of);
            }
        }
        self.finish(was_wet);
    }

    /// Ducks or stands, and takes hold of a ladder or lets go. The tick's path starts here.
    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
    fn take_stance(&mut self) -> LadderContact {
        let ladder_zone = self.ladder_zone();
        self.duck();
        if self.space.kinds().has(Kind::Trigger) {
            self.path.record(self.player.position);
        }
        self.check_ladder(ladder_zone.as_ref())
    }

    /// Climbs, jumps out of water, swims or moves on land.
    #[cfg_attr(not(compact), inline(always))]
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
            return;
        }
        let (start, is_swimming) = (self.player.position, self.is_swimming());
        if is_swimming {
            self.swim();
        } else {
            self.move_on_land(ladder);
        }
        self.cross_surface(start, is_swimming);
    }

    #[cfg_attr(not(compact), inline(always))]
    fn move_on_land(&mut self, ladder: LadderContact) {
        const USUAL: Order = Order::JumpFrictionAccelerate;
        if self.is_coasting() {
            if self.holds(Buttons::JUMP) {
                self.spend_water_jump();
            }
        } else if !cfg!(compact) && self.rules.order == USUAL {
            // The same as below, without the loop.
            let [first, second, third] = *USUAL.stages();
            self.run_stage(first, ladder);
            self.run_stage(second, ladder);
            self.run_stage(third, ladder);
        } else {
            self.change_velocity_in_order(ladder);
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

    #[cfg_attr(not(compact), inline(never))]
    fn change_velocity_in_order(&mut self, ladder: LadderContact) {
        for &stage in self.rules.order.stages() {
            self.run_stage(stage, ladder);
        }
    }

    #[inline(always)]
    fn run_stage(&mut self, stage: Stage, ladder: LadderContact) {
        match stage {
            Stage::Jump => self.try_jump(ladder),
            Stage::Friction => self.apply_friction(),
            Stage::Accelerate => self.accelerate(),
        }
    }

    #[cold]
    #[inline(never)]
    fn settle(&mut self) {
        self.get_free();
        self.bumps.ground = true;
        self.reclassify();
        self.player.velocity = Vec3::ZERO;
    }

    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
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
