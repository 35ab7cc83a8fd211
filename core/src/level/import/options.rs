//! What the user may choose.

use super::{Conventions, Format, ImportError};
use crate::level::bake::point::Point;
use crate::math::UNITS_PER_METRE;

/// How to read a level. The default suits each format.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Units for each of the file's. By default 1 for a `.map`, and
    /// [`Frame::UNITS_PER_METRE`](crate::host::Frame::UNITS_PER_METRE) for a mesh.
    pub scale: Option<f64>,
    /// By default z for a `.map`, and y for a mesh.
    pub up: Option<Up>,
    /// What classes and textures mean.
    pub conventions: Conventions,
}

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// As in glTF and most OBJ files. The file's −z becomes +y, as in Blender.
    Y,
    /// As in the engine.
    Z,
}

/// Takes a file's coordinates to the engine's.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub scale: f64,
    pub up: Up,
}

impl Options {
    pub(super) fn placement(&self, format: Format) -> Result<Placement, ImportError> {
        let (scale, up) = match format {
            Format::Map | Format::World => (1.0, Up::Z),
            Format::Obj | Format::Gltf => (UNITS_PER_METRE, Up::Y),
        };
        let chosen = Placement { scale: self.scale.unwrap_or(scale), up: self.up.unwrap_or(up) };
        if !(1e-6..=1e6).contains(&chosen.scale) {
            Err(ImportError::new("the scale must be between 0.000001 and 1000000"))
        } else if format == Format::World && (chosen.scale != scale || chosen.up != up) {
            Err(ImportError::new("a baked world cannot be scaled or turned; bake its level again"))
        } else if format == Format::Map && chosen.up != up {
            Err(ImportError::new("z is always up in a .map; leave the up axis out"))
        } else {
            Ok(chosen)
        }
    }
}

impl Placement {
    pub(super) fn place(self, point @ Point([x, y, z]): Point) -> Point {
        let upright = match self.up {
            Up::Y => Point([x, -z, y]),
            Up::Z => point,
        };
        upright * self.scale
    }
}
