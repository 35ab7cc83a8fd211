//! Jumping out of water on to a ledge.

use crate::collision::Kind;
use crate::math::{
    Bounds, Dir, Fixed32, Ratio, Scalar, Vec3, ratio, rescaled, sqrt_of_product, units,
};
use crate::movement::context::{Tick, micros};
use crate::movement::input::Buttons;
use crate::rules::WaterJumpStyle::{Climb, PointsThenCoast, PointsThenFly, Rays, Sweeps};

/// A player who sinks faster than this does not jump out.
const FASTEST_SINK: Scalar = units(-180.0);
/// Probes go this far above the waist or the eyes.
const PROBE_RISE: Scalar = units(8.0);
/// How far down the ground behind the wall may be.
const LEDGE_SEARCH_DEPTH: Scalar = units(1024.0);
/// A climb peaks this far above the bank, and this far over its edge.
const CLIMB_MARGIN: Scalar = units(4.0);
/// A ray finds a wall only if its normal is more level than this.
const WALL_TILT: Ratio = ratio(0.1);

/// Ground that a swimmer can climb on to.
struct Bank {
    /// The level direction into its side.
    wall: Dir,
    distance: Scalar,
    /// Above the feet.
    height: Scalar,
}

impl Tick<'_> {
    /// For the styles that throw the player, before the tick chooses how to move.
    #[inline]
    pub(crate) fn look_for_ledge(&mut self) {
        let style = self.rules.water_jump.style;
        if self.player.water_level == 2 && matches!(style, PointsThenCoast | PointsThenFly) {
            self.throw_at_ledge(style == PointsThenFly);
        }
        if self.player.water_level == 2 && style == Climb {
            self.throw_on_to_bank();
        }
        if self.is_coasting() && self.player.velocity.z.is_negative() {
            self.player.timers.water_jump_us = 0;
        }
    }

    fn throw_at_ledge(&mut self, along_view: bool) {
        let (rules, player) = (&self.rules.water_jump, &*self.player);
        let too_fast = !along_view && player.velocity.z < FASTEST_SINK;
        if (player.timers.water_jump_us | player.timers.landing_us) != 0 || too_fast {
            return;
        }
        let ahead = player.position.advanced(self.heading(), rules.reach);
        let above = ahead.raised(rules.clear_height);
        if self.space.is_solid_at(ahead.raised(rules.solid_height))
            && !self.space.is_solid_at(above)
            && !self.space.is_in(Kind::Water, above)
        {
            let direction = if along_view { self.view() } else { self.heading() };
            self.player.velocity = direction.times(rules.push_speed);
            self.begin_water_jump(!along_view);
        }
    }

    fn throw_on_to_bank(&mut self) {
        let (rules, player, heading) = (&self.rules.water_jump, &*self.player, self.heading());
        let backs_away = player.velocity.along(heading) < Scalar::NEG_ONE;
        if player.timers.water_jump_us != 0 || player.velocity.z < FASTEST_SINK || backs_away {
            return;
        }
        let Some(Bank { wall, distance, height }) = self.find_bank(heading.times(rules.reach))
        else {
            return;
        };
        let gravity = self.rules.gravity.times(player.gravity_scale).max(Scalar::ZERO);
        let peak = height.plus(CLIMB_MARGIN);
        let up_speed = sqrt_of_product(gravity, peak.plus(peak)).max(rules.up_speed);
        let push = wall
            .times(rescaled(distance.plus(CLIMB_MARGIN), gravity, up_speed).max(rules.push_speed));
        self.leave_ground();
        self.begin_water_jump(true);
        (self.player.water_jump_push, self.player.velocity.z) = ([push.x, push.y], up_speed);
    }

    /// The search is made from the water's surface, so the swimmer's own depth does not matter.
    fn find_bank(&self, ahead: Vec3) -> Option<Bank> {
        let (hull, feet) = (self.hull, self.player.position);
        let knees = self.space.lift(hull, feet, self.rules.step_reach).end;
        let wall = self.space.trace(hull, knees, ahead);
        if wall.normal.is_zero() || self.is_standable(wall.normal) {
            return None;
        }
        let (waist, eyes) = (self.waist_height(), self.player.eye_z);
        let under = self.wet_share(feet.raised(waist), feet.raised(eyes));
        let surface = waist.plus(eyes.minus(waist).times(under));
        let tallest = surface.plus(self.rules.water_jump.solid_height).plus(self.rules.hull.skin);
        let above = self.space.lift(hull, feet, tallest).end;
        let over = self.space.trace(hull, above, ahead).end;
        let top = self.space.lift(hull, over, knees.z.minus(over.z));
        let inwards = (-wall.normal.to_long_vector()).horizontal().direction();
        self.is_standable(top.normal).then(|| Bank {
            wall: inwards,
            distance: (wall.end - feet).along(inwards),
            height: top.end.z.minus(feet.z),
        })
    }

    /// For the styles that hold a push, as swimming begins.
    pub(super) fn look_for_wall_to_climb(&mut self) {
        let (rules, velocity) = (&self.rules.water_jump, self.player.velocity);
        if self.player.water_level != 2
            || velocity.z < FASTEST_SINK
            || !matches!(rules.style, Sweeps | Rays)
        {
            return;
        }
        let heading = self.heading();
        if velocity.dot(heading).is_negative() {
            return;
        }
        let ahead = heading.times(rules.reach);
        let wall = if rules.style == Sweeps {
            self.wall_by_sweeps(ahead)
        } else {
            self.wall_by_rays(ahead)
        };
        if let Some(normal) = wall {
            let push = normal.times(rules.push_speed.negated());
            self.player.water_jump_push = [push.x, push.y];
            self.begin_water_jump(true);
        }
    }

    fn wall_by_sweeps(&self, ahead: Vec3) -> Option<Dir> {
        let (hull, feet) = (self.hull, self.player.position);
        let wall = self.space.sweep(hull, feet.raised(hull.max.z / 2), ahead);
        let above = feet.raised(self.player.eye_z).raised(PROBE_RISE);
        let found = !wall.is_clear()
            && self.space.sweep(hull, above, ahead).is_clear()
            && self.is_standable(
                self.space.probe(hull, above + ahead, LEDGE_SEARCH_DEPTH.negated()).normal,
            );
        found.then_some(wall.normal)
    }

    fn wall_by_rays(&self, ahead: Vec3) -> Option<Dir> {
        let (point, top) = (Bounds::default(), self.hull.max.z);
        let ray = |height| self.space.sweep(&point, self.player.position.raised(height), ahead);
        let (wall, above) = (ray((top / 2).plus(PROBE_RISE)), ray(top));
        let found = !wall.is_clear() && wall.normal.z().size() < WALL_TILT;
        (found && above.is_clear() && !above.started_inside).then_some(wall.normal)
    }

    fn begin_water_jump(&mut self, uses_up_jump: bool) {
        let rules = &self.rules.water_jump;
        self.player.velocity.z = rules.up_speed;
        self.player.timers.water_jump_us = micros(rules.duration_ms);
        self.player.jump_held |= uses_up_jump && self.holds(Buttons::JUMP);
    }

    /// Holding jump runs a water jump's timer down. Returns whether one is under way.
    pub(crate) fn spend_water_jump(&mut self) -> bool {
        let timer = &mut self.player.timers.water_jump_us;
        let running = *timer != 0;
        // The sweeps style takes the tick in seconds off a timer in milliseconds.
        let spent = match self.rules.water_jump.style {
            Sweeps => self.rules.tick_ms.to_num(),
            _ => self.rules.tick_us,
        };
        *timer = timer.saturating_sub(spent);
        running
    }

    /// Whether a water jump is under way in which the player moves as usual, but cannot steer.
    #[inline]
    pub(crate) fn is_coasting(&self) -> bool {
        self.player.timers.water_jump_us != 0 && self.rules.water_jump.style == PointsThenCoast
    }

    /// Whether a water jump is under way that holds the horizontal velocity.
    #[inline]
    pub(crate) fn holds_water_jump_push(&self) -> bool {
        self.player.timers.water_jump_us != 0
            && matches!(self.rules.water_jump.style, Sweeps | Rays | Climb)
    }

    /// One tick of a water jump that takes over the whole move.
    #[inline(never)]
    pub(crate) fn continue_water_jump(&mut self) {
        if !self.holds_water_jump_push() {
            self.fly();
            self.pull_down(self.fall);
            if self.player.velocity.z.is_negative() {
                self.player.timers.water_jump_us = 0;
            }
            return self.classify();
        }
        let player = &mut *self.player;
        let left = player.timers.water_jump_us.saturating_sub(self.rules.tick_us);
        [player.velocity.x, player.velocity.y] = player.water_jump_push;
        let is_over = if self.rules.water_jump.style == Climb {
            self.pull_down(self.half_fall());
            self.glide();
            self.pull_down(self.fall.minus(self.half_fall()));
            !self.player.velocity.z.is_positive()
        } else {
            let is_dry = player.water_level == 0;
            self.glide();
            is_dry
        };
        self.player.timers.water_jump_us = if is_over { 0 } else { left };
        self.measure_water();
    }
}
