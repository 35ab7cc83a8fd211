//! Quake and Source player movement in fixed point, with the same bits on every machine.
//!
//! ```
//! use strafix::{Angle, Event, Floor, Input, Player, Ruleset, Spawn};
//!
//! let rules = Ruleset::HL2.validate()?;
//! let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
//! let saved = player; // a complete snapshot
//! let input = Input::IDLE.forward().jump().yaw(Angle::degrees(90));
//! let events = player.step(input, &rules, &Floor);
//! assert!(matches!(events[..], [Event::Jumped { .. }]));
//! player = saved; // a complete rollback
//! # Ok::<(), strafix::RulesError>(())
//! ```
//!
//! [`Player::step`] takes an [`Input`], [`Rules`] and a level, and is all there is to a tick. The
//! level is a baked [`World`], or your own [`Collision`]. Z is up, and lengths are in the games'
//! units, of which a player is about 72 high.
//!
//! | Feature | Adds |
//! |---|---|
//! | `bake` | building worlds in code; needs an allocator |
//! | `import` | reading `.map`, OBJ and glTF levels; needs `std` |
//! | `link` | the serial protocol that verifies a replay on a board |
//! | `serde`, `defmt` | those crates' traits on the plain data types |
//! | `glam`, `mint` | conversions to and from their vectors |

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
mod path;
mod player;
pub mod replay;
pub mod rules;
mod run;
mod save;
mod scene;
mod space;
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
pub const PHYSICS_VERSION: u16 = 2;
