//! What a trigger entity does.

use alloc::format;
use alloc::vec::Vec;

use super::entity::Entity;
use super::{Map, Refusal};
use crate::level::bake::point::Point;
use crate::level::import::conventions::{Meaning, Role};
use crate::level::import::error::quoted;
use crate::{Action, TeleportVelocity, Vec3, units};

/// One touch takes all of a player's health.
const LETHAL_DAMAGE: f64 = 100.0;
/// Source's spawn flag for a push that acts once.
const PUSHES_ONCE: u32 = 128;
/// Quake puts a teleported player's origin 27 above the destination, and the feet 24 below that.
const DESTINATION_HEIGHT: f64 = -3.0;
const LAST_ORDER: u16 = 32_767;

impl<'a> Map<'a, '_, '_, '_> {
    /// `bounds` are the trigger's lowest and highest corner.
    pub(super) fn action(
        &mut self,
        entity: &Entity<'a>,
        meaning: Meaning,
        bounds: (Point, Point),
    ) -> Result<Action, Refusal> {
        Ok(match meaning.role {
            Role::Relay => return self.relayed(entity, bounds),
            Role::Push => self.push(entity, (bounds.0 + bounds.1) * 0.5)?,
            Role::Wind => Action::Push { velocity: velocity(entity, 100.0, 1.0)? },
            Role::Impulse => Action::Impulse { velocity: velocity(entity, 100.0, 1.0)? },
            Role::Teleport => self.teleport(entity)?,
            Role::Hurt => hurt(entity)?,
            Role::Gravity => {
                Action::Gravity { scale: units(entity.number("gravity")?.unwrap_or(1.0)) }
            }
            Role::Start => {
                Action::Start { speed_limit: units(entity.number_or("speed_limit", 0.0)?.abs()) }
            }
            Role::Checkpoint => self.checkpoint(entity)?,
            Role::Finish => Action::Finish { checkpoints: 0 },
            Role::Kill => Action::Kill,
            _ => {
                let id = whole_number(entity, "id", u32::MAX)?;
                Action::Custom { id: id.or(meaning.id.map(u32::from)).unwrap_or(0) }
            }
        })
    }

    /// Quake 3 builds its teleporters, pushers and timers from a plain trigger and a target.
    fn relayed(&mut self, entity: &Entity<'a>, bounds: (Point, Point)) -> Result<Action, Refusal> {
        let targets: Vec<_> = self.names.targets(entity).collect();
        for target in targets {
            let acts = |role: Role| role.is_trigger() && role != Role::Relay;
            if let Some(meaning) = self.class(target).filter(|meaning| acts(meaning.role)) {
                return self.action(target, meaning, bounds);
            }
        }
        Err(Refusal::Policy("it only drives the game's scripts"))
    }

    fn target(&self, entity: &Entity<'a>) -> Result<&Entity<'a>, Refusal> {
        self.names.targets(entity).next().ok_or_else(|| {
            Refusal::Fault(match entity.get("target") {
                Some(name) => format!("no point entity has the targetname {}", quoted(name)),
                None => "it has no target".into(),
            })
        })
    }

    fn push(&self, entity: &Entity<'a>, centre: Point) -> Result<Action, Refusal> {
        if entity.get("pushdir").is_some() {
            let velocity = velocity(entity, 40.0, 1.0)?;
            let once = entity.flags() & PUSHES_ONCE != 0;
            return Ok(if once { Action::Impulse { velocity } } else { Action::Push { velocity } });
        }
        if entity.get("target").is_none() {
            // Quake multiplies a trigger's speed by 10. Quake 3's point entity takes it as it is.
            let factor = if entity.has_shapes() { 10.0 } else { 1.0 };
            return Ok(Action::Launch { velocity: velocity(entity, 1000.0, factor)? });
        }
        let from = if entity.has_shapes() { centre } else { self.origin(entity)? };
        let apex = self.origin(self.target(entity)?)? - from;
        if apex[2] <= 0.0 {
            return Err(Refusal::Fault("its target, the top of the jump, is not above it".into()));
        }
        Ok(Action::JumpPad { apex: Vec3::from_f64(apex.0) })
    }

    fn teleport(&self, entity: &Entity<'a>) -> Result<Action, Refusal> {
        let target = self.target(entity)?;
        let is_quakes = target.class().eq_ignore_ascii_case("info_teleport_destination");
        let height =
            if is_quakes { DESTINATION_HEIGHT } else { self.level.conventions.spawn_height - 1.0 };
        let velocity = match entity.get("velocity").map(str::to_ascii_lowercase).as_deref() {
            Some("keep") => TeleportVelocity::Keep,
            Some("reset") => TeleportVelocity::Reset,
            Some("redirect") | None => TeleportVelocity::Redirect,
            Some(_) => return Err(entity.bad_value("velocity", "keep, reset or redirect").into()),
        };
        Ok(Action::Teleport { destination: self.feet(target, height)?, velocity })
    }

    /// Those that give no order come after all that do, in the file's order.
    fn checkpoint(&mut self, entity: &Entity) -> Result<Action, Refusal> {
        if let Some(order) = whole_number(entity, "order", LAST_ORDER.into())? {
            return Ok(Action::Checkpoint { index: order as u16 });
        }
        let next = (LAST_ORDER + 1).saturating_add(self.unordered.len() as u16);
        let index = *self.unordered.entry(entity.index).or_insert(next);
        self.note(entity, Refusal::Policy("it has no \"order\", so the file's order counts"))?;
        Ok(Action::Checkpoint { index })
    }
}

fn velocity(entity: &Entity, usual_speed: f64, factor: f64) -> Result<Vec3, Refusal> {
    let speed =
        (entity.number_or("speed", usual_speed)? * factor).clamp(-Point::LIMIT, Point::LIMIT);
    Ok(Vec3::from_f64((entity.direction("pushdir")? * speed).0))
}

fn hurt(entity: &Entity) -> Result<Action, Refusal> {
    if entity.number_or("dmg", entity.number_or("damage", 0.0)?)? < LETHAL_DAMAGE {
        Err(Refusal::Policy("it does less than 100 damage, and players have no health"))
    } else if entity.flags() & 1 != 0 && entity.get("targetname").is_some() {
        Err(Refusal::Policy("it starts switched off"))
    } else {
        Ok(Action::Kill)
    }
}

fn whole_number(entity: &Entity, key: &str, most: u32) -> Result<Option<u32>, Refusal> {
    let parse = |text: &str| text.parse().ok().filter(|&number| number <= most);
    let wanted = || entity.bad_value(key, &format!("a whole number from 0 to {most}")).into();
    entity.get(key).map(|text| parse(text).ok_or_else(wanted)).transpose()
}
