//! A validated ruleset, with what the tick would otherwise work out again and again.

use super::choices::{Contact, LiftOff, Order, Settle, Stick, SwimTravel};
use super::keys::Keyboard;
use super::ruleset::Ruleset;
use crate::collision::Sweep;
use crate::math::{
    Bounds, Dir, Fixed32, Grip, IS_WIDE, Rate, Ratio, Scalar, Seconds, TickMs, Vec3, mul_wide,
    ratio, rescaled, rounded, units,
};

/// A [`Ruleset`] that has passed [`validate`](Ruleset::validate). It derefs to that ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) dt: Seconds,
    /// The tick as timers count it.
    pub(crate) tick_us: u32,
    /// Gravity over one tick.
    pub(crate) fall: Scalar,
    /// Ticks per second.
    pub(crate) frequency: Scalar,
    /// One over the overclip.
    pub(crate) underclip: Ratio,
    /// A velocity shifted right by this is at least one tick's travel.
    pub(crate) travel_shift: u32,
    /// Where a player at rest usually looks during a tick, about their feet. It only affects speed.
    pub(crate) surroundings: Bounds,
    pub(crate) rates: Rates,
    /// How far down the ground test looks: from the air, then from the ground.
    pub(crate) probe_depths: [Scalar; 2],
    /// A player who rises faster than this is in the air, whatever is below.
    pub(crate) thrown_speed: Scalar,
    /// The fastest that feet alone take a player, with strafing.
    pub(crate) runner_pace: Scalar,
    /// The skin and the reach of each sweep that the level is asked for.
    pub(crate) sweep_gaps: [Scalar; 2],
    /// How high a step is tried.
    pub(crate) step_reach: Scalar,
    pub(crate) rising_grip: Grip,
    /// Whether finding the ground can move the player down to it.
    pub(crate) may_settle: bool,

    /// Standing, then ducked, about the feet.
    hulls: [Bounds; 2],
    /// The farthest that the feet may be from the origin, so that the hull stays in range.
    pub(crate) position_limit: Vec3,
    ruleset: Ruleset,
    pub(crate) keyboard: Keyboard,
}

/// Per-second constants times the tick's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rates {
    pub ground: Rate,
    pub slick: Rate,
    pub friction: Rate,
    pub air: Rate,
    pub air_reverse: Rate,
    pub air_strafe: Rate,
    pub air_control: Rate,
    pub swim: Rate,
    pub drag: Rate,
}

/// A step of the dry-land tick whose place the rules choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Jump,
    Friction,
    Accelerate,
}

/// How far ahead, and how far down, edge friction looks for ground.
pub(crate) const EDGE_PROBE_AHEAD: Scalar = units(16.0);
pub(crate) const EDGE_PROBE_DEPTH: Scalar = units(34.0);

/// Leaves room for the skin, and for probes that are slightly larger than the hull.
const HULL_LIMIT: Scalar = units(131_060.0);

impl Rules {
    pub(super) fn prepare(ruleset: &Ruleset) -> Self {
        let tick_ms = i64::from(ruleset.tick_ms.to_bits());
        let to_seconds = Seconds::FRAC_NBITS - TickMs::FRAC_NBITS;
        let dt = Seconds::from_bits((((tick_ms << to_seconds) + 500) / 1000) as i32);
        let rate = |per_second: Scalar| {
            let shift = Scalar::FRAC_NBITS + Seconds::FRAC_NBITS - Rate::FRAC_NBITS;
            Rate::from_bits(rounded(mul_wide(per_second.to_bits(), dt.to_bits()), shift) as i32)
        };
        let half_width = ruleset.hull.width / 2;
        let hull = |height| {
            let corner = Vec3::splat(half_width).horizontal();
            Bounds::new(-corner, corner.with_z(height))
        };
        let Ruleset { speed, ground, footing, air, step, water, .. } = ruleset;
        let deeper = if step.stick == Stick::DeepProbe { step.height } else { Scalar::ZERO };
        // Dividing by the drag, in place of taking it off, covers one distance at any tick rate.
        let swim_rate = |per_second: Scalar| {
            let (plain, scalar) =
                (rate(per_second), |rate: Rate| Scalar::from_bits(rate.to_bits()));
            let divisor = Rate::ONE + rate(water.drag);
            let even = rescaled(scalar(plain), scalar(Rate::ONE), scalar(divisor));
            if water.travel == SwimTravel::Even { Rate::from_bits(even.to_bits()) } else { plain }
        };
        Self {
            dt,
            tick_us: rounded(tick_ms * 1000, TickMs::FRAC_NBITS) as u32,
            fall: ruleset.gravity.times(dt),
            frequency: Scalar::from_bits((((1000 << 38) + tick_ms / 2) / tick_ms.max(1)) as i32),
            underclip: Ratio::ONE.share_of(ruleset.slide.overclip),
            travel_shift: dt.leading_zeros(),
            surroundings: hull(ruleset.hull.height).stretched(&probe_reach(ruleset, dt)),
            rates: Rates {
                ground: rate(ground.acceleration),
                slick: rate(ground.slick_acceleration),
                friction: rate(ground.friction),
                air: rate(air.acceleration),
                air_reverse: rate(air.reverse_acceleration),
                air_strafe: rate(air.strafe_acceleration),
                air_control: rate(air.control),
                swim: swim_rate(water.acceleration),
                drag: swim_rate(water.drag),
            },
            probe_depths: [footing.probe_depth, footing.probe_depth.plus(deeper)],
            thrown_speed: match footing.lift_off {
                LiftOff::Upward | LiftOff::AboveRun => footing.lift_off_speed,
                LiftOff::FromSurface => Scalar::MAX,
            },
            runner_pace: speed.run.max(speed.sprint).times(const { ratio(1.5) }),
            sweep_gaps: match ruleset.hull.contact {
                Contact::Skin => [ruleset.hull.skin, ruleset.hull.reach],
                Contact::Surface => [Sweep::HAIR, Scalar::ZERO],
            },
            step_reach: step.height.plus(step.margin),
            may_settle: footing.settle != Settle::Never || step.stick == Stick::DeepProbe,
            rising_grip: Grip::from_bits(
                (footing.rising_grip.to_bits() >> (Ratio::FRAC_NBITS - Grip::FRAC_NBITS)) as u16,
            ),

            hulls: [hull(ruleset.hull.height), hull(ruleset.hull.ducked_height)],
            position_limit: Vec3::splat(HULL_LIMIT) - hull(ruleset.hull.height).max,
            ruleset: *ruleset,
            keyboard: Keyboard::new(&ruleset.keys, ruleset.speed.run),
        }
    }

