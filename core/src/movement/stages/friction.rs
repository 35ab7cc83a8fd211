//! Ground friction and the water's drag.

use crate::math::{Fixed32, Grip, Rate, Ratio, Scalar, Vec3, gripped, share_from, units};
use crate::movement::context::Tick;
use crate::rules::{EDGE_PROBE_AHEAD, EDGE_PROBE_DEPTH, FrictionModel};

/// The models that drop vertical speed leave slower players alone.
const LEAST_SLOWED: Scalar = units(0.1);

impl Tick<'_> {
    #[inline(always)]
    pub(crate) fn apply_friction(&mut self) {
        let player = &*self.player;
        let is_moving = player.velocity.x.size() >= Scalar::ONE;
        if player.on_ground || player.water_level != 0 || !is_moving {
            self.slow_down();
        }
    }

    fn slow_down(&mut self) {
        use FrictionModel::{AllAxes, Constant, Horizontal, HorizontalSlowsAll};
        let (model, on_ground) = (self.rules.ground.friction_model, self.player.on_ground);
        let (swimming, velocity) = (self.is_swimming(), self.player.velocity);
        let measured = if on_ground && model != AllAxes { velocity.horizontal() } else { velocity };
        if !matches!(model, Horizontal | Constant) {
            if measured.is_shorter_than(Scalar::ONE) {
                self.player.velocity = Vec3::vertical(velocity.z);
                return;
            }
        } else if on_ground && !swimming {
            self.player.velocity = measured;
            if measured.is_shorter_than(LEAST_SLOWED) {
                return;
            }
        }

        let mut lost = Ratio::ZERO;
        if on_ground && !swimming {
            lost = self.ground_loss(measured, model == Constant);
        }
        if swimming || (model == HorizontalSlowsAll && self.player.water_level == 1) {
            lost = lost.plus(self.water_loss()).min(Ratio::ONE);
        }
        if lost != Ratio::ZERO {
            self.player.velocity = self.player.velocity.part(Ratio::ONE.minus(lost));
        }
    }

    /// The share of the speed that the ground takes. Above the stop speed it needs no root.
    fn ground_loss(&self, measured: Vec3, constant: bool) -> Ratio {
        let ground = &self.rules.ground;
        let mut rate = gripped(self.rules.rates.friction, self.player.grip);
        if ground.edge_friction != Scalar::ONE && self.overhangs_a_drop(measured) {
            rate = rate.times(ground.edge_friction);
        }
        if constant || measured.compare_length(ground.stop_speed).is_lt() {
            ground.stop_speed.times(rate).share_of(measured.speed())
        } else {
            share_from(rate)
        }
    }

    fn water_loss(&self) -> Ratio {
        let depth = if self.rules.water.drag_by_level { self.player.water_level.min(3) } else { 1 };
        let rate: Rate = self.rules.rates.drag.wrapping_mul_int(depth.into());
        share_from(gripped(rate, self.fluid_grip()))
    }

    /// The probe starts below the floor, so it is free only where the whole hull overhangs.
    fn overhangs_a_drop(&self, velocity: Vec3) -> bool {
        let hull = self.hull;
        let depth = hull.max.z.times(self.rules.ground.edge_probe_drop);
        let ahead = velocity.direction().times(EDGE_PROBE_AHEAD).with_z(depth.negated());
        let hit = self.space.probe(hull, self.player.position + ahead, EDGE_PROBE_DEPTH.negated());
        hit.is_clear() && !hit.started_inside
    }

    /// The grip in air and water, which slick ground does not take away.
    #[inline]
    pub(super) fn fluid_grip(&self) -> Grip {
        if self.player.grip == Grip::ZERO { Grip::ONE } else { self.player.grip }
    }
}
