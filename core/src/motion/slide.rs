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

/// What follows a hit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Sweep,
    /// The slide is over, at the velocity that it has.
    Finish,
    /// The slide is over, at rest.
    Halt,
}

impl Tick<'_> {
    /// Moves for one tick, and returns whether anything was in the way. With `falling`, the
    /// tick's gravity acts during the move.
    #[inline(never)]
    pub(crate) fn slide(&mut self, falling: bool) -> bool {
        let mut end_velocity = self.player.velocity;
        if falling {
            end_velocity.z = end_velocity.z.minus(self.fall);
            self.pull_down(self.half_fall());
            if !self.contact.is_zero() {
                self.player.velocity = self.clip(self.player.velocity, self.contact);
            }
        }
        let mut displacement = self.player.velocity.over(self.rules.dt);
        if self.contact != Dir::UP && !self.contact.is_zero() {
            displacement = nudged(displacement, [self.contact, Dir::ZERO]);
        }
        let first = self.space.trace(self.hull(), self.player.position, displacement);
        let blocked = !first.hit.is_clear();
        if blocked {
            self.slide_along(first, end_velocity, falling);
            self.path.time = Ratio::ONE;
        } else {
            self.path.time = Ratio::ONE;
            self.move_to(first.end);
            self.player.velocity = end_velocity;
        }
        blocked
    }

    /// The rest of a slide whose first sweep was blocked.
    #[inline(never)]
    fn slide_along(&mut self, first: Trace, end_velocity: Vec3, falling: bool) {
        let mut slide = Slide {
            entry: self.player.velocity,
            base: end_velocity,
            planes: heapless::Vec::new(),
            recent: [self.contact, Dir::ZERO],
            left: Ratio::ONE,
        };
        let mut recovery = Recovery::new();
        let mut moved = first.hit.fraction > Ratio::ZERO;
        let mut next = self.meet(&mut slide, &first);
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
                self.space.trace(self.hull(), self.player.position, self.rest_of_move(&slide))
            };
            moved |= trace.hit.fraction > Ratio::ZERO;
            next = self.meet(&mut slide, &trace);
        }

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
        nudged(self.player.velocity.over(self.rules.dt.times(slide.left)), slide.recent)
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
            slide.recent = [hit.normal, slide.recent[0]];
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
