//! Jumping on the first tick that allows it.

use crate::{Buttons, Collision, Event, Input, Player, Rules, Scalar};

/// `input`, with jump held only if that jumps on this very tick.
///
/// It tries the tick on a copy of the player, since `on_ground` is not enough to go by: a tucked
/// player can land and jump within one tick.
///
/// ```
/// use strafix::{Floor, Input, Player, Ruleset, Vec3, technique::perfect_hop};
/// let falling = Player::at(Vec3::whole(0, 0, 500));
/// let input = perfect_hop(Input::IDLE.jump(), &falling, &Ruleset::HL2.validate()?, &Floor);
/// assert_eq!(input, Input::IDLE);
/// # Ok::<(), strafix::RulesError>(())
/// ```
pub fn perfect_hop(input: Input, player: &Player, rules: &Rules, world: &dyn Collision) -> Input {
    let rising = !player.on_ground && player.velocity.z > Scalar::ZERO;
    let jumps = !rising && {
        let events = { *player }.step(input.jump(), rules, world);
        events.iter().any(|event| matches!(event, Event::Jumped { .. }))
    };
    Input { buttons: input.buttons.with(Buttons::JUMP, jumps), ..input }
}
