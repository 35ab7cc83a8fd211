//! Fixed-point numbers: the only code that knows bit widths, rounding, roots and sines.
//!
//! Values are stored in 32 bits, multiplied to an exact 64 and rounded once, to nearest with ties
//! away from zero. Saturation is symmetric too, so a mirrored run gives mirrored bits.

mod angle;
mod bounds;
pub(crate) mod codec;
mod dir;
mod root;
mod scalar;
mod vec3;
mod wide;

pub use angle::Angle;
pub use bounds::Bounds;
pub use dir::Dir;
pub use scalar::{
    Distance, Fixed32, Grip, Length, Ratio, Scalar, SquaredLength, TickMs, ratio, units,
};
pub(crate) use scalar::{
    IS_WIDE, Rate, Seconds, divide_wide, gripped, part_of, proper_quotient, quotient, rescaled,
    share_from, sqrt_of_product, whole_ties_even,
};
pub use vec3::Vec3;
pub(crate) use vec3::polar;
pub(crate) use wide::{mul_wide, rounded};

/// A unit is an inch.
pub(crate) const UNITS_PER_METRE: f64 = 1.0 / 0.0254;
