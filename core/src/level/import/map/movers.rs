//! Lifts, trains, conveyors and doors. Nothing waits for a button: what moves, moves for ever.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use super::entity::Entity;
use super::shapes::Shapes;
use super::{Map, Refusal};
use crate::level::bake::point::Point;
use crate::level::bake::{BakeError, Builder};
use crate::level::import::conventions::Role;
use crate::{BodyId, Keyframe, Vec3};

/// Seconds that a lift rests at each end, unless it says otherwise.
const PAUSE: f64 = 2.0;
/// How much of a lift or door still shows at the end of its move.
const LIP: f64 = 8.0;
/// A door at least this wide both ways is something to stand on.
const NARROWEST_FLOOR: f64 = 48.0;
const THICKEST_BRIDGE: f64 = 32.0;
const STARTS_OPEN: u32 = 1;
const MOST_CORNERS: usize = 1024;

#[derive(Clone, Copy)]
struct Stop {
    offset: Point,
    /// In seconds.
    wait: f64,
    /// On leaving.
    speed: f64,
}

impl<'a> Map<'a, '_, '_, '_> {
    pub(super) fn mover(
        &mut self,
        entity: &Entity<'a>,
        role: Role,
        shapes: &Shapes,
    ) -> Result<BodyId, Refusal> {
        let Some((low, high)) = shapes.extremes() else { return Ok(BodyId::STATIC) };
        let stops = match role {
            Role::Conveyor => {
                let velocity = entity.direction("movedir")? * entity.number_or("speed", 100.0)?;
                return Ok(self.level.builder.add_platform(&[], Vec3::from_f64(velocity.0))?);
            }
            Role::Train => {
                let own = entity.get("origin").map(|_| self.origin(entity)).transpose()?;
                self.train(entity, shapes.origin.or(own).unwrap_or(low))?
            }
            Role::Door => self.door(entity, high - low)?,
            _ => {
                let rise = self.length(entity, "height")?;
                let rise = rise.unwrap_or(high[2] - low[2] - self.lip(entity)?);
                shuttle(entity, [Point::AXES[2] * -rise, Point::default()], 150.0)?
            }
        };
        self.platform(entity, &stops)
    }

    fn length(&self, entity: &Entity, key: &str) -> Result<Option<f64>, Refusal> {
        let given = entity.number(key)?.filter(|&length| length != 0.0);
        Ok(given.map(|length| length * self.level.placement.scale))
    }

    fn lip(&self, entity: &Entity) -> Result<f64, Refusal> {
        Ok(self.length(entity, "lip")?.unwrap_or(LIP))
    }

    /// Doors are left out, but for those that levels use as lifts and bridges.
    fn door(&mut self, entity: &Entity, size: Point) -> Result<Vec<Stop>, Refusal> {
        let is_floor = entity.class().eq_ignore_ascii_case("func_door")
            && size[0].min(size[1]) >= NARROWEST_FLOOR;
        if is_floor {
            let (direction, starts_open) =
                (entity.direction("movedir")?, entity.flags() & STARTS_OPEN != 0);
            if direction[2].abs() == 1.0 {
                self.note(entity, Refusal::Policy("wide enough to ride, so baked as a lift"))?;
                let mut ends = [Point::default(), direction * (size[2] - self.lip(entity)?)];
                ends.rotate_left(usize::from(starts_open));
                return shuttle(entity, ends, 100.0);
            }
            if starts_open && size[2] <= THICKEST_BRIDGE {
                self.note(
                    entity,
                    Refusal::Policy("a floor that slides out, so baked as a bridge"),
                )?;
                return Ok(Vec::new());
            }
        }
        Err(Refusal::Policy("doors are left out, to keep the level walkable"))
    }

    /// The loop that a train's corners end in. Where they end in none, it goes there and back.
    fn train(&mut self, entity: &Entity<'a>, anchor: Point) -> Result<Vec<Stop>, Refusal> {
        let mut speed = entity.number_or("speed", 100.0)?.abs();
        let (mut stops, mut seen) = (Vec::new(), BTreeMap::new());
        let mut next = self.names.targets(entity).next();
        while let Some(corner) = next {
            if let Some(first) = seen.insert(corner.index, stops.len()) {
                return Ok(stops.split_off(first));
            }
            if stops.len() == MOST_CORNERS {
                let why = format!("its path has more than {MOST_CORNERS} corners");
                return Err(Refusal::Fault(why));
            }
            speed = corner.number_or("speed", speed)?.abs();
            let wait = Some(corner.number_or("wait", 0.0)?).filter(|&wait| wait >= 0.0);
            let offset = self.origin(corner)? - anchor;
            stops.push(Stop { offset, wait: wait.unwrap_or(PAUSE), speed });
            next = self.names.targets(corner).next();
        }
        if stops.is_empty() {
            self.note(
                entity,
                Refusal::Fault("its target is no path corner, so it stays put".into()),
            )?;
        }
        let back: Vec<Stop> = stops.iter().skip(1).rev().skip(1).copied().collect();
        stops.extend(back);
        Ok(stops)
    }

    fn platform(&mut self, entity: &Entity, stops: &[Stop]) -> Result<BodyId, Refusal> {
        if stops.is_empty() {
            return Ok(BodyId::STATIC);
        }
        if stops.iter().any(|stop| stop.speed > f64::from(Builder::MAX_PLATFORM_SPEED)) {
            self.note(entity, Refusal::Fault(format!("slowed: {}", BakeError::PlatformSpeed)))?;
        }
        match self.level.builder.add_platform(&route(stops), Vec3::ZERO) {
            Err(BakeError::Route) => {
                let why = "it stays put: a round must take under 35 minutes, within 65000 units";
                self.note(entity, Refusal::Fault(why.into()))?;
                Ok(BodyId::STATIC)
            }
            added => Ok(added?),
        }
    }
}

fn shuttle(entity: &Entity, ends: [Point; 2], usual_speed: f64) -> Result<Vec<Stop>, Refusal> {
    let speed = entity.number_or("speed", usual_speed)?.abs();
    let wait = entity.number("wait")?.filter(|&wait| wait > 0.0).unwrap_or(PAUSE);
    Ok(ends.map(|offset| Stop { offset, wait, speed }).into())
}

/// Times are rounded up, so a platform is never faster than it asks.
fn route(stops: &[Stop]) -> Vec<Keyframe> {
    let place = |stop: &Stop| Vec3::from_f64(stop.offset.0);
    let mut last = Keyframe { time_us: 0, offset: place(&stops[0]) };
    let mut route = alloc::vec![last];
    for (from, to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
        let distance = (Point(place(to).to_f64()) - Point(place(from).to_f64())).length();
        let speed = from.speed.min(f64::from(Builder::MAX_PLATFORM_SPEED));
        for (micros, offset) in
            [(from.wait * 1e6, place(from)), (distance * 1e6 / speed, place(to))]
        {
            if micros > 0.0 {
                last = Keyframe {
                    time_us: last.time_us.saturating_add(libm::ceil(micros) as u32),
                    offset,
                };
                route.push(last);
            }
        }
    }
    route
}
