//! Finding a ladder, and climbing it.

use crate::collision::{Brush, Kind, Meeting, Surface, Sweep};
use crate::math::{Bounds, Dir, Fixed32, Ratio, Scalar, Vec3, polar, ratio};
use crate::movement::context::{Tick, micros};
use crate::movement::input::Buttons;
use crate::rules::LadderStyle;

/// A player heads mostly into a ladder when the cosine to its normal is below this.
const MOSTLY_INTO: Ratio = ratio(-0.707);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LadderContact {
    None,
    Climbing,
    /// The player jumped off a ladder, and cannot jump off the ground as well.
    PushedOff,
}

impl Tick<'_> {
    /// For the touch style, the zone of the first ladder that the hull touches.
    #[inline]
    pub(crate) fn ladder_zone(&self) -> Option<Bounds> {
        let possible = self.space.kinds().has(Kind::Ladder);
        if possible && self.rules.ladder.style == LadderStyle::Touch {
            self.touched_zone()
        } else {
            None
        }
    }

    #[inline(never)]
    fn touched_zone(&self) -> Option<Bounds> {
        let reach = Vec3::splat(self.rules.ladder.reach).horizontal();
        let mut first: Option<(u32, Bounds)> = None;
        self.space.volumes(&self.bounds().grown(reach), &mut |brush| {
            if brush.surface.kind == Kind::Ladder
                && first.is_none_or(|(order, _)| brush.order < order)
            {
                first = Some((brush.order, brush.bounds));
            }
        });
        first.map(|(_, bounds)| bounds.grown(reach))
    }

    /// Takes hold of a ladder or lets go, and sets the velocity of a climb.
    #[inline]
    pub(crate) fn check_ladder(&mut self, zone: Option<&Bounds>) -> LadderContact {
        let timer = &mut self.player.timers.ladder_catch_us;
        *timer = timer.saturating_sub(self.rules.tick_us);
        if zone.is_none() && !self.probes_for_ladders() {
            return self.use_ladder(Dir::ZERO);
        }
        self.look_for_ladder(zone)
    }

    #[inline(never)]
    fn look_for_ladder(&mut self, zone: Option<&Bounds>) -> LadderContact {
        let normal = match zone {
            Some(zone) => self.face_towards_player(zone),
            None => self.probe_for_ladder(false),
        };
        self.use_ladder(normal)
    }

    /// The extra check after a move, for a player who has just walked off an edge.
    pub(crate) fn catch_ladder(&mut self, was_walking: bool) {
        if self.rules.ladder.catch_ms == 0 {
            return;
        }
        if was_walking {
            self.classify();
            if self.player.on_ground {
                return;
            }
            self.player.timers.ladder_catch_us = micros(self.rules.ladder.catch_ms);
        }
        let timer = &mut self.player.timers.ladder_catch_us;
        if *timer != 0 {
            *timer = timer.saturating_sub(self.rules.tick_us);
            let behind = *timer != 0;
            let normal =
                if self.probes_for_ladders() { self.probe_for_ladder(behind) } else { Dir::ZERO };
            self.use_ladder(normal);
        }
    }

    #[inline]
    fn probes_for_ladders(&self) -> bool {
        self.space.kinds().has(Kind::Ladder) && self.rules.ladder.style == LadderStyle::Probe
    }

    /// The face of `zone` by which a line between the two centres enters it.
    fn face_towards_player(&self, zone: &Bounds) -> Dir {
        let centre = self.bounds().centre();
        let zone_brush = Brush::cuboid(*zone, Surface::LADDER);
        match zone_brush.meet(&Sweep {
            from: Bounds::point(centre),
            delta: zone.centre() - centre,
            ..Sweep::default()
        }) {
            Meeting::Entered(_, normal) => normal,
            _ => Dir::ZERO,
        }
    }

    /// The normal of the ladder found, or zero.
    fn probe_for_ladder(&mut self, behind: bool) -> Dir {
        let (rules, player) = (&self.rules.ladder, &*self.player);
        let probe = if player.on_ladder {
            player.ladder_normal.times(rules.hold_reach.negated())
        } else if self.keys.speed == Scalar::ZERO {
            return Dir::ZERO;
        } else if behind {
            (-player.velocity).with_z(player.velocity.z).direction().times(rules.hold_reach)
        } else {
            self.keys_in_view(rules.reach)
        };
        let trace = self.space.trace(self.hull, player.position, probe);
        if trace.surface.kind != Kind::Ladder || (!rules.grab_top && trace.normal == Dir::UP) {
            return Dir::ZERO;
        }
        if behind {
            self.move_to(trace.end);
            self.player.velocity = Vec3::ZERO;
            self.player.timers.ladder_catch_us = micros(rules.catch_ms);
        }
        trace.normal
    }

    #[inline]
    fn use_ladder(&mut self, normal: Dir) -> LadderContact {
        (self.player.on_ladder, self.player.ladder_normal) = (false, Dir::ZERO);
        if normal.is_zero() { LadderContact::None } else { self.climb_or_push_off(normal) }
    }

    #[inline(never)]
    fn climb_or_push_off(&mut self, normal: Dir) -> LadderContact {
        let rules = &self.rules.ladder;
        if self.holds(Buttons::JUMP) {
            self.player.velocity = normal.times(rules.jump_speed);
            let by_touch = rules.style == LadderStyle::Touch;
            return if by_touch { LadderContact::PushedOff } else { LadderContact::None };
        }
        (self.player.on_ladder, self.player.ladder_normal) = (true, normal);
        self.player.velocity = self.climbing_velocity(normal);
        LadderContact::Climbing
    }

    /// Pushing into the ladder becomes climbing it.
    fn climbing_velocity(&self, normal: Dir) -> Vec3 {
        let rules = &self.rules.ladder;
        let by_touch = rules.style == LadderStyle::Touch;
        let slowed = if by_touch { self.player.ducked } else { self.holds(Buttons::DUCK) };
        let speed = if slowed { rules.speed.times(rules.ducked_share) } else { rules.speed };
        let key = |axis: i8| speed.wrapping_mul_int(axis.signum().into());
        let wish = self.in_view(key(self.input.forward), key(self.input.side));

        let (outward, across) = (wish.along(normal), Dir::UP.cross(normal).normalised());
        let mut velocity = wish.advanced(normal, outward.negated());
        let sideways = velocity.along(across);
        if polar(outward, sideways).1 < MOSTLY_INTO {
            velocity =
                velocity.advanced(across, sideways.times(rules.sideways_share).minus(sideways));
        }
        velocity = velocity.advanced(normal.cross(across), outward.negated());
        if outward.is_positive() && self.is_at_ladder_foot(by_touch) {
            velocity = velocity.advanced(normal, rules.speed);
        }
        velocity
    }

    fn is_at_ladder_foot(&self, by_touch: bool) -> bool {
        let below = self.player.position.raised(Scalar::NEG_ONE);
        let solid = self.space.is_solid_at(below);
        let mixed =
            || self.space.is_in(Kind::Ladder, below) || self.space.is_in(Kind::Water, below);
        if by_touch { solid } else { self.player.on_ground || (solid && !mixed()) }
    }
}
