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
    /// The last plane hit, and the one before it.
    latest: Dir,
    previous: Dir,
    /// The share of the tick that has passed.
    spent: Ratio,
}

impl Slide {
    const NEW: Self = Self {
        entry: Vec3::ZERO,
        base: Vec3::ZERO,
        planes: heapless::Vec::new(),
        latest: Dir::ZERO,
        previous: Dir::ZERO,
        spent: Ratio::ZERO,
    };

    fn left(&self) -> Ratio {
        Ratio::ONE.wrapping_sub(self.spent)
    }
}

/// How a slide begins.
pub(super) struct Opening {
    /// Its first sweep, and then room for the others.
    pub trace: Trace,
    /// What the velocity would be at the end, were nothing hit.
    end_velocity: Vec3,
    pub falling: bool,
}

impl Opening {
    // A constant to amend, because a constructor's result is copied, which doubles its stack.
    pub(super) const NEW: Self =
        Self { trace: Trace::NONE, end_velocity: Vec3::ZERO, falling: false };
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
        let mut opening = Opening::NEW;
        opening.falling = falling;
        self.slide_with(&mut opening);
    }

    #[inline(never)]
    pub(super) fn slide_with(&mut self, opening: &mut Opening) {
        if !self.try_straight(opening) {
            self.slide_along(opening);
        }
    }

    /// A slide's first sweep, which is usually all of it. If not, the player has not moved yet.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn try_straight(&mut self, opening: &mut Opening) -> bool {
        let falling = opening.falling;
        let mut end_velocity = self.player.velocity;
        if falling {
            end_velocity.z = end_velocity.z.minus(self.fall);
            self.pull_down(self.half_fall());
        }
        let has_contact = !self.contact.is_zero();
        if falling && has_contact {
            self.clip_to_contact();
        }
        let mut displacement = self.player.velocity.over(self.rules.dt);
        if has_contact && self.contact != Dir::UP {
            displacement = nudged(displacement, [&self.contact, &Dir::ZERO]);
        }
        self.space.trace_into(
            &mut opening.trace,
            self.hull,
            &self.player.position,
            &mut displacement,
        );
        if !opening.trace.hit.is_clear() {
            opening.end_velocity = end_velocity;
            return false;
        }
        self.path.time = Ratio::ONE;
        self.move_to(opening.trace.end);
        self.player.velocity = end_velocity;
        true
    }

    /// The rest of a slide whose first sweep was blocked.
    #[inline(never)]
    pub(super) fn slide_along(&mut self, opening: &mut Opening) {
        let &mut Opening { ref mut trace, ref end_velocity, falling } = opening;
        let mut slide = Slide::NEW;
        let mut recovery = Recovery::NEW;
        slide.entry = self.player.velocity;
        slide.base = *end_velocity;
        slide.latest = self.contact;
        let mut moved = trace.hit.fraction > Ratio::ZERO;
        let mut next = self.meet(&mut slide, trace);
        for pass in 1..self.rules.slide.passes {
            if next != Next::Sweep || self.player.velocity.is_zero() {
                break;
            }
            if !self.rules.slide.ramp_recovery || self.player.on_ground {
                self.space.trace_into(
                    trace,
                    self.hull,
                    &self.player.position,
                    &mut self.rest_of_move(&slide),
                );
            } else if !self.recovering_pass(trace, &mut recovery, &mut slide, pass) {
                continue;
            }
            moved |= trace.hit.fraction > Ratio::ZERO;
            next = self.meet(&mut slide, trace);
        }

        self.path.time = Ratio::ONE;
        let planes = self.rules.slide.planes;
        let halts = next == Next::Halt || (!moved && planes == SlidePlanes::SinceProgress);
        let velocity =
            if self.keeps_speed_at_walls() && !(halts && planes == SlidePlanes::Accumulated) {
                *end_velocity
            } else if halts {
                Vec3::ZERO
            } else if falling {
                slide.base
            } else {
                return;
            };
        self.player.velocity = velocity.copied();
    }

    #[inline(never)]
    pub(super) fn rest_of_move(&self, slide: &Slide) -> Vec3 {
        nudged(
            self.player.velocity.over(self.rules.dt.times(slide.left())),
            [&slide.latest, &slide.previous],
        )
    }

    /// Follows one sweep, and turns the velocity if it hit something.
    #[inline(never)]
    fn meet(&mut self, slide: &mut Slide, &Trace { ref hit, end }: &Trace) -> Next {
        if hit.trapped {
            return Next::Halt;
        }
        let planes = self.rules.slide.planes;
        if hit.fraction > Ratio::ZERO {
            slide.spent = slide.spent.plus(slide.left().times(hit.fraction));
            self.path.time = slide.spent;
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
        if hit.normal != slide.latest {
            slide.previous = slide.latest;
            slide.latest = hit.normal;
        }
        match planes {
            SlidePlanes::Accumulated => self.deflect_current(slide, hit.normal),
            _ => self.deflect_base(slide, hit.normal),
        }
    }

    pub(crate) fn note_bump(&mut self, hit: &Hit) {
        if self.is_standable(hit.normal) {
            self.bumps.ground = true;
        } else if self.bumps.wall.is_zero() {
            (self.bumps.wall, self.bumps.wall_surface) = (hit.normal, hit.surface.id);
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
