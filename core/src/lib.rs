//! Quake and Source player movement in fixed point, with the same bits on every machine.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "bake")]
extern crate alloc;
#[cfg(feature = "import")]
extern crate std;

#[cfg(feature = "bake")]
pub mod bake;
mod codec;
mod collision;
mod context;
mod event;
pub mod host;
#[cfg(feature = "import")]
pub mod import;
mod impulse;
mod input;
#[cfg(feature = "link")]
pub mod link;
mod math;
mod motion;
mod player;
pub mod replay;
pub mod rules;
mod run;
mod save;
mod scene;
mod stages;
pub mod technique;
mod tick;
mod world;

pub use collision::{
    Action, BodyId, Brush, Collision, Floor, Hit, Kind, Kinds, Motion, Nearby, Plane, Spawn,
    Surface, Sweep, TeleportVelocity,
};
pub use event::{Event, Events};
pub use input::{Buttons, Input};
pub use math::{
    Angle, Bounds, Dir, Distance, Fixed32, Grip, Length, Ratio, Scalar, SquaredLength, TickMs,
    Vec3, ratio, units,
};
pub use player::{Player, Timers};
pub use rules::{Preset, Rules, RulesError, Ruleset};
pub use run::{Run, RunPhase, RunTime};
pub use save::StateError;
pub use scene::{Body, CrowdError, MAX_PLAYERS, Scene, Shape, step_all};
pub use world::{Keyframe, World, WorldError};

/// Rises whenever a release changes any bit of any tick's result. Replays record it.
pub const PHYSICS_VERSION: u16 = 1;
