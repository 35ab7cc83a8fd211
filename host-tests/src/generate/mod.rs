//! Rulesets, closed rooms, players and inputs, all drawn from one string of bytes.

mod draw;
mod features;
mod isometry;
mod plan;
mod play;
mod rules;
pub mod track;

use strafix::{Input, Player, Rules};

pub use draw::{Draw, seeded_bytes};
pub use features::playground;
pub use isometry::Isometry;
pub use plan::{Judge, Plan, Role, Shape};
pub use play::{any_player, inputs, valid};
pub use rules::rules;

/// How far the numbers stray from those of real games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// Rules within a factor of two of a preset's, at any tick rate, and speeds up to 3500.
    Playable,
    /// Any value that the rules accept, and any speed.
    Extreme,
}

/// A player or a few in a closed room, and what they do there.
#[derive(Clone, Debug)]
pub struct Case {
    pub rules: Rules,
    pub plan: Plan,
    pub players: Vec<Player>,
    /// The first player's. See [`Case::inputs_at`].
    pub inputs: Vec<Input>,
}

impl Case {
    /// Enough for the most involved case.
    pub const BYTES: usize = 2048;

    pub fn from_bytes(bytes: &[u8], range: Range) -> Self {
        let draw = &mut Draw::new(bytes);
        let rules = rules(draw, range);
        Self::under(rules, draw, range)
    }

    pub fn from_seed(seed: u64, range: Range) -> Self {
        Self::from_bytes(&seeded_bytes(seed, Self::BYTES), range)
    }

    /// A case for given rules, facing any way and anywhere in the coordinate range.
    pub fn under(rules: Rules, draw: &mut Draw, range: Range) -> Self {
        let plan = features::furnished_room(draw, &rules);
        let (count, tick) =
            (if draw.one_in(8) { draw.int(2..=4) } else { 1 }, draw.int(0..=255) as u32);
        let players =
            (0..count).map(|index| play::player(draw, &rules, &plan, range, index, tick)).collect();
        let isometry = Isometry::any(draw, &plan);
        Self { rules, plan, players, inputs: inputs(draw, 64) }.moved(&isometry)
    }

    /// Everyone's input for a tick. Each player starts at another point of the same inputs.
    pub fn inputs_at(&self, tick: usize) -> Vec<Input> {
        let input = |index: usize| self.inputs[(tick + 16 * index) % self.inputs.len()];
        (0..self.players.len()).map(input).collect()
    }

    pub fn moved(&self, isometry: &Isometry) -> Self {
        Self {
            rules: self.rules,
            plan: isometry.plan(&self.plan),
            players: self.players.iter().map(|player| isometry.player(player)).collect(),
            inputs: self.inputs.iter().map(|&input| isometry.input(input)).collect(),
        }
    }
}
