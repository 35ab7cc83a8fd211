//! The one loop that moves a player along whatever is in the way.

use super::clip::nudged;
use super::lip::detour;
use super::recovery::Recovery;
use crate::collision::Hit;
use crate::math::{Dir, Ratio, Scalar, Vec3, part_of, rescaled, units};
use crate::movement::context::Tick;
use crate::movement::player::Player;
use crate::movement::space::Trace;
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
    pub latest: Dir,
    pub previous: Dir,
    /// The slide rises only to follow a slope that it is about to hop from.
    pub hops: bool,
    /// How many faces have been hit.
    hits: usize,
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
        hops: false,
        hits: 0,
        spent: Ratio::ZERO,
    };

    fn left(&self) -> Ratio {
        Ratio::ONE.wrapping_sub(self.spent)
    }
}

/// How a slide begins.
pub(super) struct Opening {
    pub falling: bool,
    /// The move that it sets out on.
    pub way: Vec3,
    /// What the velocity would be at the end, were nothing hit.
    pub end_velocity: Vec3,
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
    #[inline(never)]
    pub(super) fn trace_from_feet(&self, trace: &mut Trace, way: &mut Vec3) {
        self.space.trace_into::<false>(trace, self.hull, &self.player.position, way);
    }

    /// The rest of a slide whose first sweep was blocked.
    #[inline(never)]
    pub(super) fn slide_along(&mut self, opening: &Opening, trace: &mut Trace) {
        let mut slide = Slide::NEW;
        let mut recovery = Recovery::NEW;
        slide.entry = self.player.velocity;
        slide.base = opening.end_velocity;
        slide.latest = self.contact;
        let mut moved = trace.fraction > Ratio::ZERO;
        let mut next = self.meet(&mut slide, trace);
        for pass in 1..self.rules.slide.passes {
            if next != Next::Sweep || self.player.velocity.is_zero() {
                break;
            }
            if !self.rules.slide.ramp_recovery || self.player.on_ground || self.meets_surfaces() {
                self.trace_from_feet(trace, &mut self.rest_of_move(&slide));
            } else if !self.recovering_pass(trace, &mut recovery, &mut slide, pass) {
                continue;
            }
            moved |= trace.fraction > Ratio::ZERO;
            next = self.meet(&mut slide, trace);
        }
        self.finish_slide(opening, &slide, next, moved);
    }

    #[inline]
    fn finish_slide(&mut self, opening: &Opening, slide: &Slide, next: Next, moved: bool) {
        self.path.time = Ratio::ONE;
        let planes = self.rules.slide.planes;
        let is_stalled = !moved && planes == SlidePlanes::SinceProgress && !self.meets_surfaces();
        let halts = next == Next::Halt || is_stalled;
        if slide.hops {
            self.player.velocity.z = Scalar::ZERO;
        }
        let velocity =
            if self.keeps_speed_at_walls() && !(halts && planes == SlidePlanes::Accumulated) {
                &opening.end_velocity
            } else if halts {
                &Vec3::ZERO
            } else if opening.falling {
                &slide.base
            } else {
                return;
            };
        self.player.velocity = *velocity;
    }

    #[inline]
    pub(super) fn rest_of_move(&self, slide: &Slide) -> Vec3 {
        nudged(
            self.player.velocity.over(part_of(self.rules.dt, slide.left())),
            [&slide.latest, &slide.previous],
        )
    }

    /// Follows one sweep, and turns the velocity if it hit something.
    #[inline(never)]
    fn meet(&mut self, slide: &mut Slide, trace: &Trace) -> Next {
        let hit: &Hit = trace;
        if hit.trapped {
            return Next::Halt;
        }
        let planes = self.rules.slide.planes;
        if hit.fraction > Ratio::ZERO {
            slide.spent = slide.spent.wrapping_add(part_of(slide.left(), hit.fraction));
            self.path.time = slide.spent;
            self.move_to(trace.end);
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
        let mut hit = *hit;
        let ridden = self.ride_over_lip(slide, hit.normal);
        slide.hits += 1;
        if let Some(ridden) = ridden {
            if !self.player.velocity.dot(ridden).is_negative() {
                return Next::Sweep;
            }
            hit.normal = ridden;
        }
        self.note_bump(&hit);
        if hit.normal != slide.latest {
            slide.previous = slide.latest;
            slide.latest = hit.normal;
        }
        match planes {
            SlidePlanes::Accumulated => self.deflect_current(slide, &hit.normal),
            _ if self.meets_surfaces() => self.deflect_along_faces(slide, hit.normal),
            _ => self.deflect_base(slide, hit.normal),
        }
    }

    /// Steps round `face` if it is a lip, and returns the face that is being ridden.
    fn ride_over_lip(&mut self, slide: &Slide, face: Dir) -> Option<Dir> {
        let Player { position, velocity, on_ground, .. } = *self.player;
        // Even a glancing face matters if it makes a corner, or a landing.
        let is_plain = slide.hits == 0 && (on_ground || !self.is_standable(face));
        if !self.meets_surfaces() || (is_plain && is_glancing(velocity, face)) {
            return None;
        }
        let detour = detour(&self.space, self.hull, position, velocity, face, slide.hits)?;
        self.move_to(detour.position);
        Some(detour.ridden)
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

/// Whether a face takes too little speed to be worth a look for a lip.
fn is_glancing(velocity: Vec3, face: Dir) -> bool {
    const LEAST_LOSS: Scalar = units(2.0);
    // The loss is about the square of the approach over twice the speed.
    let approach = velocity.along(face);
    rescaled(approach, approach, velocity.speed()) / 2 < LEAST_LOSS
}
