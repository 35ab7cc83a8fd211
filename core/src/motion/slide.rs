//! The one loop that moves a player along whatever is in the way.

use super::clip::nudged;
use super::recovery::Recovery;
use super::space::Trace;
use crate::collision::Hit;
use crate::context::Tick;
use crate::math::{Dir, Fixed32, Ratio, Vec3};
use crate::rules::{SlidePlanes, WaterJumpStyle};

/// A player who meets more planes than this at once stops.
const MAX_PLANES: usize = 5;

pub(super) struct Slide {
    /// The velocity of the first sweep.
    pub entry: Vec3,
    /// What a hit clips. With accumulated planes, the velocity to end with.
    pub base: Vec3,
    pub planes: heapless::Vec<Dir, MAX_PLANES>,
    /// The last two planes hit, newest first.
    pub recent: [Dir; 2],
    /// The share of the tick that is left.
    pub left: Ratio,
}

/// A slide whose first sweep hit something.
pub(super) struct Blocked {
    pub first: Trace,
    /// What the velocity would have been at the end, had nothing been hit.
    end_velocity: Vec3,
    pub falling: bool,
}

/// What follows a hit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Sweep,
    /// The slide is over, at the velocity that it has.
    Finish,
    /// The slide is over, at rest.
    Halt,
}

impl Tick<'_, '_> {
    /// Moves for one tick. With `falling`, the tick's gravity acts during the move.
    #[inline(never)]
    pub(crate) fn slide(&mut self, falling: bool) {
        if let Some(blocked) = self.try_straight(falling) {
            self.slide_along(&blocked);
        }
    }

    /// A slide's first sweep, which is usually all of it. If not, the player has not moved yet.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn try_straight(&mut self, falling: bool) -> Option<Blocked> {
        let mut end_velocity = self.player.velocity;
        if falling {
            end_velocity.z = end_velocity.z.minus(self.fall);
            self.pull_down(self.half_fall());
        }
        let has_contact = !self.contact.is_zero();
        if falling && has_contact {
            self.player.velocity = self.clip(self.player.velocity, self.contact);
        }
        let mut displacement = self.player.velocity.over(self.rules.dt);
        if has_contact && self.contact != Dir::UP {
            displacement = nudged(displacement, &[self.contact, Dir::ZERO]);
        }
        let first = self.space.trace_here(self.hull, self.player.position, displacement);
        if !first.hit.is_clear() {
            return Some(Blocked { first, end_velocity, falling });
        }
        self.path.time = Ratio::ONE;
        self.move_to(first.end);
        self.player.velocity = end_velocity;
        None
    }

    /// The rest of a slide whose first sweep was blocked.
    #[inline(never)]
    pub(super) fn slide_along(&mut self, &Blocked { ref first, end_velocity, falling }: &Blocked) {
        let mut slide = Slide {
            entry: self.player.velocity,
            base: end_velocity,
            planes: heapless::Vec::new(),
            recent: [self.contact, Dir::ZERO],
            left: Ratio::ONE,
        };
        let mut recovery = Recovery::new();
        let mut moved = first.hit.fraction > Ratio::ZERO;
        let mut next = self.meet(&mut slide, first);
        for pass in 1..self.rules.slide.passes {
            if next != Next::Sweep || self.player.velocity.is_zero() {
                break;
            }
            let trace = if self.rules.slide.ramp_recovery && !self.player.on_ground {
                let Some(trace) = self.recovering_pass(&mut recovery, &mut slide, pass) else {
                    continue;
                };
                trace
            } else {
                self.space.trace(self.hull, self.player.position, self.rest_of_move(&slide))
            };
            moved |= trace.hit.fraction > Ratio::ZERO;
            next = self.meet(&mut slide, &trace);
        }

        self.path.time = Ratio::ONE;
        let planes = self.rules.slide.planes;
        if next == Next::Halt || (!moved && planes == SlidePlanes::SinceProgress) {
            self.player.velocity = Vec3::ZERO;
        } else if falling {
            self.player.velocity = slide.base;
        }
        if self.keeps_speed_at_walls() && (next != Next::Halt || planes != SlidePlanes::Accumulated)
        {
            self.player.velocity = end_velocity;
        }
    }

    pub(super) fn rest_of_move(&self, slide: &Slide) -> Vec3 {
        nudged(self.player.velocity.over(self.rules.dt.times(slide.left)), &slide.recent)
    }

    /// Follows one sweep, and turns the velocity if it hit something.
    fn meet(&mut self, slide: &mut Slide, &Trace { ref hit, end }: &Trace) -> Next {
        if hit.trapped {
            return Next::Halt;
        }
        let planes = self.rules.slide.planes;
        if hit.fraction > Ratio::ZERO {
            slide.left = slide.left.minus(slide.left.times(hit.fraction));
            self.path.time = Ratio::ONE.minus(slide.left);
            self.move_to(end);
            if hit.is_clear() {
                return Next::Finish;
            }
            if planes == SlidePlanes::SinceProgress {
                slide.base = self.player.velocity;
            }
            if planes != SlidePlanes::Accumulated {
                slide.planes.clear();
            }
        }
        self.note_bump(hit);
        if hit.normal != slide.recent[0] {
            slide.recent[1] = slide.recent[0];
            slide.recent[0] = hit.normal;
        }
        match planes {
            SlidePlanes::Accumulated => self.deflect_current(slide, hit.normal),
            _ => self.deflect_base(slide, hit.normal),
        }
    }

    pub(crate) fn note_bump(&mut self, hit: &Hit) {
        if self.is_standable(hit.normal) {
            self.bumps.ground = true;
        } else if self.bumps.wall.is_none() && !hit.normal.is_zero() {
            self.bumps.wall = Some((hit.normal, hit.surface.id));
        }
    }

    fn keeps_speed_at_walls(&self) -> bool {
        use WaterJumpStyle::{PointsThenCoast, PointsThenFly};
        let timers = &self.player.timers;
        timers.landing_us != 0
            || (timers.water_jump_us != 0
                && matches!(self.rules.water_jump.style, PointsThenCoast | PointsThenFly))
    }
}
