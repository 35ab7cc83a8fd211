//! Moving in water that is at least waist deep.

use crate::math::{Fixed32, Ratio, Scalar, Vec3, gripped, share_from, units};
use crate::movement::context::Tick;
use crate::movement::input::Buttons;
use crate::rules::{Gait, GravityTiming, Landing, SwimRise, SwimTravel};

/// A slower wish does not accelerate.
const LEAST_WISH: Scalar = units(0.1);

/// How far the styles that drop in got.
enum Swum {
    There,
    /// The move is left to a slide.
    NotYet,
    /// The same, against something that may be a step.
    Blocked,
}

impl Tick<'_> {
    #[inline(never)]
    pub(crate) fn swim(&mut self) {
        self.stroke();
        self.begin_move();
        match self.try_dropping_in() {
            Swum::There => {}
            Swum::NotYet => self.slide(false, false),
            Swum::Blocked => self.slide(false, true),
        }
        self.end_move();
        self.classify();
        if self.player.on_ground && self.rules.footing.landing != Landing::KeepFall {
            self.player.velocity.z = Scalar::ZERO;
        }
    }

    /// Sets the velocity for the move.
    fn stroke(&mut self) {
        let rules = &self.rules.water;
        self.look_for_wall_to_climb();
        if self.holds(Buttons::JUMP)
            && !self.spend_water_jump()
            && rules.paddle_speed != Scalar::ZERO
            && rules.travel != SwimTravel::Even
        {
            self.leave_ground();
            self.player.velocity.z = rules.paddle_speed;
        }
        if !self.is_coasting() {
            self.apply_friction();
            if self.player.velocity.is_shorter_than(rules.halt_speed) {
                self.player.velocity = Vec3::ZERO;
            }
            self.accelerate_in_water();
        }
        if rules.travel == SwimTravel::Even {
            self.paddle_evenly();
        }
        if rules.travel == SwimTravel::Slide && self.player.velocity.dot(self.contact).is_negative()
        {
            self.follow_contact();
        }
    }

    /// Paddling comes after the drag, whose share depends on the tick, and any rise leaves the
    /// bottom, however little of it one tick holds.
    fn paddle_evenly(&mut self) {
        let paddle_speed = self.rules.water.paddle_speed;
        if self.holds(Buttons::JUMP) && paddle_speed != Scalar::ZERO {
            self.player.velocity.z = self.player.velocity.z.max(paddle_speed);
        }
        if self.player.velocity.z.is_positive() {
            self.leave_ground();
        }
    }

    /// If the move from `start` took the waist through the surface, this gives the rest of the tick
    /// the gravity and the drag of the other side.
    pub(crate) fn cross_surface(&mut self, start: Vec3, was_swimming: bool) {
        let (player, enters) = (&*self.player, self.is_swimming());
        if enters == was_swimming || player.on_ground || self.rules.water.travel != SwimTravel::Even
        {
            return;
        }
        let [start, end] = [start, player.position].map(|feet| feet.raised(self.waist_height()));
        if enters {
            let under = self.wet_share(end, start);
            let split = self.rules.gravity_timing == GravityTiming::Split;
            let not_applied = if split { self.half_fall() } else { Scalar::ZERO };
            self.pull_down(not_applied.minus(self.fall.times(under)));
            let drag = share_from(self.rules.rates.drag).times(under);
            self.player.velocity = self.player.velocity.part(Ratio::ONE.minus(drag));
        } else {
            self.pull_down(self.fall.times(Ratio::ONE.minus(self.wet_share(start, end))));
        }
    }

    fn accelerate_in_water(&mut self) {
        let rules = &self.rules.water;
        let wish = self.keys_in_view(self.keys.speed).raised(self.upward_wish());
        let speed = wish.speed().min(self.top_speed.times(rules.top_share)).times(rules.wish_share);
        let gain = gripped(speed.times(self.rules.rates.swim), self.fluid_grip());
        if !rules.limit_whole_speed {
            self.push_towards(wish.direction(), speed, gain);
        } else if speed >= LEAST_WISH {
            let room = speed.minus(self.player.velocity.speed()).max(Scalar::ZERO);
            self.add_velocity(wish.direction().times(room.min(gain)));
        }
    }

    /// What the wish gains upwards, beyond what the view gives it.
    fn upward_wish(&self) -> Scalar {
        let (rules, keys) = (&self.rules.water, &self.keys);
        let slow_key = self.rules.speed.gait == Gait::SlowKey && self.holds(Buttons::SPRINT);
        let boost = match rules.rise {
            SwimRise::Boosted => self.top_speed,
            SwimRise::WithSlowKey if slow_key => self.top_speed,
            SwimRise::WithSlowKey | SwimRise::None => Scalar::ZERO,
        };
        if rules.rise != SwimRise::None && self.holds(Buttons::JUMP) {
            boost
        } else if keys.speed == Scalar::ZERO && keys.up == Scalar::ZERO {
            rules.sink_speed.negated()
        } else {
            let climb = keys.forward().times(self.view().z());
            keys.up.plus(climb.plus(climb).min(boost).max(Scalar::ZERO))
        }
    }

    fn try_dropping_in(&mut self) -> Swum {
        let (feet, way) = (self.player.position, self.player.velocity.over(self.rules.dt));
        let dropped = match self.rules.water.travel {
            SwimTravel::Slide => false,
            SwimTravel::Even => return Swum::Blocked,
            SwimTravel::Drop => self.drop_in(feet + way, feet),
            SwimTravel::SweepThenDrop => {
                let ahead = self.space.trace(self.hull, feet, way);
                if !ahead.is_clear() && self.player.on_ground {
                    return Swum::Blocked;
                }
                ahead.is_clear() && self.drop_in(ahead.end, ahead.end)
            }
        };
        if dropped { Swum::There } else { Swum::NotYet }
    }

    /// Comes down on `target` from a step above it, so that swimmers rise over low edges. The way
    /// there is not swept, so the hull must end up overlapping where it was at `reached`: then no
    /// wall can be between the two.
    fn drop_in(&mut self, target: Vec3, reached: Vec3) -> bool {
        let (hull, height) = (self.hull, self.rules.step.height.plus(Scalar::ONE));
        let down = self.space.lift(hull, target.raised(height), height.negated());
        if down.started_inside || !hull.moved(down.end).overlaps(&hull.moved(reached)) {
            return false;
        }
        self.note_bump(&down);
        self.path.time = Ratio::ONE;
        self.move_to(down.end);
        true
    }
}
