//! Platforms, conveyors and pushers: motion that the surroundings lend to a player.

use crate::collision::{BodyId, Kinds, Motion};
use crate::math::{Scalar, Vec3, units};
use crate::movement::context::Tick;
use crate::movement::event::Event;

/// The farthest that a body moves a player in one tick, on each axis.
const LONGEST_CARRY: Scalar = units(4096.0);

impl Tick<'_> {
    /// Moves the player with what they stand on, and out of the way of what moved into them.
    #[inline]
    pub(crate) fn ride(&mut self) {
        if !self.space.kinds().meets(Kinds::MOVING) {
            return;
        }
        let player = &*self.player;
        let is_concerned = player.ground_body != BodyId::STATIC
            || self.space.may_have(Kinds::MOVING, &self.hull.wrapping_moved(player.position));
        if is_concerned && !player.noclip {
            self.follow_bodies();
        }
    }

    #[inline(never)]
    fn follow_bodies(&mut self) {
        if self.player.on_ground && self.player.ground_body != BodyId::STATIC {
            self.move_with(self.player.ground_body);
        }
        let Some(pusher) = self.intruder() else { return };
        let start = self.player.position;
        if !self.move_with(pusher) {
            return;
        }
        if self.intruder().is_none() {
            let pushed = self.player.position;
            self.player.position = self.space.trace(self.hull, pushed, start - pushed).end;
        } else {
            self.events.push(Event::Crushed);
            if !self.squeeze_out() {
                self.respawn();
            }
        }
    }

    /// Goes as far with a body as other solids allow. Returns whether the body moved.
    fn move_with(&mut self, body: BodyId) -> bool {
        let way = self.motion_of(body).displacement;
        self.space.ignore = body;
        self.player.position = self.space.trace(self.hull, self.player.position, way).end;
        self.space.ignore = BodyId::STATIC;
        !way.is_zero()
    }

    /// The first moving body that touches the player.
    fn intruder(&self) -> Option<BodyId> {
        let bounds = self.bounds();
        let mut first: Option<BodyId> = None;
        self.space.volumes(&bounds, &mut |brush| {
            let body = brush.surface.body;
            if body != BodyId::STATIC && brush.surface.kind.blocks() && brush.touches(&bounds) {
                first = Some(first.map_or(body, |first| first.min(body)));
            }
        });
        first
    }

    fn motion_of(&self, body: BodyId) -> Motion {
        if body == BodyId::STATIC {
            return Motion::default();
        }
        let now = self.space.time_us();
        let motion =
            self.space.world.motion(body, now.saturating_sub(self.rules.tick_us.into()), now);
        Motion { displacement: motion.displacement.limited(Vec3::splat(LONGEST_CARRY)), ..motion }
    }

    /// A rider's velocity is relative to what they stand on.
    #[inline]
    pub(super) fn stand_on(&mut self, body: BodyId) {
        if body != self.player.ground_body {
            self.change_ground_body(body);
        }
    }

    #[inline(never)]
    fn change_ground_body(&mut self, body: BodyId) {
        let left = self.motion_of(self.player.ground_body).displacement;
        let joined = self.motion_of(body).displacement;
        // A rising lift throws a jump higher, but a sinking one does not swallow it.
        let rise = if self.player.on_ground { Scalar::ZERO } else { left.z.max(Scalar::ZERO) };
        self.add_velocity((left - joined).with_z(rise).times(self.rules.frequency));
        self.player.ground_body = body;
    }

    /// A base velocity that nothing renewed becomes the player's own.
    #[inline]
    pub(crate) fn release_base_velocity(&mut self) {
        let base = self.player.base_velocity;
        if !core::mem::take(&mut self.player.base_renewed) && !base.is_zero() {
            self.add_velocity(base + base.over(self.rules.dt / 2));
            self.player.base_velocity = Vec3::ZERO;
        }
    }

    pub(crate) fn ride_conveyor(&mut self) {
        if self.player.ground_body == BodyId::STATIC {
            return;
        }
        let conveyor = self.motion_of(self.player.ground_body).conveyor.horizontal();
        if !conveyor.is_zero() {
            self.renew_base_velocity(conveyor);
        }
    }

    /// All that renews the base velocity during one tick adds up.
    pub(super) fn renew_base_velocity(&mut self, velocity: Vec3) {
        let player = &mut *self.player;
        player.base_velocity =
            if player.base_renewed { player.base_velocity + velocity } else { velocity };
        player.base_renewed = true;
    }
}
