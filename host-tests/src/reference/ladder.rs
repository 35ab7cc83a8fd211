//! Finding and climbing ladders.

use strafix::rules::LadderStyle;
use strafix::{Buttons, Kind};

use super::level::Hull;
use super::vector::{Real, UP, Vector, ZERO, vector};
use super::{Mechanic, Tick, micros};

impl Tick<'_> {
    /// The bounds, grown sideways, of the first ladder whose such zone the hull touches.
    pub(super) fn ladder_zone(&self) -> Option<Hull> {
        let reach = self.rules.ladder.reach.real();
        let margin = vector(reach, reach, 0.0);
        let mut zones = self.level.of_kind(Kind::Ladder).map(|ladder| ladder.bounds.grown(margin));
        zones.find(|zone| zone.touches(self.hull().at(self.player.position)))
    }

    pub(super) fn check_ladder(&mut self, zone: Option<Hull>) {
        let normal = match self.rules.ladder.style {
            LadderStyle::None => None,
            LadderStyle::Probe => self.probe_for_ladder(false),
            LadderStyle::Touch => zone.and_then(|zone| self.face_towards(zone)),
        };
        self.at_ladder = normal.is_some() && self.rules.ladder.style == LadderStyle::Touch;
        self.take_ladder(normal);
    }

    /// The extra check for a player who has just walked off an edge.
    pub(super) fn catch_ladder(&mut self) {
        let normal = self.probe_for_ladder(true);
        self.take_ladder(normal);
    }

    /// The face through which a line from the hull's centre to the zone's centre enters the zone.
    fn face_towards(&self, zone: Hull) -> Option<Vector> {
        let away = self.hull().at(self.player.position).centre() - zone.centre();
        let depth = away.zip(zone.max - zone.min, |away, size| away.abs() / size);
        let axes = [UP, vector(1.0, 0.0, 0.0), vector(0.0, 1.0, 0.0)];
        let axis = axes.into_iter().find(|axis| axis.dot(depth) == depth.largest())?;
        (depth.largest() > 0.5).then_some(axis * away.dot(axis).signum())
    }

    fn probe_for_ladder(&mut self, extra: bool) -> Option<Vector> {
        let timer = &mut self.player.timers.ladder_catch_us;
        *timer = timer.saturating_sub(self.tick_us);
        let catching = extra && *timer != 0;
        let (ladder, player) = (&self.rules.ladder, self.player);
        let probe = if player.on_ladder {
            -player.ladder_normal * ladder.hold_reach.real()
        } else if self.keys.flat() == ZERO {
            return None;
        } else if catching {
            (-player.velocity).with_z(player.velocity.z).unit() * ladder.hold_reach.real()
        } else {
            self.view_wish().unit() * ladder.reach.real()
        };
        let probe = self.nudge.vector(probe);
        let (hit, end) = self.trace(player.position, probe);
        if hit.surface.kind != Kind::Ladder || (hit.normal == UP && !ladder.grab_top) {
            return None;
        }
        if catching {
            self.move_to(end);
            self.player.velocity = ZERO;
            self.player.timers.ladder_catch_us = micros(ladder.catch_ms);
        }
        Some(hit.normal)
    }

    fn take_ladder(&mut self, normal: Option<Vector>) {
        (self.player.on_ladder, self.player.ladder_normal) = (false, ZERO);
        let Some(normal) = normal else { return };
        self.note(Mechanic::Ladder);
        if self.holds(Buttons::JUMP) {
            self.set_velocity(normal * self.rules.ladder.jump_speed.real());
        } else {
            (self.player.on_ladder, self.player.ladder_normal) = (true, normal);
            self.set_velocity(self.climbing_velocity(normal));
        }
    }

    /// The wish, with its push into the ladder turned into climbing.
    fn climbing_velocity(&self, normal: Vector) -> Vector {
        let ladder = &self.rules.ladder;
        let touching = ladder.style == LadderStyle::Touch;
        let slowed = if touching { self.player.ducked } else { self.holds(Buttons::DUCK) };
        let speed = ladder.speed.real() * if slowed { ladder.ducked_share.real() } else { 1.0 };
        let wish = (self.view.forward * f64::from(self.input.forward.signum())
            + self.view.right * f64::from(self.input.side.signum()))
            * speed;
        let outward = wish.dot(normal);
        let sideways = UP.cross(normal).unit();
        let mut along = wish - normal * outward;
        let across = sideways * along.dot(sideways);
        if (across + normal * outward).unit().dot(normal) < -0.707 {
            along -= across * (1.0 - ladder.sideways_share.real());
        }
        let climb = along - normal.cross(sideways) * outward;
        let steps_off = outward > 0.0 && self.is_at_foot_of_ladder();
        if steps_off { climb + normal * ladder.speed.real() } else { climb }
    }

    fn is_at_foot_of_ladder(&self) -> bool {
        let below = self.player.position - UP;
        if self.rules.ladder.style == LadderStyle::Touch {
            return self.level.is_solid_at(below);
        }
        let only_solid = self.level.is_solid_at(below)
            && !self.level.holds(Kind::Ladder, below)
            && !self.level.holds(Kind::Water, below);
        self.player.on_ground || only_solid
    }
}
