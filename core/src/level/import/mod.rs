//! Bakes level files: `.map` from TrenchBroom, Radiant and their kin, and OBJ and glTF meshes.
//!
//! ```
//! use strafix::World;
//! use strafix::import::{Options, bake_level};
//!
//! let floor = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
//! let baked = bake_level("floor.obj", floor.as_bytes(), &Options::default())?;
//! assert_eq!(World::from_bytes(&baked.bytes)?.spawns().len(), 1);
//! println!("{}", baked.report);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conventions;
mod error;
mod format;
mod level;
mod map;
mod mesh;
mod options;
mod report;
mod standing;

use alloc::vec::Vec;

pub use conventions::Conventions;
pub use error::ImportError;
pub use format::Format;
use level::Level;
pub use options::{Options, Up};
pub use report::{Remark, Report};

use crate::World;

/// The longest file that is read, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// A world, and how it was made.
#[derive(Clone, Debug)]
pub struct Baked {
    /// For [`World::from_bytes`].
    pub bytes: Vec<u8>,
    /// What was made, and what was left out.
    pub report: Report,
}

/// What baking may ask of its caller. `()` answers nothing.
pub trait Surroundings {
    /// Told often what is being done, and how much of that is, from 0 to 1.
    fn progress(&mut self, stage: &'static str, share: f32) {
        let _ = (stage, share);
    }

    /// Reads a file that the level names, such as a `.gltf` file's `.bin`. The path is relative,
    /// and stays inside the level's folder.
    ///
    /// # Errors
    /// If the file cannot be had.
    fn read_beside(&mut self, path: &str) -> std::io::Result<Vec<u8>> {
        let _ = path;
        Err(std::io::Error::other("only one file was given"))
    }
}

impl Surroundings for () {}

/// Bakes a level's bytes. The content decides the format, with `file_name` as a hint and for
/// messages. A world that is already baked is checked and passed through.
///
/// # Errors
/// Names the file, the line if there is one, and what to do.
pub fn bake_level(file_name: &str, bytes: &[u8], options: &Options) -> Result<Baked, ImportError> {
    bake_level_in(&mut (), file_name, bytes, options)
}

/// [`bake_level`], with progress and with access to the files beside the level.
///
/// # Errors
/// As [`bake_level`].
pub fn bake_level_in(
    surroundings: &mut dyn Surroundings,
    file_name: &str,
    bytes: &[u8],
    options: &Options,
) -> Result<Baked, ImportError> {
    bake(surroundings, file_name, bytes, options).map_err(|error| error.in_file(file_name))
}

fn bake(
    surroundings: &mut dyn Surroundings,
    file_name: &str,
    bytes: &[u8],
    options: &Options,
) -> Result<Baked, ImportError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ImportError::new("the file is larger than 1 GiB; split or simplify the level"));
    }
    let format = Format::detect(file_name, bytes)?;
    let mut level = Level::new(format, options, surroundings)?;
    match format {
        Format::World => pass_through(bytes),
        Format::Map => {
            map::read(&format::text(bytes), &mut level)?;
            level.bake(&|_| false)
        }
        Format::Obj => mesh::bake(level, |meshes| mesh::obj::read(&format::text(bytes), meshes)),
        Format::Gltf => mesh::bake(level, |meshes| mesh::gltf::read(bytes, meshes)),
    }
}

fn pass_through(bytes: &[u8]) -> Result<Baked, ImportError> {
    let world = World::from_bytes(bytes).map_err(ImportError::new)?;
    let mut report = Report::new(Format::World);
    report.count(&world);
    Ok(Baked { bytes: bytes.into(), report })
}
