//! A level being read: what every format's reader adds to.

use alloc::format;
use alloc::vec::Vec;

use super::options::Placement;
use super::{Baked, Conventions, Format, ImportError, Options, Remark, Report, Surroundings};
use crate::level::bake::point::Point;
use crate::level::bake::{Builder, Flaw};
use crate::{Action, Spawn, Surface, World};

/// The most triangles in a level, with every instance counted.
pub(super) const MAX_TRIANGLES: usize = 2_000_000;

pub(super) type Triangle = [[f64; 3]; 3];

pub(super) struct Level<'a> {
    pub builder: Builder,
    pub report: Report,
    pub placement: Placement,
    pub conventions: &'a Conventions,
    pub surroundings: &'a mut dyn Surroundings,
    /// Each with whether it is only an extra one.
    pub spawns: Vec<(bool, Spawn)>,
    kill: Option<Surface>,
}

impl<'a> Level<'a> {
    pub fn new(
        format: Format,
        options: &'a Options,
        surroundings: &'a mut dyn Surroundings,
    ) -> Result<Self, ImportError> {
        let mut report = Report::new(format);
        if matches!(format, Format::Obj | Format::Gltf) && options.scale.is_none() {
            report.notes.push(Remark::new(
                None,
                "no scale was given, so the mesh is read in metres, of 39.37 units",
            ));
        }
        Ok(Self {
            builder: Builder::new(),
            report,
            placement: options.placement(format)?,
            conventions: &options.conventions,
            surroundings,
            spawns: Vec::new(),
            kill: None,
        })
    }

    pub fn skip(&mut self, remark: Remark) {
        remark.add_to(&mut self.report.skipped);
    }

    pub fn note(&mut self, remark: Remark) {
        remark.add_to(&mut self.report.notes);
    }

    /// The one trigger that all deadly textures share.
    pub fn kill_surface(&mut self) -> Result<Surface, ImportError> {
        let surface = self.kill.map_or_else(|| self.builder.add_trigger(Action::Kill), Ok)?;
        Ok(*self.kill.insert(surface))
    }

    /// Counts triangles that are about to be made.
    pub fn allow_triangles(&mut self, count: usize) -> Result<(), ImportError> {
        self.report.triangles = self.report.triangles.saturating_add(count);
        if self.report.triangles > MAX_TRIANGLES {
            let limit = format!("the level has more than {MAX_TRIANGLES} triangles");
            return Err(ImportError::new(limit + "; bake a simpler mesh made for collision"));
        }
        Ok(())
    }

    /// Returns how many had no area.
    pub fn add_triangles(&mut self, all: &[Triangle], surface: Surface) -> Result<usize, Flaw> {
        let progress = &mut |share| self.surroundings.progress("merging triangles", share);
        self.builder.try_add_triangles(all, surface, progress)
    }

    /// `is_buried` tells whether a point is inside a closed mesh, and so no place for a spawn.
    pub fn bake(mut self, is_buried: &dyn Fn(Point) -> bool) -> Result<Baked, ImportError> {
        self.spawns.sort_by_key(|&(is_extra, _)| is_extra);
        self.spawns.iter().for_each(|&(_, spawn)| self.builder.add_spawn(spawn));
        let progress = &mut |share| self.surroundings.progress("sharing planes", share);
        let mut finished = core::mem::take(&mut self.builder).finish(progress)?;
        self.surroundings.progress("writing the world", 0.0);
        let mut bytes = finished.to_bytes();
        let world = World::from_bytes(&bytes).map_err(ImportError::new)?;
        self.report.count(&world);
        if self.report.solids == 0 {
            return Err(self.nothing_solid());
        }
        if self.spawns.is_empty() {
            finished.spawns.push(self.choose_spawn(&world, is_buried));
            bytes = finished.to_bytes();
            self.report.spawns = 1;
        }
        Ok(Baked { bytes, report: self.report })
    }

    fn choose_spawn(&mut self, world: &World<'_>, is_buried: &dyn Fn(Point) -> bool) -> Spawn {
        let found = super::standing::free_spot(world, is_buried);
        let above = self.report.bounds.centre().with_z(self.report.bounds.max.z);
        let position = found.unwrap_or(above.raised(crate::Scalar::ONE));
        let [x, y, z] = position.to_array().map(|value| value.saturating_round().to_num::<i32>());
        let place = format!("({x}, {y}, {z})");
        self.note(match found {
            Some(_) => {
                Remark::new(None, format!("no spawn, so chose a free spot on a floor: {place}"))
            }
            None => Remark::fault(
                None,
                format!(
                    "no spawn, and no floor with room for a player, so chose a spot above the \
                     level: {place}; check the scale and the up axis"
                ),
            ),
        });
        Spawn { position, ..Spawn::default() }
    }

    fn nothing_solid(&self) -> ImportError {
        ImportError::new(match self.report.faults().chain(&self.report.skipped).next() {
            Some(remark) => format!("nothing solid is left to bake; skipped {remark}"),
            None => "the level has nothing solid in it; add a floor".into(),
        })
    }
}
