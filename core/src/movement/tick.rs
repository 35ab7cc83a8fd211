//! One tick, from start to finish. Every ruleset runs this same pipeline.

use crate::collision::{Collision, Kind, Spawn};
use crate::math::{Scalar, Vec3};
use crate::movement::context::{Start, Tick};
use crate::movement::event::{Event, Events};
use crate::movement::input::{Buttons, Input};
use crate::movement::player::Player;
use crate::movement::stages::LadderContact;
use crate::rules::{JumpLatch, Rules, Stage};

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
        Tick::with(&mut player, &Input::IDLE, rules, world, events, 0, |tick| tick.settle());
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
            tick.ride()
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
        let (after, start) = (self.tick.wrapping_add(1), *rode_from.unwrap_or(&self.position));
        Tick::with(
            self,
            input,
            rules,
            world,
            events,
            after,
            #[inline(always)]
            |tick| {
                if rode_from.is_none() {
                    tick.ride();
                }
                tick.run(start);
            },
        );
    }
}

impl Tick<'_> {
    #[inline(always)]
    fn run(&mut self, position: Vec3) {
        let start = self.begin(position);
        self.cancel_opposed_buttons();
        self.choose_gait();
        if self.player.noclip {
            self.read_keys();
            self.noclip();
        } else {
            self.release_base_velocity();
            self.check_footing();
            self.count_down();
            self.read_keys();
            let ladder = self.take_stance();
            self.move_player(ladder);
            self.round_velocity();
            self.keep_eyes_clear();
            self.ride_conveyor();
            self.touch_triggers(&start);
        }
        self.stop_at_edge();
        self.finish(&start);
    }

    /// Takes what the tick before left for this one alone.
    #[inline]
    fn begin(&mut self, position: Vec3) -> Start {
        let player = &mut *self.player;
        player.pushed_off = false;
        let ducked_out_of = core::mem::take(&mut player.ducked_out_of);
        Start {
            position,
            was_ducked: player.ducked,
            was_wet: player.water_level != 0,
            ducked_out_of,
        }
    }

    /// Ducks or stands, and takes hold of a ladder or lets go. The tick's path starts here.
    #[inline]
    fn take_stance(&mut self) -> LadderContact {
        let ladder_zone = self.ladder_zone();
        self.duck();
        if self.space.kinds().has(Kind::Trigger) {
            self.path.record(self.player.position);
        }
        self.check_ladder(ladder_zone.as_ref())
    }

    /// Climbs, jumps out of water, swims or moves on land.
    #[inline(always)]
    fn move_player(&mut self, ladder: LadderContact) {
        if ladder == LadderContact::Climbing {
            self.player.jump_held = false;
            self.measure_water();
            return self.glide();
        }
        self.rearm_jump();
        self.begin_gravity();
        self.look_for_ledge();
        if self.player.timers.water_jump_us != 0 && !self.is_coasting() {
            return self.continue_water_jump();
        }
        let (start, is_swimming) = (self.player.position, self.is_swimming());
        if is_swimming {
            self.swim();
        } else {
            self.move_on_land(ladder);
        }
        self.cross_surface(start, is_swimming);
    }

    #[inline(always)]
    fn move_on_land(&mut self, ladder: LadderContact) {
        self.change_velocity(ladder);
        let walks = self.player.on_ground;
        if walks {
            self.walk();
        } else {
            self.fly();
        }
        self.catch_ladder(walks);
        self.classify();
        self.end_gravity();
    }

    /// Jump, friction and acceleration, in the rules' order.
    #[inline]
    fn change_velocity(&mut self, ladder: LadderContact) {
        if self.is_coasting() {
            if self.holds(Buttons::JUMP) {
                self.spend_water_jump();
            }
            return;
        }
        for stage in self.rules.order.stages() {
            match stage {
                Stage::Jump => self.try_jump(ladder),
                Stage::Friction => self.apply_friction(),
                Stage::Accelerate => self.accelerate(),
            }
        }
    }

    fn settle(&mut self) {
        self.get_free();
        self.bumps.ground = true;
        self.classify();
        self.player.velocity = Vec3::ZERO;
    }

    #[inline]
    fn finish(&mut self, start: &Start) {
        let (player, buttons) = (&mut *self.player, self.input.buttons);
        if start.was_wet != (player.water_level != 0) {
            self.events.push(if start.was_wet { Event::LeftWater } else { Event::EnteredWater });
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
