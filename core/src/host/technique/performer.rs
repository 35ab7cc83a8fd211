//! Whole techniques, from the run-up on.

use super::strafe::{EIGHTH_TURN, angle_with_projection};
use super::{Side, air_strafe, perfect_hop, travel_heading};
use crate::rules::{Gait, JumpBlock, UpAxis};
use crate::{Angle, Buttons, Collision, Input, Length, Player, Rules};

/// A way to hop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Technique {
    /// Hold forward, and jump on the tick of each landing.
    BunnyHop,
    /// The same jumps, with the best air strafe on every tick.
    StrafeHop,
    /// The accelerated back hop: face backwards, and hop with no movement key.
    Abh,
    /// The accelerated side hop: look about 45 degrees aside, and hold back and a side key.
    Ash,
    /// The accelerated forward hop: look ahead, and tap back on each take-off.
    Afh,
}

impl Technique {
    /// Every technique.
    pub const ALL: [Self; 5] = [Self::BunnyHop, Self::StrafeHop, Self::Abh, Self::Ash, Self::Afh];

    const fn is_accelerated(self) -> bool {
        matches!(self, Self::Abh | Self::Ash | Self::Afh)
    }
}

/// Performs a technique along a heading. A player on foot first runs up to full speed; for the
/// accelerated hops that is a sprint, which ends in a forward jump. The [module](super) has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Performer {
    /// The way to run, and to steer where the technique can. It may be changed between ticks.
    pub heading: Angle,
    /// What is held after the run-up. It starts as duck for the accelerated hops, whose limit
    /// that lowers, and as nothing for the others. Duck is left out where it would block jumps.
    pub buttons: Buttons,
    technique: Technique,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Ready,
    RunningUp { last_speed: Length },
    Hopping,
}

impl Performer {
    /// A performer who has not started.
    pub const fn new(technique: Technique, heading: Angle) -> Self {
        let buttons = Buttons::NONE.with(Buttons::DUCK, technique.is_accelerated());
        Self { heading, buttons, technique, phase: Phase::Ready }
    }

    /// The input for the player's next tick. Call it once a tick.
    pub fn input(&mut self, player: &Player, rules: &Rules, world: &dyn Collision) -> Input {
        if let Some(input) = self.run_up(player, rules, world) {
            return input;
        }
        let duck_blocks = rules.jump.blocked_when == JumpBlock::Ducked
            || rules.keys.up_axis == UpAxis::JumpAndDuck;
        let buttons =
            if duck_blocks { self.buttons.with(Buttons::DUCK, false) } else { self.buttons };
        let held = Input::IDLE.holding(buttons).yaw(self.heading);
        let travel = travel_heading(player).unwrap_or(self.heading);
        let side = Side::towards(self.heading, player);
        let take_off = match self.technique {
            Technique::BunnyHop => held.forward(),
            Technique::StrafeHop => air_strafe(held, side, player, rules),
            Technique::Abh => held.yaw(travel + Angle::HALF),
            Technique::Ash => side_hop(held.yaw(travel), side, player, rules),
            Technique::Afh => held.back().yaw(travel),
        };
        let input = perfect_hop(take_off, player, rules, world);
        // Between take-offs, the back key would only brake.
        let coasting = self.technique == Technique::Afh && !input.buttons.contains(Buttons::JUMP);
        if coasting { held.yaw(travel) } else { input }
    }

    /// Runs until that gains no more, then jumps. A player who is already too fast skips it.
    fn run_up(&mut self, player: &Player, rules: &Rules, world: &dyn Collision) -> Option<Input> {
        let sprints = self.technique.is_accelerated()
            && matches!(rules.speed.gait, Gait::SprintAndWalk | Gait::SprintAndWalkAtOnce);
        let top = if sprints { rules.speed.sprint } else { rules.speed.run };
        let run = Input::IDLE.forward().yaw(self.heading);
        let run = if sprints { run.sprint() } else { run };
        let speed = player.speed();
        let gaining = match self.phase {
            Phase::Hopping => return None,
            Phase::Ready if speed.saturating_sub(Length::ONE) > top => {
                self.phase = Phase::Hopping;
                return None;
            }
            Phase::Ready => true,
            Phase::RunningUp { last_speed } => speed > last_speed || !player.on_ground,
        };
        // A jump is not tried until the player has run for a tick on the ground.
        self.phase = Phase::RunningUp { last_speed: speed };
        if !player.on_ground {
            self.phase = Phase::Ready;
        }
        let input = if gaining { run } else { perfect_hop(run, player, rules, world) };
        if input.buttons.contains(Buttons::JUMP) {
            self.phase = Phase::Hopping;
        }
        Some(input)
    }
}

/// Looks to `side` of the input's yaw, just far enough that back and the other side's key do not
/// brake in the air.
fn side_hop(input: Input, side: Side, player: &Player, rules: &Rules) -> Input {
    let speed = player.velocity.horizontal().speed();
    let travel_to_wish = angle_with_projection(rules.air.speed_cap, speed);
    let other = if side == Side::Left { Side::Right } else { Side::Left };
    let view_to_wish = Angle::QUARTER + EIGHTH_TURN;
    other.pressed(input.back()).yaw(input.yaw + side.turn(view_to_wish - travel_to_wish))
}
