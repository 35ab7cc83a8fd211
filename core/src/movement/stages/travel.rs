//! The move itself, on the ground, in the air or with no collision at all.

use crate::math::{Fixed32, Scalar, Vec3};
use crate::movement::context::Tick;
use crate::movement::event::Event;
use crate::movement::input::Buttons;
use crate::movement::player::Player;
use crate::movement::run::Run;
use crate::rules::{GravityTiming, Stick};

impl Tick<'_> {
    #[inline(always)]
    pub(crate) fn walk(&mut self) {
        let ground = &self.rules.ground;
        if ground.follow_slope {
            self.follow_contact();
        } else {
            self.player.velocity.z = Scalar::ZERO;
        }
        self.begin_move();
        if self.player.velocity.is_shorter_than(ground.halt_speed) {
            self.player.velocity = Vec3::ZERO;
        } else if !self.player.velocity.horizontal().is_zero() {
            let (start, velocity) = (self.player.position, self.player.velocity);
            self.slide(false, true);
            match self.rules.step.stick {
                Stick::AfterMove => self.snap_down(),
                Stick::Follow => self.follow_ground(start, velocity),
                Stick::None | Stick::DeepProbe => {}
            }
        }
        self.end_move();
    }

    #[inline(always)]
    pub(crate) fn fly(&mut self) {
        let timing = self.rules.gravity_timing;
        if timing == GravityTiming::BeforeMove {
            self.pull_down(self.fall);
        }
        let on_steep_ground = !self.contact.is_zero() && self.player.timers.water_jump_us == 0;
        if self.rules.ground.follow_slope && on_steep_ground {
            self.clip_to_contact();
        }
        self.begin_move();
        self.slide(timing == GravityTiming::DuringMove, self.rules.step.in_air);
        self.end_move();
    }

    /// A move with neither steps nor gravity.
    #[inline(never)]
    pub(crate) fn glide(&mut self) {
        self.begin_move();
        self.slide(false, false);
        self.end_move();
    }

    /// The base velocity joins in for the move alone, so that friction never acts on it.
    #[inline]
    pub(super) fn begin_move(&mut self) {
        self.path.launch_velocity = self.player.velocity;
        let base = self.player.base_velocity.horizontal();
        if !base.is_zero() {
            self.add_velocity(base);
        }
    }

    #[inline]
    pub(super) fn end_move(&mut self) {
        let base = self.player.base_velocity.horizontal();
        if !base.is_zero() {
            self.add_velocity(-base);
        }
        if !self.bumps.wall.is_zero() {
            self.report_wall();
        }
    }

    fn report_wall(&mut self) {
        self.events
            .push(Event::TouchedWall { normal: self.bumps.wall, surface: self.bumps.wall_surface });
    }

    /// Flies along the view through everything, rising with jump and sinking with duck.
    #[cold]
    pub(crate) fn noclip(&mut self) {
        self.leave_ground();
        self.space.go_anywhere();
        let vertical = i32::from(self.holds(Buttons::JUMP)) - i32::from(self.holds(Buttons::DUCK));
        let up =
            if vertical == 0 { self.keys.up } else { self.top_speed.wrapping_mul_int(vertical) };
        let velocity = self.keys_in_view(self.keys.speed.min(self.top_speed)).raised(up);
        let player = &mut *self.player;
        player.position = self.space.in_range(player.position + velocity.over(self.rules.dt));
        (player.velocity, player.on_ladder, player.run) = (velocity, false, Run::NOT_STARTED);
    }

    /// Moves stop at the edge of the coordinate range. This takes the outward speed, and says so.
    pub(crate) fn stop_at_edge(&mut self) {
        if !self.space.is_near_edge() {
            return;
        }
        let (Player { position, velocity, .. }, limit) =
            (&mut *self.player, &self.rules.position_limit);
        let reached = stop_at(limit.x, position.x, &mut velocity.x)
            | stop_at(limit.y, position.y, &mut velocity.y)
            | stop_at(limit.z, position.z, &mut velocity.z);
        if reached {
            self.events.push(Event::ReachedEdge);
        }
    }
}

fn stop_at(limit: Scalar, position: Scalar, speed: &mut Scalar) -> bool {
    let reached = position.size() >= limit;
    if reached && position.is_negative() == speed.is_negative() {
        *speed = Scalar::ZERO;
    }
    reached
}
