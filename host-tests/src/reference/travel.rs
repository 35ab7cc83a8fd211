//! Choosing how to move, gravity, and the moves on land.

use strafix::rules::{Contact, GravityTiming, JumpLatch, Order, Stick, WaterJumpStyle};
use strafix::{BodyId, Buttons, Dir, Event, Kind, RunPhase};

use super::level::{Hull, Path, Trace};
use super::vector::{Real, UP, Vector, ZERO, vector};
use super::{Mechanic, Tick, micros};

/// Where the player has gone in this tick, and what they ran into.
#[derive(Clone, Default)]
pub struct Route {
    /// Each corner, and the share of the tick that had passed there.
    pub points: Vec<(Vector, f64)>,
    pub time: f64,
    /// The last two planes that the slide met.
    pub recent: [Vector; 2],
    /// How many faces the slide has hit.
    pub hits: usize,
    pub first_normal: Option<Vector>,
    pub wall: Option<Trace>,
    pub met_ground: bool,
}

impl Tick<'_> {
    pub(super) fn travel(&mut self) {
        if self.player.on_ladder {
            self.player.jump_held = false;
            self.measure_water();
            return self.with_base_velocity(|tick| _ = tick.slide(false));
        }
        let latch_is_frozen =
            self.rules.jump.latch == JumpLatch::DryTick && self.is_pushing_over_ledge();
        self.player.jump_held &= self.holds(Buttons::JUMP) || latch_is_frozen;
        self.begin_gravity();
        self.look_for_ledge_by_points();
        self.look_for_bank();
        let start = self.player.position;
        if self.is_pushing_over_ledge() {
            self.push_over_ledge();
        } else if self.player.timers.water_jump_us != 0 && !self.is_coasting() {
            self.fly_over_ledge();
        } else if self.is_swimming() {
            self.swim();
            self.cross_surface(start, true);
        } else {
            self.move_on_land();
            self.cross_surface(start, false);
        }
    }

    fn move_on_land(&mut self) {
        let [jump, friction, accelerate]: [fn(&mut Self); 3] =
            [Self::try_jump, Self::apply_friction, Self::accelerate_on_land];
        let stages = match self.rules.order {
            Order::JumpFrictionAccelerate => [jump, friction, accelerate],
            Order::JumpAccelerateFriction => [jump, accelerate, friction],
            Order::AccelerateJumpFriction => [accelerate, jump, friction],
            Order::AccelerateFrictionJump => [accelerate, friction, jump],
            Order::FrictionJumpAccelerate => [friction, jump, accelerate],
            Order::FrictionAccelerateJump => [friction, accelerate, jump],
        };
        stages.into_iter().for_each(|stage| stage(self));
        let walks = self.player.on_ground;
        if walks {
            self.walk();
        } else {
            self.apply_early_gravity();
            if self.rules.ground.follow_slope && self.contact != ZERO {
                self.set_velocity(self.clip(self.player.velocity, self.contact));
            }
            self.fly();
        }
        if self.player.timers.ladder_catch_us != 0 && !(walks && self.player.on_ground) {
            self.catch_ladder();
        }
        self.classify();
        self.end_gravity();
    }

    fn walk(&mut self) {
        if self.rules.ground.follow_slope {
            self.redirect();
        } else {
            self.player.velocity.z = 0.0;
        }
        self.with_base_velocity(|tick| {
            if tick.player.velocity.length() < tick.rules.ground.halt_speed.real() {
                tick.player.velocity = ZERO;
            } else if tick.player.velocity.flat() != ZERO {
                let before = tick.player;
                tick.step_or_slide(false);
                match tick.rules.step.stick {
                    Stick::AfterMove => tick.snap_down(),
                    Stick::Follow => tick.follow_ground(&before),
                    Stick::None | Stick::DeepProbe => {}
                }
            }
        });
        if self.rules.ladder.catch_ms != 0 {
            self.classify();
            if !self.player.on_ground {
                self.player.timers.ladder_catch_us = micros(self.rules.ladder.catch_ms);
            }
        }
    }

    pub(super) fn fly(&mut self) {
        let with_gravity = self.rules.gravity_timing == GravityTiming::DuringMove;
        self.with_base_velocity(|tick| {
            if tick.rules.step.in_air {
                tick.step_or_slide(with_gravity);
            } else {
                tick.slide(with_gravity);
            }
        });
    }

    /// Makes a move. The base velocity joins in for that alone, so friction never acts on it.
    pub(super) fn with_base_velocity(&mut self, travel: impl FnOnce(&mut Self)) {
        let base = self.player.base_velocity.flat();
        if base != ZERO {
            self.note(Mechanic::BaseVelocity);
        }
        self.unhindered = self.player.velocity;
        self.player.velocity += base;
        travel(self);
        self.player.velocity -= base;
        if let Some(wall) = self.route.wall {
            let normal = Dir::from_f64(wall.normal.to_array());
            self.events.push(Event::TouchedWall { normal, surface: wall.surface.id });
            self.note(Mechanic::Wall);
        }
    }

    pub(super) fn fly_through_everything(&mut self) {
        self.leave_ground();
        let lift = f64::from(self.holds(Buttons::JUMP)) - f64::from(self.holds(Buttons::DUCK));
        let up = if lift == 0.0 { self.keys.z } else { lift * self.top_speed };
        let ahead = self.view_wish().unit() * self.view_wish().length().min(self.top_speed);
        let player = &mut self.player;
        player.velocity = ahead + UP * up;
        player.position += player.velocity * self.dt;
        (player.on_ladder, player.ducked_out_of) = (false, 0);
        self.set_run(RunPhase::NotStarted, 0.0, 0);
    }

    /// The speed that gravity adds in one tick.
    pub(super) fn fall(&self) -> f64 {
        self.rules.gravity.real() * self.start.gravity_scale * self.dt
    }

    pub(super) fn pull_down(&mut self, speed: f64) {
        self.set_velocity(self.player.velocity - UP * speed);
    }

    fn begin_gravity(&mut self) {
        if self.rules.water.measure_for_gravity {
            self.measure_water();
        }
        if self.is_swimming() {
            return;
        }
        let push = std::mem::take(&mut self.player.base_velocity.z);
        self.pull_down(-push * self.dt);
        let jump = &self.rules.water_jump;
        let floats = self.is_pushing_over_ledge()
            && (!jump.half_gravity || jump.style == WaterJumpStyle::Climb);
        if self.rules.gravity_timing == GravityTiming::Split && !floats {
            self.pull_down(self.fall() / 2.0);
            self.limit_velocity();
        }
    }

    pub(super) fn apply_early_gravity(&mut self) {
        if self.rules.gravity_timing == GravityTiming::BeforeMove {
            self.pull_down(self.fall());
        }
    }

    fn end_gravity(&mut self) {
        self.limit_velocity();
        if self.rules.gravity_timing != GravityTiming::Split {
            return;
        }
        if self.rules.water.measure_for_gravity {
            self.measure_water();
        }
        if self.player.on_ground {
            self.player.velocity.z = 0.0;
        } else if !self.is_swimming() {
            self.pull_down(self.fall() / 2.0);
            self.limit_velocity();
        }
    }

    pub(super) fn limit_velocity(&mut self) {
        let limit = self.rules.max_velocity.real();
        if limit != 0.0 {
            self.player.velocity = self.player.velocity.map(|speed| speed.clamp(-limit, limit));
        }
    }

    pub(super) fn hull_of(&self, ducked: bool) -> Hull {
        let hull = &self.rules.hull;
        let half = hull.width.real() / 2.0;
        let height = if ducked { hull.ducked_height } else { hull.height }.real();
        Hull { min: vector(-half, -half, 0.0), max: vector(half, half, height) }
    }

    pub(super) fn hull(&self) -> Hull {
        self.hull_of(self.player.ducked)
    }

    pub(super) fn is_stuck_at(&self, position: Vector) -> bool {
        self.level.blocks(self.hull().at(position), BodyId::STATIC)
    }

    pub(super) fn path(&self, hull: Hull, from: Vector, delta: Vector) -> Path {
        let (skin, reach) = (self.rules.hull.skin.real(), self.rules.hull.reach.real());
        let (by_surface, room_error) =
            (self.meets_surfaces(), (self.nudge.number(1.0) - 1.0) / 4.0);
        Path { from: hull.at(from), delta, skin, reach, by_surface, room_error }
    }

    pub(super) fn meets_surfaces(&self) -> bool {
        self.rules.hull.contact == Contact::Surface
    }

    pub(super) fn sweep_box(&self, hull: Hull, from: Vector, delta: Vector) -> Trace {
        self.level.sweep(&self.path(hull, from, delta), BodyId::STATIC)
    }

    pub(super) fn sweep(&self, from: Vector, delta: Vector) -> Trace {
        self.sweep_box(self.hull(), from, delta)
    }

    /// A sweep, and where it ends. One that would stop inside another solid stays put.
    fn trace_any(&self, hull: Hull, body: BodyId, from: Vector, delta: Vector) -> (Trace, Vector) {
        let trace = self.level.sweep(&self.path(hull, from, delta), body);
        let end = from + delta * trace.fraction;
        if trace.is_clear() {
            return (trace, end);
        }
        let end = self.nudge.changed(from, end);
        if self.level.blocks(hull.at(end), body) {
            return (Trace { fraction: 0.0, ..trace }, from);
        }
        (trace, end)
    }

    pub(super) fn trace_past(&self, body: BodyId, from: Vector, delta: Vector) -> (Trace, Vector) {
        self.trace_any(self.hull(), body, from, delta)
    }

    pub(super) fn trace_box(&self, hull: Hull, from: Vector, delta: Vector) -> (Trace, Vector) {
        self.trace_any(hull, BodyId::STATIC, from, delta)
    }

    pub(super) fn trace(&self, from: Vector, delta: Vector) -> (Trace, Vector) {
        self.trace_past(BodyId::STATIC, from, delta)
    }

    pub(super) fn move_to(&mut self, position: Vector) {
        self.player.position = position;
        self.route.points.push((position, self.route.time));
    }

    pub(super) fn note_hit(&mut self, trace: &Trace) {
        self.route.first_normal.get_or_insert(trace.normal);
        if trace.surface.kind == Kind::Player {
            self.note(Mechanic::Player);
        }
        if self.is_standable(trace.normal) {
            self.route.met_ground = true;
        } else if trace.normal != ZERO {
            self.route.wall.get_or_insert(*trace);
        }
    }
}
