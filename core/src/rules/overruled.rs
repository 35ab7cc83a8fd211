//! Values that have no effect, because another rule switches their mechanic off.

use super::choices::*;
use super::field::Field;
use super::ruleset::Ruleset;

impl Ruleset {
    /// The rule that leaves `field` with no effect, if there is one. An editor can grey it out.
    ///
    /// ```
    /// use strafix::{Ruleset, rules::Field};
    /// let field = Field::named("jump.double_jump_speed").unwrap();
    /// assert_eq!(Ruleset::MODERN.overruled_by(field).map(Field::key), Some("jump.double_jump_ms"));
    /// assert_eq!(Ruleset::CPMA.overruled_by(field), None);
    /// ```
    pub fn overruled_by(&self, field: Field) -> Option<Field> {
        use WaterJumpStyle::{Climb, PointsThenCoast, PointsThenFly, Rays, Sweeps};
        let Self {
            hull, speed, ground, footing, air, jump, slide, duck, water_jump, ladder, ..
        } = self;
        let (is_surface, climb) = (hull.contact == Contact::Surface, water_jump.style);
        let (cause, is_overruled) = match field.key() {
            "hull.reach" | "slide.ramp_recovery" => ("hull.contact", is_surface),
            "slide.zero_below" | "slide.normalise_crease" => {
                let is_clipped = slide.planes == SlidePlanes::Accumulated
                    || ground.follow_slope
                    || footing.landing == Landing::Deflect
                    || self.step.route == StepRoute::High
                    || self.water.travel == SwimTravel::Slide;
                ("hull.contact", is_surface && !is_clipped)
            }
            "speed.walk" => ("speed.gait", speed.gait == Gait::Fixed),
            "ground.edge_probe_drop" => ("ground.edge_friction", ground.edge_friction == 1),
            "ground.backpedal_above" => ("ground.backpedal_share", ground.backpedal_share == 1),
            "footing.launch_speed" => ("footing.test_first", footing.test_first),
            "footing.hard_landing_speed" => {
                ("footing.hard_landing_ms", footing.hard_landing_ms == 0)
            }
            "air.strafe_speed" => ("air.strafe_acceleration", air.strafe_acceleration == 0),
            "jump.extra_gravity" => ("jump.exact_arc", jump.exact_arc),
            "jump.boost_share" | "jump.small_boost_share" => {
                ("jump.boost", jump.boost == JumpBoost::None)
            }
            "jump.latch" => ("jump.auto_hop", jump.auto_hop && climb == Climb),
            "jump.cap_to" => ("jump.cap_above", jump.cap_above == 0),
            "jump.double_jump_speed" => ("jump.double_jump_ms", jump.double_jump_ms == 0),
            "duck.down_ms" | "duck.up_ms" | "duck.finish_again" => {
                ("duck.style", matches!(duck.style, DuckStyle::None | DuckStyle::Instant))
            }
            "water_jump.solid_height" => {
                ("water_jump.style", !matches!(climb, PointsThenCoast | PointsThenFly | Climb))
            }
            "water_jump.clear_height" => {
                ("water_jump.style", !matches!(climb, PointsThenCoast | PointsThenFly))
            }
            "water_jump.half_gravity" => ("water_jump.style", !matches!(climb, Sweeps | Rays)),
            "ladder.hold_reach" | "ladder.grab_top" => {
                ("ladder.style", ladder.style != LadderStyle::Probe)
            }
            "ladder.reach"
            | "ladder.speed"
            | "ladder.ducked_share"
            | "ladder.jump_speed"
            | "ladder.sideways_share" => ("ladder.style", ladder.style == LadderStyle::None),
            _ => return None,
        };
        Field::named(cause).filter(|_| is_overruled)
    }
}
