//! Checks a host's own [`Collision`] against the contract of [`Sweep`].
//!
//! It needs no knowledge of the level: it moves boxes about and holds the answers against each
//! other. It cannot show that they are the same on other machines; compare checksums for that.
//!
//! ```
//! use strafix::host::conformance::{Fault, check};
//! use strafix::{Bounds, Collision, Floor, Hit, Sweep, Vec3};
//!
//! let region = Bounds::default().grown(Vec3::whole(256, 256, 256));
//! assert_eq!(check(&Floor, region), Ok(()));
//!
//! struct Skinless;
//! impl Collision for Skinless {
//!     fn sweep(&self, sweep: &Sweep) -> Hit {
//!         Floor.sweep(&Sweep { skin: Default::default(), ..*sweep })
//!     }
//! }
//! assert_eq!(check(&Skinless, region).unwrap_err().fault, Fault::NoSkin);
//! ```

mod clauses;
mod violation;

pub use violation::{Fault, Violation};

use crate::{Bounds, Collision, Scalar, Sweep, Vec3, units};

/// How many places [`check`] sets out from, and how many moves it makes from each.
const WALKS: u32 = 1000;
const MOVES: u32 = 8;

/// Tries 8,000 sweeps that start in `region`, which should be the part of the level where players
/// go. They are the same on every run.
///
/// # Errors
/// The first sweep whose answer breaks the contract.
pub fn check(level: &dyn Collision, region: Bounds) -> Result<(), Violation> {
    let mut random = Random(0x9e37_79b9);
    let (mut sweep, mut hit_anything) = (Sweep::default(), false);
    for _ in 0..WALKS {
        let mut from = random.hull().moved(random.within(&region));
        let time_us = random.below(60_000_000).into();
        // Each move starts where the last stopped, since faults gather close to surfaces.
        for _ in 0..MOVES {
            let skin = random.among([units(0.031_25), units(0.125), Sweep::HAIR]);
            let reach = random.among([Scalar::ZERO, skin]);
            sweep = Sweep { skin, reach, time_us, ..Sweep::new(from, random.delta()) };
            let hit = level.sweep(&sweep);
            clauses::check(level, &sweep, &hit).map_err(|fault| Violation { fault, sweep, hit })?;
            hit_anything |= !hit.is_clear() && !hit.trapped;
            from = from.moved(sweep.travelled(&hit));
        }
    }
    let nothing = Violation { fault: Fault::NothingHit, sweep, hit: level.sweep(&sweep) };
    if hit_anything { Ok(()) } else { Err(nothing) }
}

struct Random(u32);

impl Random {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((u64::from(self.0) * u64::from(limit)) >> 32) as u32
    }

    fn among<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N as u32) as usize]
    }

    fn within(&mut self, region: &Bounds) -> Vec3 {
        let (low, high) = (region.min.to_bits(), region.max.to_bits());
        Vec3::from_bits(core::array::from_fn(|axis| {
            low[axis].saturating_add_unsigned(self.below(low[axis].abs_diff(high[axis])))
        }))
    }

    /// Standing, ducked, or a quarter of a hull as ground probes use.
    fn hull(&mut self) -> Bounds {
        let (half_width, height) = self.among([(16, 72), (16, 36), (15, 56), (8, 72)]);
        let corner = Vec3::whole(half_width, half_width, 0);
        Bounds::new(-corner, corner + Vec3::whole(0, 0, height))
    }

    /// Often level or along an axis, as players' moves are.
    fn delta(&mut self) -> Vec3 {
        let size = units(self.among([0.25, 4.0, 64.0, 1024.0]));
        let delta = self.within(&Bounds::default().grown(Vec3::splat(size)));
        Vec3::from_bits(delta.to_bits().map(|part| self.among([part, part, 0])))
    }
}
