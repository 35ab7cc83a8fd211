//! Float vectors, in strafix's own units and axes. A [`Frame`](super::Frame) changes those too.

use crate::{Dir, Vec3};

macro_rules! convert {
    ($($vector:ty: $float:ty),+) => {$(
        impl From<Vec3> for $vector {
            fn from(vector: Vec3) -> Self {
                vector.to_f64().map(|value| value as $float).into()
            }
        }

        impl From<Dir> for $vector {
            fn from(direction: Dir) -> Self {
                direction.to_f64().map(|value| value as $float).into()
            }
        }

        /// The nearest vector. It saturates, and NaN gives 0.
        impl From<$vector> for Vec3 {
            fn from(vector: $vector) -> Self {
                Self::from_f64(<[$float; 3]>::from(vector).map(f64::from))
            }
        }
    )+};
}

convert!([f32; 3]: f32, [f64; 3]: f64);
#[cfg(feature = "glam")]
convert!(glam::Vec3: f32, glam::Vec3A: f32, glam::DVec3: f64);
#[cfg(feature = "mint")]
convert!(mint::Vector3<f32>: f32, mint::Vector3<f64>: f64);
#[cfg(feature = "mint")]
convert!(mint::Point3<f32>: f32, mint::Point3<f64>: f64);
