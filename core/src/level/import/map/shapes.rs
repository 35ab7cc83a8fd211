//! Turns an entity's brushes and patches into solids, by what their textures mean.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

use super::entity::{Entity, Face, MapBrush, Patch};
use super::{Map, patch};
use crate::level::bake::point::{Point, extremes};
use crate::level::bake::solid::Solid;
use crate::level::import::conventions::{Meaning, Role};
use crate::level::import::error::quoted;
use crate::level::import::level::Triangle;
use crate::level::import::{ImportError, Remark};
use crate::{BodyId, Surface};

/// Quake 2's content flags, in the order that they count. Player clip comes before monster clip.
const CONTENTS: [(u32, Role); 5] = [
    (0x0100_0000, Role::Origin),
    (0x2000_0000, Role::Ladder),
    (0x0001_0000, Role::Solid),
    (0x0000_0038, Role::Water),
    (0x0002_8040, Role::Ignore),
];
/// Quake 2's surface flags.
const SURFACES: [(u32, Role); 3] =
    [(0x100, Role::Ignore), (0x2, Role::Slick), (0x200, Role::Hidden)];

#[derive(Default)]
pub(super) struct Shapes {
    parts: Vec<Part>,
    /// The middle of its origin brush.
    pub origin: Option<Point>,
}

struct Part {
    index: usize,
    line: usize,
    geometry: Geometry,
    meaning: Meaning,
}

enum Geometry {
    Brush(Solid),
    Patch(Vec<Triangle>),
}

impl Shapes {
    pub fn extremes(&self) -> Option<(Point, Point)> {
        let corners = self.parts.iter().flat_map(|part| {
            <[Point; 2]>::from(match &part.geometry {
                Geometry::Brush(solid) => solid.extremes(),
                Geometry::Patch(triangles) => {
                    extremes(triangles.iter().flatten().map(|&at| Point(at)))
                }
            })
        });
        (!self.parts.is_empty()).then(|| extremes(corners))
    }
}

impl<'a> Map<'a, '_, '_, '_> {
    pub(super) fn shapes(
        &mut self,
        entity: &Entity<'a>,
        class: Meaning,
    ) -> Result<Shapes, ImportError> {
        let own_grip = entity.number("grip")?.or(entity.number("friction").ok().flatten());
        let class = Meaning { grip: own_grip.or(class.grip), ..class };
        let mut shapes = Shapes::default();
        for brush in &entity.brushes {
            self.count_shape();
            self.read_brush(entity, brush, class, &mut shapes);
        }
        for patch in &entity.patches {
            self.count_shape();
            shapes.parts.extend(self.read_patch(entity, patch, class)?);
        }
        Ok(shapes)
    }

    pub(super) fn add_shapes(
        &mut self,
        entity: &Entity,
        shapes: Shapes,
        body: BodyId,
        trigger: Option<Surface>,
    ) -> Result<(), ImportError> {
        for Part { index, line, geometry, meaning } in shapes.parts {
            let surface =
                trigger.or(meaning.surface()).map_or_else(|| self.level.kill_surface(), Ok)?;
            let (builder, surface) = (&mut self.level.builder, Surface { body, ..surface });
            let added = match geometry {
                Geometry::Brush(solid) => builder.try_add(solid, surface),
                Geometry::Patch(all) => {
                    builder.try_add_triangles(&all, surface, &mut drop).map(drop)
                }
            };
            added.unwrap_or_else(|flaw| self.skip_broken(entity, index, line, flaw));
        }
        Ok(())
    }

    fn count_shape(&mut self) {
        self.shapes_done += 1;
        let share = self.shapes_done as f32 / self.shape_count as f32;
        self.level.surroundings.progress("shaping brushes", share);
    }

    fn read_brush(
        &mut self,
        entity: &Entity,
        brush: &MapBrush<'a>,
        class: Meaning,
        into: &mut Shapes,
    ) {
        let &MapBrush { index, line, ref faces } = brush;
        let scale = self.level.placement.scale;
        let planes: Vec<_> = faces.iter().map(|face| face.plane(scale)).collect();
        let (texture, look) = self.look(faces, &planes);
        let meaning = class.with_texture(look);
        if matches!(meaning.role, Role::Ignore | Role::Hidden) {
            return self.skip_texture("brush", texture, line);
        }
        match Solid::from_planes(&planes) {
            Ok(solid) if meaning.role == Role::Origin => {
                let (low, high) = solid.extremes();
                into.origin = Some((low + high) * 0.5);
                self.skip_texture("brush", texture, line);
            }
            Ok(solid) => {
                into.parts.push(Part { index, line, geometry: Geometry::Brush(solid), meaning })
            }
            Err(flaw) => self.skip_broken(entity, index, line, flaw),
        }
    }

    fn read_patch(
        &mut self,
        entity: &Entity,
        patch: &Patch<'a>,
        class: Meaning,
    ) -> Result<Option<Part>, ImportError> {
        let &Patch { index, line, texture, ref rows } = patch;
        let meaning = class.with_texture(self.texture(texture));
        if matches!(meaning.role, Role::Origin | Role::Ignore | Role::Hidden | Role::Water) {
            self.skip_texture("patch", texture, line);
            return Ok(None);
        }
        match patch::triangles(rows, self.level.placement) {
            Ok(triangles) => {
                self.level.allow_triangles(triangles.len())?;
                Ok(Some(Part { index, line, geometry: Geometry::Patch(triangles), meaning }))
            }
            Err(why) => {
                self.skip_broken(entity, index, line, why);
                Ok(None)
            }
        }
    }

    /// The texture that decides what a brush is, and its meaning. Among faces of one role, the
    /// one that faces up the most gives the grip and the id.
    fn look(&mut self, faces: &[Face<'a>], planes: &[([f64; 3], f64)]) -> (&'a str, Meaning) {
        let looks =
            faces.iter().zip(planes).map(|(face, ([.., up], _))| (face, self.face(face), up));
        let best = looks.min_by(|a, b| a.1.role.cmp(&b.1.role).then(b.2.total_cmp(a.2)));
        best.map(|(face, meaning, _)| (face.texture, meaning)).unwrap_or_default()
    }

    fn face(&mut self, face: &Face<'a>) -> Meaning {
        let meaning = self.texture(face.texture);
        let by_contents = CONTENTS.iter().find(|(bits, _)| face.contents & bits != 0);
        let flagged = by_contents.or(SURFACES.iter().find(|(bits, _)| face.surface & bits != 0));
        match flagged {
            Some(&(_, role)) if !self.is_quake3 && meaning.role == Role::Solid => {
                Meaning { role, ..meaning }
            }
            _ => meaning,
        }
    }

    fn texture(&mut self, name: &'a str) -> Meaning {
        *self.textures.entry(name).or_insert_with(|| self.level.conventions.texture(name))
    }

    fn skip_texture(&mut self, shape: &str, texture: &str, line: usize) {
        let text = format!("a {shape} of {}: not solid", quoted(texture));
        self.level.skip(Remark::new(Some(line), text));
    }

    fn skip_broken(&mut self, entity: &Entity, index: usize, line: usize, why: impl Display) {
        let (number, class) = (entity.index, quoted(entity.class()));
        let text = format!("brush {index} of entity {number}, {class}: {why}");
        self.level.skip(Remark::fault(Some(line), text));
    }
}
