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

mod collision;
mod game;
pub mod host;
mod level;
mod math;
mod movement;
pub mod replay;
pub mod rules;

pub use collision::{
    Action, BodyId, Brush, Collision, Floor, Hit, Kind, Kinds, Motion, Nearby, Plane, Spawn,
    Surface, Sweep, TeleportVelocity,
};
pub use game::{Body, CrowdError, MAX_PLAYERS, Scene, Shape, step_all};
#[doc(inline)]
pub use host::technique;
#[cfg(feature = "bake")]
pub use level::bake;
#[cfg(feature = "import")]
pub use level::import;
pub use level::world::{Keyframe, World, WorldError};
pub use math::{
    Angle, Bounds, Dir, Distance, Fixed32, Grip, Length, Ratio, Scalar, SquaredLength, TickMs,
    Vec3, ratio, units,
};
pub use movement::event::{Event, Events};
pub use movement::input::{Buttons, Input};
pub use movement::player::{Player, Timers};
pub use movement::run::{Run, RunPhase, RunTime};
pub use movement::save::StateError;
#[cfg(feature = "link")]
#[doc(inline)]
pub use replay::link;
pub use rules::{Preset, Rules, RulesError, Ruleset};

/// Rises whenever a release changes any bit of any tick's result. Replays record it.
pub const PHYSICS_VERSION: u16 = 2;
