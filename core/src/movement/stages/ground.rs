//! The ground test: whether there is something to stand on.

use crate::collision::{Hit, Nearest};
use crate::math::{Bounds, Fixed32, Grip, Scalar, Vec3};
use crate::movement::context::Tick;
use crate::movement::motion::let_down;
use crate::rules::{LadderStyle, LiftOff, Quarters, Settle};

impl Tick<'_> {
    /// What is checked before anything moves: that the player is in no solid, and their footing.
    #[inline]
    pub(crate) fn check_footing(&mut self) {
        let tests = self.rules.footing.test_first || self.player.on_ladder;
        if tests {
            // The look at the ground also shows whether the player is stuck.
            let mut below = Nearest::NONE;
            self.look_down(&mut below);
            if !below.hit.started_inside {
                return self.classify_by(&below.hit);
            }
        }
        self.get_free();
        if tests {
            self.classify();
        } else if self.player.velocity.z > self.rules.footing.launch_speed {
            self.leave_ground();
        }
    }

    /// Works out the water level, and whether the player is on the ground.
    #[inline(never)]
    pub(crate) fn classify(&mut self) {
        let mut below = Nearest::NONE;
        if !self.is_thrown() {
            self.look_down(&mut below);
        }
        self.classify_by(&below.hit);
    }

    #[inline]
    pub(super) fn probe_depth(&self) -> Scalar {
        self.rules.probe_depths[usize::from(self.player.on_ground)]
    }

    #[inline(always)]
    fn look_down(&self, below: &mut Nearest) {
        // The depth is never less. Knowing its sign lets the compiler drop the other direction.
        let down = Vec3::vertical(self.probe_depth().max(Scalar::DELTA).negated());
        self.space.search::<true>(below, self.hull, &self.player.position, &down);
    }

    #[inline]
    fn is_thrown(&self) -> bool {
        self.player.velocity.z > self.rules.thrown_speed && !self.runs_uphill()
    }

    fn runs_uphill(&self) -> bool {
        self.rules.footing.lift_off == LiftOff::AboveRun
            && self.player.on_ground
            && self.is_runner(self.path.launch_velocity)
    }

    /// The water level is measured where the player ends up, unless it decides where that is.
    #[inline(always)]
    fn classify_by(&mut self, below: &Hit) {
        let settles_first = self.rules.footing.settle == Settle::Always;
        if !settles_first {
            self.measure_water();
        }
        self.test_ground(below);
        if settles_first {
            self.measure_water();
        }
    }

    #[inline(always)]
    fn test_ground(&mut self, below: &Hit) {
        let (rules, player) = (self.rules, &mut *self.player);
        if !rules.footing.keep_grip {
            player.grip = Grip::ONE;
        }
        if player.velocity.z.is_positive() {
            let climbing = player.on_ladder && rules.ladder.style == LadderStyle::Probe;
            if climbing || self.is_thrown() {
                return self.lose_ground();
            }
            if !below.is_clear() && self.lifts_off(below) {
                return self.fall_free();
            }
        }
        if below.is_clear() {
            self.fall_free();
        } else if self.is_standable(below.normal) {
            self.find_ground(below);
        } else {
            self.find_steep_ground(below);
        }
    }

    fn lifts_off(&self, below: &Hit) -> bool {
        let rules = &self.rules.footing;
        rules.lift_off == LiftOff::FromSurface
            && self.player.velocity.along(below.normal) > rules.lift_off_speed
    }

    #[inline(never)]
    fn find_steep_ground(&mut self, hit: &Hit) {
        let quarters = self.rules.footing.quarters;
        let footing = match quarters {
            Quarters::Ignore => None,
            Quarters::Land | Quarters::Hold => self.probe_quarters(),
            Quarters::LetDown => self.probe_down_faces(),
        };
        match footing {
            Some(_) if quarters == Quarters::Hold => {}
            Some(footing) => self.find_ground(&footing),
            None => {
                self.fall_free();
                self.contact = hit.normal;
            }
        }
    }

    fn probe_down_faces(&mut self) -> Option<Hit> {
        let rest = let_down(&self.space, self.hull, self.player.position, self.probe_depth())
            .filter(|rest| !rest.is_wedged || self.is_runner(self.player.velocity))?;
        // The walls of a wedge are its ground.
        self.bumps.ground |= rest.is_wedged && !self.bumps.wall.is_zero();
        Some(rest.ground)
    }

    fn probe_quarters(&self) -> Option<Hit> {
        let (hull, depth) = (self.hull, self.probe_depth());
        [(false, false), (true, true), (false, true), (true, false)].into_iter().find_map(
            |(east, north)| {
                let mut quarter: Bounds = *hull;
                *if east { &mut quarter.min.x } else { &mut quarter.max.x } = Scalar::ZERO;
                *if north { &mut quarter.min.y } else { &mut quarter.max.y } = Scalar::ZERO;
                let hit = self.space.probe(&quarter, self.player.position, depth.negated());
                self.is_standable(hit.normal).then_some(hit)
            },
        )
    }
}
