//! What a game needs around the tick: a clock, a mouse, a camera and its own coordinates.
//!
//! These use floats, but they only read players and make [`Input`](crate::Input)s, so none of them
//! can alter the simulation.
//!
//! ```
//! use core::time::Duration;
//! use strafix::host::{Camera, Clock, Frame, Look};
//! use strafix::{Floor, Input, Player, Ruleset, Spawn};
//!
//! let rules = Ruleset::MODERN.validate()?;
//! let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
//! let (mut clock, mut look) = (Clock::new(&rules), Look::default());
//! let mut camera = Camera::new(&player, &rules);
//!
//! // Each frame:
//! look.turn(12.0, 0.0, &rules);
//! for _ in 0..clock.advance(Duration::from_millis(16)) {
//!     let events = player.step(look.aim(Input::IDLE.forward()), &rules, &Floor);
//!     look.follow(&events);
//!     camera.follow(&player, &events, &rules);
//! }
//! let eye: [f32; 3] = Frame::Y_UP_METRES.to_host(camera.eye(clock.blend()));
//! let rotation: [f32; 4] = Frame::Y_UP_METRES.camera_rotation(look.yaw, look.pitch);
//! assert!((eye[1] - 1.63).abs() < 0.01);
//! # Ok::<(), strafix::RulesError>(())
//! ```

mod camera;
mod clock;
pub mod conformance;
mod convert;
mod frame;
mod look;
pub mod technique;

pub use camera::Camera;
pub use clock::Clock;
pub use frame::{Axes, Frame};
pub use look::Look;
