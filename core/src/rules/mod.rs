//! A game's movement as data: numbers, a stage order and choices named for behaviour.

mod choices;
mod field;
mod keys;
mod macros;
mod overruled;
mod prepared;
mod presets;
mod ruleset;
mod validate;

pub use choices::*;
pub use field::{Field, Kind, Value};
pub(crate) use keys::{FULL_AXIS, Keys};
pub use prepared::Rules;
pub(crate) use prepared::{EDGE_PROBE_AHEAD, EDGE_PROBE_DEPTH, Stage};
pub use presets::Preset;
pub use ruleset::{
    AirRules, DuckRules, FootingRules, GroundRules, HullRules, JumpRules, KeyRules, LadderRules,
    Ruleset, SlideRules, SpeedRules, StepRules, WaterJumpRules, WaterRules,
};
pub use validate::{Conflict, Problem, RulesError};
