//! Ducking, standing up and the automatic tuck.

use strafix::rules::DuckStyle;
use strafix::{BodyId, Buttons};

use super::level::Hull;
use super::vector::{Real, UP, Vector};
use super::{Tick, micros};

/// A transition's timer counts down from here.
const SECOND: u32 = 1_000_000;

impl Tick<'_> {
    pub(super) fn duck(&mut self) {
        match self.rules.duck.style {
            DuckStyle::None => {}
            DuckStyle::Instant => self.duck_instantly(),
            DuckStyle::TimedDown => self.duck_timed_down(),
            DuckStyle::Timed => self.duck_timed(),
            DuckStyle::Reversible => self.duck_reversibly(),
        }
    }

    fn duck_instantly(&mut self) {
        let no_room = self.player.ducked && !self.can_stand_at(self.player.position);
        self.player.ducked = self.holds(Buttons::DUCK) || no_room;
        self.rest_eyes();
    }

    fn duck_timed_down(&mut self) {
        if self.player.ducked {
            self.slow_keys();
        }
        if self.holds(Buttons::DUCK) {
            self.go_down();
        } else if self.player.ducked || self.player.duck_moving {
            let lift = |applies| if applies { self.rules.duck.air_lift.real() } else { 0.0 };
            let rise = lift(self.player.on_ground) - lift(self.player.ducked);
            if self.can_stand_at(self.player.position + UP * rise) {
                self.stand(rise);
            }
        }
    }

    fn duck_timed(&mut self) {
        self.recover_eyes();
        let (low, recovering) = (self.player.ducked, self.player.timers.eye_us != 0);
        let airborne = !self.player.on_ground;
        if low && !airborne {
            self.slow_keys();
        }
        if self.player.timers.tuck_us != 0 {
            if !low {
                self.crouch(true);
            } else if !self.holds(Buttons::DUCK) {
                self.untuck();
            }
        } else if self.holds(Buttons::DUCK) {
            if !recovering {
                self.go_down();
            }
        } else if low || self.player.duck_moving {
            if self.player.tuck_pending {
                self.untuck();
            }
            if !recovering {
                self.come_up(low, airborne);
            }
        } else if !recovering && (self.player.eye_z - self.eye_height(false)).abs() > 0.1 {
            self.rest_eyes();
        }
    }

    fn duck_reversibly(&mut self) {
        let (ducked, moving) = (self.player.ducked, self.player.duck_moving);
        if self.holds(Buttons::DUCK) || ducked || moving {
            self.slow_keys();
        }
        if self.holds(Buttons::DUCK) {
            if self.pressed(Buttons::DUCK) && ducked && moving {
                self.reverse_transition(self.rules.duck.up_ms, self.rules.duck.down_ms);
            }
            self.go_down();
        } else if ducked || moving {
            self.player.duck_moving |= self.released(Buttons::DUCK);
            self.come_up(ducked, !self.player.on_ground);
        }
    }

    fn go_down(&mut self) {
        if self.pressed(Buttons::DUCK) && !self.player.ducked {
            self.player.timers.duck_us = SECOND;
            self.player.duck_moving = true;
        }
        if !self.player.duck_moving {
            return;
        }
        let (duck, airborne) = (&self.rules.duck, !self.player.on_ground);
        let at_once = self.player.ducked && duck.style == DuckStyle::Timed;
        if self.is_over(duck.down_ms) || airborne || at_once {
            self.crouch(airborne);
        } else {
            self.blend_eyes(self.progress(duck.down_ms));
        }
    }

    /// `low` and `airborne` are as they were before any untuck.
    fn come_up(&mut self, low: bool, airborne: bool) {
        let duck = &self.rules.duck;
        if self.released(Buttons::DUCK) {
            if low {
                self.player.timers.duck_us = SECOND;
            } else if self.player.duck_moving {
                self.reverse_transition(duck.down_ms, duck.up_ms);
            }
        }
        let drop = if self.player.on_ground { 0.0 } else { duck.air_lift.real() };
        let room = self.sweep_box(self.hull_of(false), self.player.position, -UP * drop);
        if !room.is_clear() || room.started_inside {
            self.wait_for_room();
        } else if self.player.ducked || self.player.duck_moving {
            if self.is_over(duck.up_ms) || airborne {
                self.stand(-drop);
            } else {
                self.blend_eyes(1.0 - self.progress(duck.up_ms));
                self.player.duck_moving = true;
            }
        }
    }

    fn wait_for_room(&mut self) {
        if self.rules.duck.style == DuckStyle::Timed && self.player.timers.duck_us != SECOND {
            (self.player.ducked, self.player.duck_moving) = (true, false);
            self.rest_eyes();
        }
        self.player.timers.duck_us = SECOND;
    }

    /// Sets the timer so that the opposite transition starts from the same height.
    fn reverse_transition(&mut self, from_ms: u16, to_ms: u16) {
        let left = (1.0 - self.progress(from_ms)) * f64::from(micros(to_ms));
        self.player.timers.duck_us = libm::round(f64::from(SECOND) - left) as u32;
    }

    fn progress(&self, duration_ms: u16) -> f64 {
        (f64::from(SECOND) - f64::from(self.player.timers.duck_us)) / f64::from(micros(duration_ms))
    }

    fn is_over(&self, duration_ms: u16) -> bool {
        let progress = self.progress(duration_ms);
        if self.rules.duck.finish_again { progress > 1.0 } else { progress >= 1.0 }
    }

    fn crouch(&mut self, lifts_feet: bool) {
        if self.player.ducked && !self.rules.duck.finish_again {
            return;
        }
        if lifts_feet && !self.player.ducked {
            self.player.position.z += self.rules.duck.air_lift.real();
        }
        (self.player.ducked, self.player.duck_moving) = (true, false);
        self.rest_eyes();
        if self.player.on_ground || self.rules.duck.style != DuckStyle::TimedDown {
            self.classify();
        }
    }

    fn stand(&mut self, rise: f64) {
        self.straighten(rise);
        self.rest_eyes();
        self.classify();
    }

    fn straighten(&mut self, rise: f64) {
        let player = &mut self.player;
        (player.ducked, player.duck_moving, player.tuck_pending) = (false, false, false);
        player.timers.duck_us = 0;
        player.position.z += rise;
    }

    /// Stretches the legs to a floor that has come within their reach.
    fn untuck(&mut self) {
        let legs = self.rules.duck.air_lift.real();
        let (floor, end) = self.trace(self.player.position, -UP * legs);
        let (share, drop) = (floor.fraction, self.player.position.z - end.z);
        if floor.is_clear() || !self.can_stand_at(end) {
            return;
        }
        self.route.met_ground |= self.is_standable(floor.normal);
        self.straighten(-drop);
        self.player.timers.tuck_us = 0;
        self.player.eye_z = self.eye_height(false) - (legs - drop);
        self.classify();
        let recovered = share * f64::from(micros(self.rules.duck.up_ms));
        self.player.timers.eye_us = SECOND - libm::round(recovered) as u32;
    }

    fn can_stand_at(&self, position: Vector) -> bool {
        !self.level.blocks(self.hull_of(false).at(position), BodyId::STATIC)
    }

    fn slow_keys(&mut self) {
        self.keys = self.keys * self.rules.duck.speed_share.real();
    }

    pub(super) fn eye_height(&self, ducked: bool) -> f64 {
        let hull = &self.rules.hull;
        if ducked { hull.ducked_eye_height } else { hull.eye_height }.real()
    }

    fn rest_eyes(&mut self) {
        self.player.eye_z = self.eye_height(self.player.ducked);
    }

    /// Eases the eyes from standing, at 0, to ducked, at 1. A reversal can overshoot a little.
    fn blend_eyes(&mut self, x: f64) {
        let (standing, ducked) = (self.eye_height(false), self.eye_height(true));
        let x = x.clamp(-0.25, 1.25);
        self.player.eye_z = standing + (ducked - standing) * (3.0 * x * x - 2.0 * x * x * x);
    }

    fn recover_eyes(&mut self) {
        if self.player.timers.eye_us == 0 {
            return;
        }
        let elapsed = SECOND.saturating_sub(self.player.timers.eye_us);
        let progress = f64::from(elapsed) / f64::from(micros(self.rules.duck.up_ms));
        if progress > 1.0 {
            self.player.timers.eye_us = 0;
        }
        self.blend_eyes(1.0 - progress.min(1.0));
    }

    /// Lowers the eyes under a ceiling.
    pub(super) fn keep_eyes_clear(&mut self) {
        let clearance = self.rules.duck.eye_clearance.real();
        if clearance == 0.0 {
            return;
        }
        let (ducked, moving) = (self.player.ducked, self.player.duck_moving);
        let height = self.eye_height(ducked && !moving);
        let body = Hull { max: self.hull().max.with_z(height), ..self.hull() };
        let room = self.sweep_box(body, self.player.position, UP * clearance).fraction;
        let lowered = height - clearance * (1.0 - room);
        if room < 1.0 {
            self.player.eye_z =
                if ducked || moving { lowered.min(self.player.eye_z) } else { lowered };
        } else if self.rules.duck.style == DuckStyle::Reversible && !moving {
            self.player.eye_z = height;
        }
    }
}
