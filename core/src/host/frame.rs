//! Another engine's coordinates.

use crate::{Angle, Vec3};

/// Where another engine has strafix's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// Right-handed with z up, as in strafix and Blender.
    ZUp,
    /// Right-handed with y up, as in glTF, Bevy, Godot and three.js. Its −z is strafix's +y,
    /// which is how meshes are imported.
    YUp,
}

/// A scale and axes, for drawing and set-up. Its vectors are anything that converts to or from
/// `[f32; 3]`, which glam's, mint's and nalgebra's all do.
///
/// ```
/// use strafix::{Vec3, host::Frame};
/// let up_a_metre = Frame::Y_UP_METRES.from_host([0.0, 1.0, 0.0]);
/// assert_eq!(up_a_metre.z.round(), 39);
/// assert_eq!(Frame::Y_UP.to_host::<[f32; 3]>(Vec3::whole(1, 2, 3)), [1.0, 3.0, -2.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// How many of strafix's units make one of the host's.
    pub scale: f64,
    /// The host's axes.
    pub axes: Axes,
}

impl Frame {
    /// A unit is an inch.
    pub const UNITS_PER_METRE: f64 = crate::math::UNITS_PER_METRE;
    /// strafix's own coordinates.
    pub const Z_UP: Self = Self { scale: 1.0, axes: Axes::ZUp };
    /// Units, with y up.
    pub const Y_UP: Self = Self { scale: 1.0, axes: Axes::YUp };
    /// Metres, with z up.
    pub const Z_UP_METRES: Self = Self { scale: Self::UNITS_PER_METRE, axes: Axes::ZUp };
    /// Metres, with y up.
    pub const Y_UP_METRES: Self = Self { scale: Self::UNITS_PER_METRE, axes: Axes::YUp };

    /// A position or velocity in the host's coordinates.
    pub fn to_host<V: From<[f32; 3]>>(&self, vector: Vec3) -> V {
        self.turned(vector.to_f64()).map(|value| (value / self.scale) as f32).into()
    }

    /// The nearest vector to a host's. It saturates, and NaN gives 0.
    pub fn from_host(&self, vector: impl Into<[f32; 3]>) -> Vec3 {
        let [x, y, z] = vector.into().map(|value| f64::from(value) * self.scale);
        Vec3::from_f64(match self.axes {
            Axes::ZUp => [x, y, z],
            Axes::YUp => [x, -z, y],
        })
    }

    /// The quaternion `[x, y, z, w]` for a camera that looks along its own −z with its own y up.
    /// The angles are in degrees, as in a [`Look`](super::Look).
    pub fn camera_rotation(&self, yaw: f64, pitch: f64) -> [f32; 4] {
        let half = |degrees: f64| {
            let (sin, cos) = Angle::from_degrees(degrees / 2.0).sin_cos();
            (sin.to_num::<f32>(), cos.to_num::<f32>())
        };
        // A tilt about x, and then a turn about the up axis.
        let (turn_sin, turn_cos) = half(yaw - 90.0);
        let (tilt_sin, tilt_cos) = half(if self.axes == Axes::ZUp { 90.0 - pitch } else { -pitch });
        let (x, up, w) = (turn_cos * tilt_sin, turn_sin * tilt_cos, turn_cos * tilt_cos);
        let [x, y, z] = self.turned([x, turn_sin * tilt_sin, up]);
        [x, y, z, w]
    }

    fn turned<T: core::ops::Neg<Output = T>>(&self, [x, y, z]: [T; 3]) -> [T; 3] {
        match self.axes {
            Axes::ZUp => [x, y, z],
            Axes::YUp => [x, z, -y],
        }
    }
}
