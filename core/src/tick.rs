//! Placeholder until the pipeline lands.
use crate::{Collision, Events, Input, Player, Rules};
impl Player {
    /// Advances one tick.
    pub fn step(&mut self, _input: Input, _rules: &Rules, _world: &dyn Collision) -> Events {
        Events::default()
    }
}