    /// The values that were validated.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// Whether ground with this normal is level enough to stand on.
    #[inline]
    pub(crate) fn is_standable(&self, normal: Dir) -> bool {
        normal.z() >= self.footing.min_normal_z
    }

    /// The player's box, about their feet.
    #[inline]
    pub fn hull(&self, ducked: bool) -> &Bounds {
        &self.hulls[usize::from(ducked)]
    }

    /// The time on the world's clock after `tick` ticks, in microseconds.
    #[inline]
    pub fn time_us(&self, tick: u32) -> u64 {
        if IS_WIDE {
            return u64::from(tick) * u64::from(self.tick_us);
        }
        // Halving first lets the engine's own signed multiplication do it.
        let (half, tick_us) = ((tick / 2) as i32, self.tick_us as i32);
        2 * mul_wide(half, tick_us) as u64 + u64::from(tick % 2 * self.tick_us)
    }

    pub(crate) fn resting_eye_z(&self, ducked: bool) -> Scalar {
        if ducked { self.hull.ducked_eye_height } else { self.hull.eye_height }
    }
}

/// How far beyond the standing hull the probes of an ordinary tick look.
fn probe_reach(rules: &Ruleset, dt: Seconds) -> Bounds {
    let slack = rules.footing.probe_depth.plus(units(2.0)).plus(rules.jump.speed.times(dt));
    // A wall can turn this much of a run sideways, beyond where the velocity points.
    let gained = Scalar::ONE.plus(rules.speed.run.times(dt) / 2);
    let (mut around, mut below) = (Scalar::ZERO, rules.step.height.max(rules.duck.air_lift));
    if rules.ground.edge_friction != Scalar::ONE {
        around = EDGE_PROBE_AHEAD;
        below = EDGE_PROBE_DEPTH.plus(rules.hull.height.times(rules.ground.edge_probe_drop));
    }
    let above = rules.step.height.max(rules.duck.eye_clearance);
    let corner = Vec3::splat(around);
    let room = Bounds::new(-corner.with_z(below), corner.with_z(above));
    room.grown(Vec3::splat(gained).with_z(slack))
}

impl Order {
    #[inline]
    pub(crate) const fn stages(self) -> &'static [Stage; 3] {
        use Stage::{Accelerate, Friction, Jump};
        match self {
            Self::JumpFrictionAccelerate => &[Jump, Friction, Accelerate],
            Self::JumpAccelerateFriction => &[Jump, Accelerate, Friction],
            Self::AccelerateJumpFriction => &[Accelerate, Jump, Friction],
            Self::AccelerateFrictionJump => &[Accelerate, Friction, Jump],
            Self::FrictionJumpAccelerate => &[Friction, Jump, Accelerate],
            Self::FrictionAccelerateJump => &[Friction, Accelerate, Jump],
        }
    }
}

impl core::ops::Deref for Rules {
    type Target = Ruleset;
    #[inline]
    fn deref(&self) -> &Ruleset {
        &self.ruleset
    }
}
