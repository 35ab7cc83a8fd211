//! The movement techniques, as small generators of input. They use no floats, so bots built on
//! them give the same bits everywhere too.
//!
//! ```
//! use strafix::technique::{Performer, Technique};
//! use strafix::{Angle, Event, Floor, Player, Ruleset, Vec3};
//!
//! let rules = Ruleset::HL2.validate()?;
//! let mut player = Player::at(Vec3::whole(0, 0, 1));
//! let mut performer = Performer::new(Technique::Abh, Angle::ZERO);
//! let mut take_offs = Vec::new();
//! while take_offs.len() < 5 {
//!     let input = performer.input(&player, &rules, &Floor);
//!     for event in player.step(input, &rules, &Floor) {
//!         if let Event::Jumped { speed } = event {
//!             take_offs.push(speed.round().to_num::<i32>());
//!         }
//!     }
//! }
//! assert_eq!(take_offs, [352, 495, 781, 1353, 2497]);
//! # Ok::<(), strafix::RulesError>(())
//! ```

mod hop;
mod performer;
mod strafe;
// For the benchmarks and tests, and no part of the stable interface.
#[doc(hidden)]
pub mod workload;

pub use hop::perfect_hop;
pub use performer::{Performer, Technique};
pub use strafe::{Side, air_strafe, travel_heading};
