//! Platforms, conveyors and the base velocity.

use strafix::{BodyId, Event};

use super::vector::{Vector, ZERO};
use super::{Mechanic, Tick};

impl Tick<'_> {
    /// Platforms move first. They carry a rider, and push whoever is in their way.
    pub(super) fn ride(&mut self) {
        if self.player.on_ground && self.player.ground_body != BodyId::STATIC {
            self.move_with(self.player.ground_body);
        }
        let Some(pusher) = self.intruder().filter(|&body| self.displacement(body) != ZERO) else {
            return;
        };
        let start = self.player.position;
        self.move_with(pusher);
        let pushed = self.player.position;
        if self.intruder().is_none() {
            self.player.position = self.trace(pushed, start - pushed).1;
            return;
        }
        self.events.push(Event::Crushed);
        if !self.squeeze_out() {
            self.respawn();
        }
    }

    fn move_with(&mut self, body: BodyId) {
        self.note(Mechanic::Platform);
        self.player.position =
            self.trace_past(body, self.player.position, self.displacement(body)).1;
    }

    fn intruder(&self) -> Option<BodyId> {
        let hull = self.hull().at(self.player.position);
        let touching = self.level.blocking(BodyId::STATIC).filter(|solid| solid.touches(hull));
        touching.map(|solid| solid.surface.body).filter(|&body| body != BodyId::STATIC).min()
    }

    fn displacement(&self, body: BodyId) -> Vector {
        self.level.motion(body, self.tick_us).displacement.into()
    }

    /// A rider's velocity is relative to what they stand on. A rising lift also throws a jump
    /// higher, but a sinking one does not swallow it.
    pub(super) fn stand_on(&mut self, body: BodyId) {
        if body == self.player.ground_body {
            return;
        }
        let left = self.displacement(self.player.ground_body);
        let rise = if self.player.on_ground { 0.0 } else { left.z.max(0.0) };
        let change = (left - self.displacement(body)).with_z(rise) / self.dt;
        self.set_velocity(self.player.velocity + change);
        self.player.ground_body = body;
    }

    pub(super) fn ride_conveyor(&mut self) {
        let conveyor = self.level.motion(self.player.ground_body, self.tick_us).conveyor;
        if Vector::from(conveyor).flat() != ZERO {
            self.add_to_base_velocity(Vector::from(conveyor).flat());
        }
    }

    pub(super) fn add_to_base_velocity(&mut self, velocity: Vector) {
        let player = &mut self.player;
        let so_far = if player.base_renewed { player.base_velocity } else { ZERO };
        (player.base_velocity, player.base_renewed) = (so_far + velocity, true);
    }

    /// A base velocity that nothing renewed becomes the player's own.
    pub(super) fn release_base_velocity(&mut self) {
        if !std::mem::take(&mut self.player.base_renewed) {
            let base = std::mem::take(&mut self.player.base_velocity);
            self.set_velocity(self.player.velocity + base * (1.0 + self.dt / 2.0));
        }
    }
}
