//! Bakes meshes. An object's name is read as a class, and a material's as a texture.

mod accessor;
pub(super) mod gltf;
pub(super) mod obj;
mod transform;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::conventions::{Meaning, Role};
use super::error::quoted;
use super::level::{Level, Triangle};
use super::{Baked, ImportError, Remark};
use crate::level::bake::point::Point;
use crate::level::bake::solid::Solid;
use crate::{Action, Angle, Scalar, Spawn, Surface, Vec3};

/// Triangles in the file's coordinates, under their material's name.
type Parts = Vec<(String, Vec<Triangle>)>;

/// Gathers the triangles of each surface from all objects, so that they merge across objects.
pub(super) struct Meshes<'a> {
    level: Level<'a>,
    by_surface: BTreeMap<(u8, u16, u16), (Surface, Vec<Triangle>)>,
}

pub(super) fn bake(
    level: Level,
    read: impl FnOnce(&mut Meshes) -> Result<(), ImportError>,
) -> Result<Baked, ImportError> {
    let mut meshes = Meshes { level, by_surface: BTreeMap::new() };
    read(&mut meshes)?;
    meshes.bake()
}

impl Meshes<'_> {
    /// The class that a name stands for, and the number that modelling programs add to a copy's.
    fn class(&self, name: &str) -> (Meaning, u16) {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = name[stem.len()..].parse().unwrap_or(0);
        let class = |name| self.level.conventions.class(name);
        let meaning = class(stem.trim_end_matches(['.', '_', ' ', '-'])).or_else(|| class(name));
        (meaning.unwrap_or_default(), number)
    }

    /// An object with no triangles, which may mark a spawn.
    fn add_marker(&mut self, name: &str, at: Point, facing: Point) -> Result<(), ImportError> {
        let role = self.class(name).0.role;
        if matches!(role, Role::Spawn | Role::ExtraSpawn) {
            let facing = self.level.placement.place(facing).unit().unwrap_or_default();
            let facing = Vec3::from_f64((facing * 65_536.0).0);
            let position = Vec3::from_f64(self.place(at)?.0);
            let spawn = Spawn { position, yaw: Angle::towards(facing.x, facing.y) };
            self.level.spawns.push((role == Role::ExtraSpawn, spawn));
        }
        Ok(())
    }

    fn add_object(&mut self, name: &str, mut parts: Parts) -> Result<(), ImportError> {
        for corner in parts.iter_mut().flat_map(|(_, triangles)| triangles).flatten() {
            *corner = self.place(Point(*corner))?.0;
        }
        let (class, number) = self.class(name);
        let action = match class.role {
            Role::Water => {
                self.add_volume(name, &parts, class.surface().unwrap_or_default());
                return Ok(());
            }
            Role::Kill => Action::Kill,
            Role::Start => Action::Start { speed_limit: Scalar::ZERO },
            Role::Checkpoint => Action::Checkpoint { index: number },
            Role::Finish => Action::Finish { checkpoints: 0 },
            Role::Custom => Action::Custom { id: class.id.unwrap_or(number).into() },
            _ => {
                self.add_surfaces(name, class, parts);
                return Ok(());
            }
        };
        let trigger = self.level.builder.add_trigger(action)?;
        self.add_volume(name, &parts, trigger);
        Ok(())
    }

    fn add_surfaces(&mut self, name: &str, class: Meaning, parts: Parts) {
        let role = match class.role {
            Role::Solid | Role::Slick | Role::Ladder => class.role,
            Role::Spawn | Role::ExtraSpawn | Role::Lift | Role::Train | Role::Conveyor => {
                Role::Solid
            }
            _ => {
                return self
                    .level
                    .skip(Remark::new(None, format!("object {}: not solid", quoted(name))));
            }
        };
        for (material, triangles) in parts {
            // A colour's name can start like a Quake liquid's.
            let look = self.level.conventions.texture(material.trim_start_matches(['#', '!']));
            let surface = Meaning { role, ..class }.with_texture(look).surface();
            if let Some(surface) = surface.filter(|surface| surface.kind.blocks()) {
                let key = (surface.kind as u8, surface.id, surface.grip.to_bits());
                self.by_surface.entry(key).or_insert((surface, Vec::new())).1.extend(triangles);
            } else {
                let text = format!("triangles of material {}: not solid", quoted(&material));
                self.level.skip(Remark::new(None, text));
            }
        }
    }

    /// A liquid or a trigger fills its object's convex hull.
    fn add_volume(&mut self, name: &str, parts: &Parts, surface: Surface) {
        let corners: Vec<_> = parts.iter().flat_map(|(_, all)| all).flatten().copied().collect();
        let hull = Solid::from_points(&corners);
        if let Err(flaw) = hull.and_then(|hull| self.level.builder.try_add(hull, surface)) {
            self.level.skip(Remark::fault(None, format!("object {}: {flaw}", quoted(name))));
        }
    }

    fn place(&self, point: Point) -> Result<Point, ImportError> {
        let (placed, scale) = (self.level.placement.place(point), self.level.placement.scale);
        if placed.is_in_range() {
            Ok(placed)
        } else if placed.is_finite() {
            Err(ImportError::new(format!(
                "at scale {scale:.4}, a corner is {:.4e} units from the origin, and the limit is \
                 131071; give a smaller scale, or move the mesh",
                placed.largest()
            )))
        } else {
            Err(ImportError::new("a corner is not a number; mend the mesh and export it again"))
        }
    }

    fn bake(mut self) -> Result<Baked, ImportError> {
        for (surface, triangles) in self.by_surface.values() {
            let added = self.level.add_triangles(triangles, *surface);
            if let count @ 1.. = added.map_err(ImportError::new)? {
                self.level.skip(Remark { count, ..Remark::new(None, "a triangle with no area") });
            }
        }
        let triangles = || self.by_surface.values().flat_map(|(_, triangles)| triangles);
        self.level.bake(&|point| is_buried(triangles(), point))
    }
}

/// Whether the first triangle above a point is seen from behind, as from inside a closed mesh.
fn is_buried<'a>(triangles: impl Iterator<Item = &'a Triangle>, point: Point) -> bool {
    let above = triangles.filter_map(|corners| {
        let [a, b, c] = corners.map(|corner| Point(corner) - point);
        let weights = Point([b.cross(c)[2], c.cross(a)[2], a.cross(b)[2]]);
        let up = weights[0] + weights[1] + weights[2];
        let height = weights.dot(Point([a[2], b[2], c[2]])) / up;
        (weights.0.iter().all(|weight| weight * up >= 0.0) && height > 0.0).then_some((height, up))
    });
    above
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .is_some_and(|(_, up)| up > 0.0)
}
