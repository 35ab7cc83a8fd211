//! Players who collide with each other.

use core::fmt;

use super::Scene;
use super::grid::{Grid, Others};
use crate::collision::{Collision, Kinds, Nearby};
use crate::math::Vec3;
use crate::movement::event::Events;
use crate::movement::input::Input;
use crate::movement::player::Player;
use crate::rules::Rules;

/// The most players that [`step_all`] takes. It is lower on bare metal, where stack is scarce.
pub const MAX_PLAYERS: usize = if cfg!(target_os = "none") { 32 } else { 1024 };

/// Why [`step_all`] did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CrowdError {
    /// There are more than [`MAX_PLAYERS`] players.
    TooManyPlayers,
    /// There is not exactly one input for each player.
    InputCount,
}

/// Advances every player one tick, colliding with and standing on each other.
///
/// Platforms first move all their riders. Then the players move one at a time in the order of the
/// slice, each against the others where they are then. Players who already overlap pass through
/// each other until they part, so nobody is ever stuck in another.
///
/// `on_events` gets a player's index and their events, when there are any; for a player whom a
/// platform crushes it is called twice. Give all the players the same [`tick`](Player::tick).
///
/// # Errors
/// If there are too many players, or the two slices differ in length.
///
/// ```
/// use strafix::{Floor, Input, Player, Ruleset, Vec3, step_all};
/// let rules = Ruleset::MODERN.validate()?;
/// let mut players = [Player::at(Vec3::ZERO), Player::at(Vec3::whole(100, 0, 0))];
/// for _ in 0..100 {
///     step_all(&mut players, &[Input::IDLE.forward(), Input::IDLE], &rules, &Floor, |_, _| {})?;
/// }
/// assert!(players[0].position.x > 67 && players[0].position.x < 68);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn step_all(
    players: &mut [Player],
    inputs: &[Input],
    rules: &Rules,
    level: &dyn Collision,
    mut on_events: impl FnMut(usize, &Events),
) -> Result<(), CrowdError> {
    if players.len() > MAX_PLAYERS {
        Err(CrowdError::TooManyPlayers)
    } else if players.len() != inputs.len() {
        Err(CrowdError::InputCount)
    } else {
        step_in_order(players, inputs, rules, level, &mut on_events);
        Ok(())
    }
}

fn step_in_order(
    players: &mut [Player],
    inputs: &[Input],
    rules: &Rules,
    level: &dyn Collision,
    on_events: &mut dyn FnMut(usize, &Events),
) {
    let mut report = |index: usize, events: &mut Events| {
        if !events.is_empty() {
            on_events(index, events);
            events.clear();
        }
    };
    let events = &mut Events::default();
    let mut starts = heapless::Vec::<Vec3, MAX_PLAYERS>::new();
    let anything_moves = has_moving_bodies(level);
    for (index, (player, input)) in players.iter_mut().zip(inputs).enumerate() {
        let _ = starts.push(player.position);
        if anything_moves {
            player.ride(input, rules, level, events);
            report(index, events);
        }
    }

    let mut grid = Grid::of(players);
    for (index, (input, start)) in inputs.iter().zip(&starts).enumerate() {
        let Some(mut player) = players.get(index).copied() else { break };
        let others = Others {
            grid: &grid,
            players,
            rules,
            starts: &starts,
            own_bounds: player.bounds(rules),
            own_start: *start,
            own_is_airborne: !player.on_ground,
        };
        let scene = Scene { level, bodies: &[], others: Some(&others) };
        player.advance(input, rules, &scene, events, Some(start));
        report(index, events);
        if let Some(slot) = players.get_mut(index) {
            grid.update(index as u16, slot.position, player.position);
            *slot = player;
        }
    }
}

fn has_moving_bodies(level: &dyn Collision) -> bool {
    let mut nearby = Nearby::new(0);
    level.gather(&mut nearby);
    nearby.anywhere().meets(Kinds::MOVING)
}

impl fmt::Display for CrowdError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyPlayers => write!(out, "at most {MAX_PLAYERS} players can collide"),
            Self::InputCount => out.write_str("there must be exactly one input for each player"),
        }
    }
}

impl core::error::Error for CrowdError {}
