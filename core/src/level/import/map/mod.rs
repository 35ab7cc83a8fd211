//! Bakes a `.map`: decides what each entity is, and adds its brushes in the file's order.

mod entity;
mod movers;
mod patch;
mod presence;
mod scanner;
mod shapes;
mod syntax;
mod triggers;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use entity::{Entity, Names};

use super::conventions::{Meaning, Role};
use super::error::quoted;
use super::level::Level;
use super::{ImportError, Remark};
use crate::level::bake::point::Point;
use crate::{BodyId, Spawn, Vec3};

/// Why an entity is not baked as it asks.
enum Refusal {
    /// By a stated policy.
    Policy(&'static str),
    /// The file is at fault, but the rest of it can be baked.
    Fault(String),
    Error(ImportError),
}

impl<T: Into<ImportError>> From<T> for Refusal {
    fn from(error: T) -> Self {
        Self::Error(error.into())
    }
}

struct Map<'a, 'e, 'l, 'o> {
    level: &'l mut Level<'o>,
    names: Names<'a, 'e>,
    /// Quake 3's compiler ignores a face's flags, and its game gives spawn flags other meanings.
    is_quake3: bool,
    classes: BTreeMap<&'a str, Option<Meaning>>,
    textures: BTreeMap<&'a str, Meaning>,
    /// The index given to each checkpoint that has no order, by its entity's.
    unordered: BTreeMap<usize, u16>,
    shapes_done: usize,
    shape_count: usize,
}

pub(super) fn read(text: &str, level: &mut Level) -> Result<(), ImportError> {
    let entities = syntax::parse(text, level)?;
    let is_quake3 = presence::is_quake3(text, &entities);
    let present = presence::present(&entities, is_quake3, level);
    let mut map = Map {
        level,
        names: Names::new(present.iter().copied()),
        is_quake3,
        classes: BTreeMap::new(),
        textures: BTreeMap::new(),
        unordered: BTreeMap::new(),
        shapes_done: 0,
        shape_count: present.iter().map(|each| each.brushes.len() + each.patches.len()).sum(),
    };
    for entity in present {
        if let Err(refusal) = map.add(entity) {
            let remark = remark(entity, refusal)?;
            map.level.skip(remark);
        }
    }
    Ok(())
}

fn remark(entity: &Entity, refusal: Refusal) -> Result<Remark, ImportError> {
    let (class, line) = (quoted(entity.class()), Some(entity.line));
    match refusal {
        Refusal::Policy(why) => Ok(Remark::new(line, format!("{class}: {why}"))),
        Refusal::Fault(why) => Ok(Remark::fault(line, format!("{class}: {why}"))),
        Refusal::Error(error) => Err(ImportError { line: error.line.or(line), ..error }),
    }
}

impl<'a> Map<'a, '_, '_, '_> {
    fn class(&mut self, entity: &Entity<'a>) -> Option<Meaning> {
        let class = entity.class();
        *self.classes.entry(class).or_insert_with(|| self.level.conventions.class(class))
    }

    fn add(&mut self, entity: &Entity<'a>) -> Result<(), Refusal> {
        let known = self.class(entity);
        let meaning = known.unwrap_or_default();
        match meaning.role {
            Role::Spawn | Role::ExtraSpawn => {
                let spawn = self.feet(entity, self.level.conventions.spawn_height)?;
                self.level.spawns.push((meaning.role == Role::ExtraSpawn, spawn));
                Ok(())
            }
            _ if !entity.has_shapes() => {
                if known.is_none() && entity.get("targetname").is_none() {
                    let text = "an entity with no brushes, such as a light, an item or a model";
                    self.level.skip(Remark::new(Some(entity.line), text));
                }
                Ok(())
            }
            Role::Origin | Role::Ignore | Role::Hidden => Err(Refusal::Policy("not solid")),
            Role::Solid | Role::Slick | Role::Ladder | Role::Water => {
                if known.is_none() {
                    self.note(entity, Refusal::Policy("baked as it stands, and never moves"))?;
                }
                let shapes = self.shapes(entity, meaning)?;
                Ok(self.add_shapes(entity, shapes, BodyId::STATIC, None)?)
            }
            Role::Door | Role::Lift | Role::Train | Role::Conveyor => {
                let shapes = self.shapes(entity, Meaning { role: Role::Solid, ..meaning })?;
                let body = self.mover(entity, meaning.role, &shapes)?;
                Ok(self.add_shapes(entity, shapes, body, None)?)
            }
            _ => {
                let shapes = self.shapes(entity, Meaning::of(Role::Custom))?;
                let Some(bounds) = shapes.extremes() else { return Ok(()) };
                let action = self.action(entity, meaning, bounds)?;
                let trigger = self.level.builder.add_trigger(action)?;
                Ok(self.add_shapes(entity, shapes, BodyId::STATIC, Some(trigger))?)
            }
        }
    }

    fn note(&mut self, entity: &Entity, why: Refusal) -> Result<(), ImportError> {
        self.level.note(remark(entity, why)?);
        Ok(())
    }

    fn origin(&self, entity: &Entity) -> Result<Point, Refusal> {
        let origin = self.level.placement.place(entity.vector("origin")?.unwrap_or_default());
        let far = || Refusal::Fault(format!("entity {} is out of range", entity.index));
        origin.is_in_range().then_some(origin).ok_or_else(far)
    }

    /// Where a player stands who is put at an entity whose origin is `height` above the feet.
    fn feet(&self, entity: &Entity, height: f64) -> Result<Spawn, Refusal> {
        let feet = self.origin(entity)? - Point::AXES[2] * height;
        Ok(Spawn { position: Vec3::from_f64(feet.0), yaw: entity.yaw()? })
    }
}
