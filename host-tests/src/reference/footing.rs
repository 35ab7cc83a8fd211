//! Finding and leaving the ground.

use strafix::rules::{LadderStyle, Landing, LiftOff, Quarters, Settle, Stick};
use strafix::{BodyId, Event, units};

use super::level::{Hull, Trace};
use super::vector::{Real, UP, Vector, ZERO};
use super::{Mechanic, Tick, micros};

impl Tick<'_> {
    pub(super) fn is_standable(&self, normal: Vector) -> bool {
        normal.z >= self.rules.footing.min_normal_z.real()
    }

    /// Works out the water level and whether the player stands on something.
    pub(super) fn classify(&mut self) {
        if self.rules.footing.settle == Settle::Always {
            self.test_ground();
            self.measure_water();
        } else {
            self.measure_water();
            self.test_ground();
        }
    }

    fn test_ground(&mut self) {
        let (footing, velocity) = (&self.rules.footing, self.player.velocity);
        if !footing.keep_grip {
            self.player.grip = 1.0;
        }
        let lift_off_speed = footing.lift_off_speed.real();
        let thrown = velocity.z > lift_off_speed
            && match footing.lift_off {
                LiftOff::Upward => true,
                LiftOff::AboveRun => !(self.player.on_ground && self.is_runner(self.unhindered)),
                LiftOff::FromSurface => false,
            };
        let climbing = self.player.on_ladder && self.rules.ladder.style == LadderStyle::Probe;
        if thrown || (climbing && velocity.z > 0.0) {
            return self.lose_ground();
        }

        let sticks = self.rules.step.stick == Stick::DeepProbe && self.player.on_ground;
        let extra = if sticks { self.rules.step.height.real() } else { 0.0 };
        let down = -UP * (footing.probe_depth.real() + extra);
        let floor = self.sweep(self.player.position, down);
        let leaving = footing.lift_off == LiftOff::FromSurface
            && velocity.z > 0.0
            && velocity.dot(floor.normal) > lift_off_speed;
        if leaving {
            return self.find_nothing();
        }
        if self.is_standable(floor.normal) {
            return self.find_ground(&floor, down);
        }
        let other_floor = match footing.quarters {
            Quarters::LetDown => self.floor_down_faces(down),
            _ => self.floor_under_a_quarter(down),
        };
        match (footing.quarters, other_floor) {
            (Quarters::Land | Quarters::LetDown, Some(floor)) => self.find_ground(&floor, down),
            (Quarters::Hold, Some(_)) => {}
            _ => {
                self.find_nothing();
                self.contact = floor.normal;
            }
        }
    }

    fn floor_down_faces(&mut self, down: Vector) -> Option<Trace> {
        let rest = self.let_down(self.player.position, -down.z)?;
        if rest.is_wedged {
            if !self.is_runner(self.player.velocity) {
                return None;
            }
            self.note(Mechanic::Wedge);
            self.route.met_ground |= self.route.wall.is_some();
        }
        Some(rest.ground)
    }

    fn floor_under_a_quarter(&self, down: Vector) -> Option<Trace> {
        let Hull { min, max } = self.hull();
        let corners = [(min.x, min.y), (max.x, max.y), (min.x, max.y), (max.x, min.y)];
        let quarters = corners.into_iter().map(|(x, y)| Hull {
            min: [x.min(0.0), y.min(0.0), min.z].into(),
            max: [x.max(0.0), y.max(0.0), max.z].into(),
        });
        quarters
            .map(|quarter| self.sweep_box(quarter, self.player.position, down))
            .find(|floor| self.is_standable(floor.normal))
    }

    fn find_ground(&mut self, floor: &Trace, down: Vector) {
        let (footing, was_on_ground) = (&self.rules.footing, self.player.on_ground);
        if !was_on_ground && !self.land(floor.normal, down) {
            return;
        }
        self.contact = floor.normal;
        let player = &mut self.player;
        player.on_ground = true;
        player.grip = floor.surface.grip.real();
        (player.timers.water_jump_us, player.timers.coyote_us) = (0, 0);
        if footing.landing != Landing::KeepFall {
            player.velocity.z = 0.0;
        }
        self.stand_on(floor.surface.body);
        let settles = match footing.settle {
            Settle::Never => was_on_ground && self.rules.step.stick == Stick::DeepProbe,
            Settle::Always => true,
            Settle::UnlessSwimming => !self.is_swimming(),
        };
        if settles && floor.fraction > 0.0 {
            let (floor, end) = self.trace(self.player.position, down);
            self.step_down_to(end, floor.normal);
        }
    }

    /// Whether an airborne player lands on ground that the probe has found.
    fn land(&mut self, normal: Vector, down: Vector) -> bool {
        let (footing, velocity) = (&self.rules.footing, self.player.velocity);
        let spot = self.trace(self.player.position, down).1;
        let is_lip = self.meets_surfaces() && self.way_round(spot, -UP, normal, 0).is_some();
        if (footing.landing == Landing::OnContact || is_lip) && !self.route.met_ground {
            self.find_nothing();
            return false;
        }
        if footing.landing == Landing::Deflect {
            let deflected = self.clip(velocity - UP * (self.fall() / 2.0), normal);

            if deflected.z > footing.lift_off_speed.real() {
                return false;
            }
            if deflected.flat().length() > velocity.flat().length() {
                self.player.velocity = deflected;
            }
        }
        let fall_speed = (-self.start.velocity.z).max(0.0);
        if fall_speed > footing.hard_landing_speed.real() {
            self.player.timers.landing_us = micros(footing.hard_landing_ms);
        }
        self.events.push(Event::Landed { fall_speed: units(fall_speed) });
        true
    }

    fn find_nothing(&mut self) {
        let footing = &self.rules.footing;
        if footing.landing == Landing::OnContact && self.route.met_ground {
            self.player.timers.coyote_us = micros(self.rules.jump.coyote_ms);
        }
        self.lose_ground();
        if self.player.velocity.z > 0.0 {
            // A grip has 15 fraction bits, and is state, so the next tick must see the same one.
            self.player.grip = libm::floor(footing.rising_grip.real() * 32768.0) / 32768.0;
        }
    }

    /// Leaves the ground without meaning to, which starts coyote time.
    fn lose_ground(&mut self) {
        if self.player.on_ground {
            self.player.timers.coyote_us = micros(self.rules.jump.coyote_ms);
        }
        self.leave_ground();
    }

    pub(super) fn leave_ground(&mut self) {
        self.player.on_ground = false;
        self.contact = ZERO;
        self.stand_on(BodyId::STATIC);
    }
}
