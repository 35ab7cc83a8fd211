//! Gaining speed in the air by wishing almost across the direction of travel.

use crate::math::{Rate, sqrt_of_product};
use crate::rules::{DuckStyle, Gait, KeyLimit};
use crate::{Angle, Buttons, Fixed32, Input, Player, Ratio, Rules, Scalar};

pub(super) const EIGHTH_TURN: Angle = Angle::degrees(45);

/// The way that a strafe curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Anticlockwise, seen from above.
    Left,
    /// Clockwise.
    Right,
}

impl Side {
    /// The side that curves the player's path towards `heading`.
    pub fn towards(heading: Angle, player: &Player) -> Self {
        let travel = travel_heading(player).unwrap_or(heading);
        if (heading - travel).steps() >= 0 { Self::Left } else { Self::Right }
    }

    /// A turn of this size, to this side.
    pub(super) fn turn(self, size: Angle) -> Angle {
        if self == Self::Left { size } else { -size }
    }

    /// `input`, with this side's key held.
    pub(super) fn pressed(self, input: Input) -> Input {
        if self == Self::Left { input.left() } else { input.right() }
    }
}

/// The yaw that the player moves along, unless they have no horizontal speed.
pub fn travel_heading(player: &Player) -> Option<Angle> {
    let velocity = player.velocity.horizontal();
    (!velocity.is_zero()).then(|| Angle::towards(velocity.x, velocity.y))
}

/// `input`, with the movement keys and the yaw that gain most speed from this tick's air
/// acceleration. A player at rest sets off along the input's own yaw.
///
/// ```
/// use strafix::technique::{Side, air_strafe};
/// use strafix::{Floor, Input, Player, Ruleset, Vec3};
/// let rules = Ruleset::SURF.validate()?;
/// let mut player = Player::at(Vec3::whole(0, 0, 500));
/// player.velocity = Vec3::whole(40, 0, 0);
/// player.step(air_strafe(Input::IDLE, Side::Left, &player, &rules), &rules, &Floor);
/// assert_eq!(player.speed().round(), 50);
/// # Ok::<(), strafix::RulesError>(())
/// ```
pub fn air_strafe(input: Input, side: Side, player: &Player, rules: &Rules) -> Input {
    let speed = player.velocity.horizontal().speed();
    let wish = wish_speed(input.buttons, player, rules);
    let usual = Push::best(speed, wish, rules.rates.air, player, rules);
    // Where a side key alone has an acceleration of its own, the forward key chooses between them.
    let has_two = rules.air.strafe_acceleration != Scalar::ZERO;
    let own = has_two.then(|| {
        Push::best(speed, wish.min(rules.air.strafe_speed), rules.rates.air_strafe, player, rules)
    });
    let (push, with_forward) = match own {
        Some(own) if own.gain() > usual.gain() => (own, false),
        _ => (usual, has_two || rules.air.speed_cap == Scalar::ZERO),
    };
    let (forward, view_to_wish) =
        if with_forward { (Input::FULL, EIGHTH_TURN) } else { (0, Angle::QUARTER) };
    let travel_to_wish = angle_with_projection(push.along, speed);
    let travel = travel_heading(player).unwrap_or(input.yaw);
    side.pressed(Input { forward, ..input }).yaw(travel + side.turn(travel_to_wish - view_to_wish))
}

/// The angle from a velocity of `speed` to a direction along which it measures `along`.
pub(super) fn angle_with_projection(along: Scalar, speed: Scalar) -> Angle {
    let along = along.min(speed);
    Angle::towards(along, sqrt_of_product(speed.minus(along), speed.plus(along)))
}

/// A tick's acceleration: the speed already along the wish, and what is added to it.
#[derive(Clone, Copy)]
struct Push {
    along: Scalar,
    added: Scalar,
}

impl Push {
    /// As near to the direction of travel as still leaves room for a whole tick's acceleration.
    fn best(speed: Scalar, wish: Scalar, rate: Rate, player: &Player, rules: &Rules) -> Self {
        let cap = Some(rules.air.speed_cap).filter(|&cap| cap != Scalar::ZERO).unwrap_or(wish);
        let cap = cap.min(wish);
        let added = wish.times(rate).times(Ratio::saturating_from_num(player.grip)).min(cap);
        Self { along: cap.minus(added).min(speed), added }
    }

    /// The rise in squared speed.
    fn gain(self) -> i64 {
        let (along, added) = (i64::from(self.along.to_bits()), i64::from(self.added.to_bits()));
        added * (2 * along + added)
    }
}

fn wish_speed(buttons: Buttons, player: &Player, rules: &Rules) -> Scalar {
    let top = match rules.speed.gait {
        Gait::SlowKey if buttons.contains(Buttons::SPRINT) => rules.speed.walk,
        Gait::SlowKey | Gait::Fixed => rules.speed.run,
        _ if player.sprinting && buttons.contains(Buttons::SPRINT) => rules.speed.sprint,
        _ if player.walking => rules.speed.walk,
        _ => rules.speed.run,
    };
    let [_, side, _] = rules.keys.speeds(top);
    let mut key = if rules.keys.limit == KeyLimit::LargestAxis { top } else { side };
    if buttons.contains(Buttons::WALK) {
        key = key.times(rules.keys.walk_scale);
    }
    let slowed = matches!(rules.duck.style, DuckStyle::TimedDown | DuckStyle::Reversible);
    key.min(top).times(if slowed && player.ducked { rules.duck.speed_share } else { Ratio::ONE })
}
