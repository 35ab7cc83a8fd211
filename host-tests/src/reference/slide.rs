//! Sliding along whatever is in the way.

use strafix::rules::SlidePlanes;

use super::Tick;
use super::level::Trace;
use super::recovery::Recovery;
use super::vector::{Vector, ZERO};

const MOST_PLANES: usize = 5;

/// The state of a slide that forgets its planes whenever it gets somewhere.
pub struct Slide {
    pub planes: Vec<Vector>,
    /// The velocity that the planes clip.
    pub base: Vector,
    pub recovery: Recovery,
}

impl Tick<'_> {
    /// Moves for one tick, and returns whether anything was in the way.
    pub(super) fn slide(&mut self, with_gravity: bool) -> bool {
        let before = self.player.velocity;
        (self.route.recent, self.route.hits) = ([self.contact, ZERO], 0);
        let blocked = match self.rules.slide.planes {
            SlidePlanes::Accumulated => self.slide_accumulating(with_gravity),
            SlidePlanes::SinceProgress | SlidePlanes::FromStart => self.slide_forgetting(),
        };
        self.player.velocity = self.nudge.changed(before, self.player.velocity);
        self.route.time = 1.0;
        blocked
    }

    /// After a hard landing, and in some water jumps, walls turn the player but take no speed.
    fn keeps_speed_at_walls(&self) -> bool {
        let timers = &self.player.timers;
        timers.landing_us != 0 || (timers.water_jump_us != 0 && !self.is_pushing_over_ledge())
    }

    /// Goes to the end of a sweep, and uses up its share of the time that is left. Returns the face
    /// to turn along: zero if there is none, or if it was a lip that has been stepped round.
    fn follow(&mut self, trace: &Trace, end: Vector) -> Vector {
        if trace.fraction > 0.0 {
            self.route.time += (1.0 - self.route.time) * trace.fraction;
            self.move_to(end);
        }
        if trace.is_clear() {
            return ZERO;
        }
        self.route.first_normal.get_or_insert(trace.normal);
        let ridden = (!trace.trapped).then(|| self.ride_over_lip(trace.normal)).flatten();
        let normal = match ridden {
            Some(ridden) if self.player.velocity.dot(ridden) >= 0.0 => return ZERO,
            Some(ridden) => ridden,
            None => trace.normal,
        };
        self.note_hit(&Trace { normal, ..*trace });
        if normal != self.route.recent[0] {
            self.route.recent = [normal, self.route.recent[0]];
        }
        normal
    }

    pub(super) fn rest_of_move(&self) -> Vector {
        let seconds = self.dt * (1.0 - self.route.time);
        self.nudge.along(self.player.velocity * seconds, self.route.recent)
    }

    fn slide_forgetting(&mut self) -> bool {
        let since_progress = self.rules.slide.planes == SlidePlanes::SinceProgress;
        let entry = self.player.velocity;
        let mut slide = Slide { planes: Vec::new(), base: entry, recovery: Recovery::default() };
        slide.recovery.aim_from(self.player.position);
        let (mut progressed, mut blocked, mut hops) = (false, false, false);
        for pass in 0..self.rules.slide.passes {
            if pass > 0 && self.player.velocity == ZERO {
                break;
            }
            let Some((trace, end)) = self.sweep_pass(&mut slide, pass) else { continue };
            let normal = self.follow(&trace, end);
            if self.meets_surfaces() {
                slide.recovery.aim_from(self.player.position);
            }
            if trace.fraction > 0.0 {
                progressed = true;
                slide.recovery.aim_from(self.player.position);
                slide.planes.clear();
                if since_progress {
                    slide.base = self.player.velocity;
                }
            }
            blocked |= !trace.is_clear();
            if trace.trapped {
                self.player.velocity = ZERO;
            }
            if trace.is_clear() || trace.trapped {
                break;
            } else if !self.meets_surfaces() {
                if !self.turn_along_planes(&mut slide, trace.normal, entry) {
                    break;
                }
            } else if normal != ZERO {
                hops = self.turn_along_faces(&mut slide.planes, normal, [slide.base, entry]);
            }
        }
        if hops {
            self.player.velocity.z = 0.0;
        }
        if self.keeps_speed_at_walls() {
            self.player.velocity = entry;
        } else if since_progress && !progressed && !self.meets_surfaces() {
            self.player.velocity = ZERO;
        }
        blocked
    }

    /// Turns the velocity after a hit, and returns whether the slide goes on.
    fn turn_along_planes(&mut self, slide: &mut Slide, normal: Vector, entry: Vector) -> bool {
        if slide.planes.len() == MOST_PLANES {
            self.player.velocity = ZERO;
            return false;
        }
        slide.planes.push(normal);
        let airborne = !self.player.on_ground && !self.player.on_ladder;
        let since_progress = self.rules.slide.planes == SlidePlanes::SinceProgress;
        if since_progress && airborne && slide.planes.len() == 1 {
            slide.base = self.clip(slide.base, normal);
            self.player.velocity = slide.base;
            return true;
        }

        let planes = &slide.planes;
        let clears_the_others = |&(index, velocity): &(usize, Vector)| {
            let clears = |plane: Vector| self.nudge.number(velocity.dot(plane)) >= -1e-9;
            (0..planes.len()).all(|other| other == index || clears(planes[other]))
        };
        let clipped = planes.iter().map(|&plane| self.clip(slide.base, plane));
        self.player.velocity = match (clipped.enumerate().find(clears_the_others), &planes[..]) {
            (Some((_, velocity)), _) => velocity,
            (None, &[first, second]) if self.rules.slide.ramp_recovery && first == second => {
                let away = (slide.base + first * 20.0).with_z(self.clip(slide.base, second).z);
                self.player.velocity = away;
                return false;
            }
            (None, &[first, second]) => {
                let crease = self.crease(first, second);
                self.nudge.vector(crease * crease.dot(self.clip(slide.base, second)))
            }
            (None, _) => ZERO,
        };
        if self.player.velocity.dot(entry) <= 0.0 {
            self.player.velocity = ZERO;
        }
        self.player.velocity != ZERO
    }

    fn slide_accumulating(&mut self, with_gravity: bool) -> bool {
        let mut last = self.player.velocity;
        if with_gravity {
            last.z -= self.fall();
            self.player.velocity.z -= self.fall() / 2.0;
            if self.contact != ZERO {
                self.player.velocity = self.clip(self.player.velocity, self.contact);
            }
        }
        let unhindered = last;
        let mut planes: Vec<_> =
            (self.contact != ZERO).then_some(self.contact).into_iter().collect();
        planes.push(self.player.velocity.unit());
        let mut blocked = false;
        for _ in 0..self.rules.slide.passes {
            let delta = self.rest_of_move();
            let (trace, end) = self.trace(self.player.position, delta);
            let normal = self.follow(&trace, end);
            if trace.is_clear() {
                break;
            }
            blocked = true;
            if normal == ZERO && !trace.trapped {
                continue;
            }
            if trace.trapped || planes.len() == MOST_PLANES {
                self.player.velocity = ZERO;
                return true;
            }
            if planes.iter().any(|plane| plane.dot(normal) > 0.99) {
                self.player.velocity += normal;
                continue;
            }
            planes.push(normal);
            let Some(turned) = self.clip_to_all(&planes, [self.player.velocity, last]) else {
                self.player.velocity = ZERO;
                return true;
            };
            [self.player.velocity, last] = turned;
        }
        if with_gravity {
            self.player.velocity = last;
        }
        if self.keeps_speed_at_walls() {
            self.player.velocity = unhindered;
        }
        blocked
    }

    /// Turns the move's velocity and the end velocity alike. `None` means a dead end.
    fn clip_to_all(&mut self, planes: &[Vector], given: [Vector; 2]) -> Option<[Vector; 2]> {
        let enters = |velocity: Vector, index: usize| velocity.dot(planes[index]) < 0.1;
        let Some(first) = (0..planes.len()).find(|&index| enters(given[0], index)) else {
            return Some(given);
        };
        let mut turned = given.map(|velocity| self.clip(velocity, planes[first]));
        for second in (0..planes.len()).filter(|&second| second != first) {
            if !enters(turned[0], second) {
                continue;
            }
            turned = turned.map(|velocity| self.clip(velocity, planes[second]));
            if turned[0].dot(planes[first]) >= 0.0 {
                continue;
            }
            let crease = self.crease(planes[first], planes[second]);
            turned = given.map(|velocity| self.nudge.vector(crease * crease.dot(velocity)));
            let mut others = (0..planes.len()).filter(|&third| third != first && third != second);
            if others.any(|third| enters(turned[0], third)) {
                return None;
            }
        }
        Some(turned)
    }
}
