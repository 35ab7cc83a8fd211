//! One row of a trace, as a player to restart from or to compare with.

use std::fmt;

use strafix::rules::UpAxis;
use strafix::{Buttons, Collision, Dir, Input, Player, Rules, Scalar, Spawn, Vec3, ratio, units};

use super::columns::{COLUMNS, Draft, Unit, index_of};

/// How far the position, or the velocity at rest, may be off after one tick.
const TOLERANCE: f64 = 0.01;
/// The share of the speed that the velocity may be off as well.
const SPEED_TOLERANCE: f64 = 1e-5;

/// A tick's input, and as much of the state after it as the file gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: u64,
    /// The input, on the engine's grid.
    pub input: Input,
    pub(super) state: [Option<f64>; COLUMNS.len()],
}

/// How a simulated player differs from a row.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Difference {
    /// The distance between the positions.
    pub position_error: f64,
    /// The length of the difference between the velocities.
    pub velocity_error: f64,
    /// Whether every flag is equal, the position is within 0.01, and the velocity is within 0.01
    /// plus 0.00001 of the speed.
    pub within_tolerance: bool,
    /// The columns that differ, timers and the like included.
    pub columns: Vec<Cell>,
}

/// A column's two values.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Cell {
    column: &'static str,
    recorded: f64,
    simulated: f64,
}

impl Row {
    /// The value in a state column, unless it is missing or empty.
    pub fn get(&self, column: &str) -> Option<f64> {
        self.state[index_of(column)?]
    }

    /// The position, if all of it is given.
    pub fn position(&self) -> Option<[f64; 3]> {
        Some([self.state[0]?, self.state[1]?, self.state[2]?])
    }

    /// The player that a run starts as. What the row leaves out is at rest, on the first spawn.
    pub fn start(&self, rules: &Rules, world: &dyn Collision) -> Player {
        let spawn = world.respawn_point().unwrap_or_default();
        let given = |axis: usize| self.state[axis].map_or(spawn.position.to_array()[axis], units);
        let position = Vec3::new(given(0), given(1), given(2));
        let mut resting = match (self.position(), self.get("on_ground")) {
            (Some(_), Some(_)) => Player::at(position),
            _ => Player::spawned(Spawn { position, ..spawn }, rules, world),
        };
        resting.on_ground &= self.get("vz").is_none_or(|rising| rising <= 0.0);
        resting.jump_held = self.input.buttons.contains(Buttons::JUMP);
        // The eyes rest at a height that depends on the stance, which the row may give.
        resting.eye_z = Scalar::ZERO;
        let player = self.restore(&resting, rules);
        Player { eye_z: player.eye_height(rules), ..player }
    }

    /// The player in this row, with `base` supplying what the row leaves out.
    pub fn restore(&self, base: &Player, rules: &Rules) -> Player {
        let (held, opposed) = (self.input.buttons, Buttons::JUMP | Buttons::DUCK);
        let cancel = rules.keys.up_axis == UpAxis::JumpAndDuck && held.contains(opposed);
        let player =
            Player { buttons: if cancel { held.with(opposed, false) } else { held }, ..*base };
        let mut draft = Draft { player, ladder_normal: base.ladder_normal.to_f64(), rules };
        for (column, value) in COLUMNS.iter().zip(&self.state) {
            value.inspect(|&value| (column.set)(&mut draft, value));
        }
        let exact = Dir::from_bits(draft.ladder_normal.map(|part| ratio(part).to_bits()));
        let ladder_normal = exact.unwrap_or_else(|| Dir::from_f64(draft.ladder_normal));
        Player { ladder_normal, ..draft.player }
    }

    /// The distance from the row's position to the player's.
    pub fn distance(&self, player: &Player) -> f64 {
        self.error(0, player.position)
    }

    /// Compares a simulated player with this row.
    pub fn difference(&self, player: &Player, rules: &Rules) -> Difference {
        let (position_error, velocity_error) =
            (self.distance(player), self.error(3, player.velocity));
        let velocity_tolerance = TOLERANCE + SPEED_TOLERANCE * self.error(3, Vec3::ZERO);
        let mut within_tolerance =
            position_error <= TOLERANCE && velocity_error <= velocity_tolerance;
        let mut columns = Vec::new();
        for (index, (column, recorded)) in COLUMNS.iter().zip(self.state).enumerate() {
            let Some(recorded) = recorded else { continue };
            let simulated = (column.get)(player, rules);
            let error = (simulated - recorded).abs();
            let differs = match (index, column.unit) {
                // A vector that is off has at least one component off by over half as much.
                (0..3, _) => position_error > TOLERANCE && error > TOLERANCE / 2.0,
                (3..6, _) => {
                    velocity_error > velocity_tolerance && error > velocity_tolerance / 2.0
                }
                (_, Unit::Seconds) => (simulated - recorded.max(0.0)).abs() > TOLERANCE / 1e3,
                (_, Unit::Milliseconds) => (simulated - recorded.max(0.0)).abs() > TOLERANCE,
                _ => error > TOLERANCE,
            };
            if differs {
                within_tolerance &= !matches!(column.unit, Unit::Flag(_));
                columns.push(Cell { column: column.name, recorded, simulated });
            }
        }
        Difference { position_error, velocity_error, within_tolerance, columns }
    }

    fn error(&self, first_column: usize, vector: Vec3) -> f64 {
        let parts = vector.to_f64().into_iter().zip(&self.state[first_column..]);
        parts.map(|(ours, theirs)| (theirs.unwrap_or(ours) - ours).powi(2)).sum::<f64>().sqrt()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Cell { column, recorded, simulated }) in self.columns.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            let simulated = (simulated * 1e4).round() / 1e4;
            write!(out, "{separator}{column} {simulated} (recorded {recorded})")?;
        }
        Ok(())
    }
}
