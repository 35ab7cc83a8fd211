//! Rides over curved tracks. No tick may lose more speed than the true surface explains.

use std::collections::BTreeMap;

use fastrand::Rng;
use strafix::rules::Contact;
use strafix::technique::travel_heading;
use strafix::{
    Bounds, Brush, Buttons, Collision, Event, Hit, Input, Player, Preset, Rules, Ruleset, Surface,
    Sweep, TickMs, Vec3, World, units,
};
use strafix_cli::rules::describe;

use super::invariants::touches_any;
use crate::exact::Polytope;
use crate::generate::track::{Curve, Make, Track, between, turned};
use crate::reference::{Real, UP, Vector};

pub const RIDES_PER_TRACK: u64 = 50;
const MOST_TICKS: u32 = 80;
/// In units a second. The engine does not look for a lip at a face that takes less than 2.
const ALLOWANCE: f64 = 3.0;
/// A facet counts as met if it is this near to the hull's path.
const NEAR: f64 = 5.0;

/// What some rides found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub rides: u64,
    /// Ticks spent at the surface.
    pub ticks: u64,
    pub caught: u64,
}

#[derive(Debug, Default)]
pub struct Rides {
    pub counts: BTreeMap<(Curve, Make), Count>,
    /// The tick that caught each ride.
    pub faults: Vec<String>,
}

impl Rides {
    /// Rides the track that `seed` stands for, under the presets that have surface contact. They
    /// are given `contact` instead, so that the check can be seen to fail.
    pub fn take(&mut self, seed: u64, contact: Contact) {
        let curve = Curve::ALL[seed as usize % Curve::ALL.len()];
        let make = Make::ALL[seed as usize % Make::ALL.len()];
        let rng = &mut Rng::with_seed(seed);
        let track = Track::new(curve, make, rng);
        let truth = Truth::of(&track, curve);
        let count = self.counts.entry((curve, make)).or_default();
        for _ in 0..RIDES_PER_TRACK {
            let rules = rules(rng, contact);
            // A start that is in the surface or at its edge is drawn again.
            let mut starts = (0..1000).filter_map(|_| truth.start(&track, &rules, rng));
            let player = starts.next().expect("the track has room to start");
            count.rides += 1;
            if let Err(fault) = truth.ride(player, &rules, rng.u8(..4), &mut count.ticks) {
                count.caught += 1;
                let rules = describe(&rules);
                self.faults.push(format!("track {seed}, {curve:?} of {make:?}, {rules}: {fault}"));
            }
        }
    }

    pub fn total(&self) -> Count {
        self.counts.values().fold(Count::default(), |sum, count| Count {
            rides: sum.rides + count.rides,
            ticks: sum.ticks + count.ticks,
            caught: sum.caught + count.caught,
        })
    }
}

fn rules(rng: &mut Rng, contact: Contact) -> Rules {
    let presets = Preset::ALL.iter().map(|preset| *preset.ruleset);
    let presets: Vec<Ruleset> = presets.filter(|it| it.hull.contact == Contact::Surface).collect();
    let mut rules = presets[rng.usize(..presets.len())];
    rules.tick_ms = TickMs::from_num(between(rng, 4.0, 20.0));
    // The limit on each axis takes speed from a turn, which is no fault of the surface.
    (rules.max_velocity, rules.hull.contact) = (units(0.0), contact);
    rules.validate().expect("valid rules")
}

/// A level of at most one box.
struct Slab(Option<Bounds>);

impl Collision for Slab {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        sweep.through(self.0.map(|bounds| Brush::cuboid(bounds, Surface::SOLID)))
    }
}

fn polytope(corners: &[Vector]) -> Polytope {
    Polytope::new(&corners.iter().map(|at| Vec3::from_f64(at.to_array())).collect::<Vec<_>>())
}

fn angle(a: Vector, b: Vector) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b))
}

struct Truth<'a> {
    world: World<'a>,
    curve: Curve,
    facets: Vec<(Polytope, Vector)>,
    rim: Vec<Polytope>,
}

impl<'a> Truth<'a> {
    fn of(track: &'a Track, curve: Curve) -> Self {
        Self {
            world: World::from_bytes(&track.baked).expect("the baker's own bytes are a world"),
            curve,
            facets: track.facets.iter().map(|it| (polytope(&it.corners), it.normal)).collect(),
            rim: track.rim().iter().map(|edge| polytope(edge)).collect(),
        }
    }

    /// A player on the surface, moving along it at 300 to 3,500 units a second.
    fn start(&self, track: &Track, rules: &Rules, rng: &mut Rng) -> Option<Player> {
        let grid = &track.grid;
        let (row, column) = (rng.usize(..grid.len() / 2), rng.usize(..grid[0].len() - 1));
        let corner = grid[row][column];
        let (along, across) = (grid[row + 1][column] - corner, grid[row][column + 1] - corner);
        let normal = along.cross(across).unit();
        let above = corner + along * rng.f64() + across * rng.f64() + normal * 128.0;
        let mut player = Player::at(Vec3::from_f64(above.to_array()));
        let on_foot = self.curve.has_floor() && rng.bool();
        for way in [UP * if on_foot { -1024.0 } else { 0.0 }, normal * -256.0] {
            let sweep = Sweep::new(player.bounds(rules), Vec3::from_f64(way.to_array()));
            let sweep = Sweep { skin: rules.hull.skin, ..sweep };
            player.position += sweep.travelled(&self.world.sweep(&sweep));
        }
        let swerve = match self.curve {
            Curve::Terrain => 3.2,
            Curve::Pipe => 0.8,
            _ if on_foot => 0.0,
            _ => 0.3,
        };
        let heading = turned(along.unit(), normal, between(rng, -swerve, swerve));
        let speed = 300.0 * libm::pow(3500.0 / 300.0, rng.f64());
        (player.velocity, player.on_ground) =
            (Vec3::from_f64((heading * speed).to_array()), on_foot);
        let is_free = !self.is_inside(&player, rules);
        let is_on_it = !self.normals_near(&player, Vec3::ZERO, rules).is_empty();
        (is_free && is_on_it && !self.is_at_rim(&player, rules)).then_some(player)
    }

    fn ride(
        &self,
        mut player: Player,
        rules: &Rules,
        keys: u8,
        ticks: &mut u64,
    ) -> Result<(), String> {
        for _ in 0..MOST_TICKS {
            if self.is_at_rim(&player, rules) {
                break;
            }
            let (before, input) = (player, self.input(&player, rules, keys));
            player.step(input, rules, &self.world);
            let free = self.unhindered(before, input, rules);
            let mut normals = self.normals_near(&before, player.position - before.position, rules);
            normals.extend(self.normals_near(&before, free.position - before.position, rules));
            *ticks += u64::from(!normals.is_empty());
            let tick = Ridden { rules, before, after: player, free, curve: self.curve };
            let fault = if self.is_inside(&player, rules) {
                Some("inside a solid".into())
            } else {
                tick.fault(normals)
            };
            if let Some(fault) = fault {
                return Err(format!("{fault}\n{input:?}\nfrom {before:?}\nto {player:?}"));
            }
        }
        Ok(())
    }

    /// No key, a strafe into the surface, forward as well, or that with hops.
    fn input(&self, player: &Player, rules: &Rules, keys: u8) -> Input {
        let ahead = Input::IDLE.yaw(travel_heading(player).unwrap_or_default());
        let normal = self.normals_near(player, Vec3::ZERO, rules).first().copied().unwrap_or(UP);
        let is_on_left = Vector::from(player.velocity).cross(normal).z <= 0.0;
        let into = if is_on_left { ahead.left() } else { ahead.right() };
        [ahead, into, into.forward(), into.jump()][usize::from(keys)]
    }

    /// The same tick with nothing in the way but a level floor, for feet that are on the ground or
    /// that a change of stance puts down on it.
    fn unhindered(&self, player: Player, input: Input, rules: &Rules) -> Player {
        let depth = rules.duck.air_lift + rules.footing.probe_depth;
        let down = Sweep::new(player.bounds(rules), Vec3::vertical(-depth));
        let hit = self.world.sweep(&down);
        let gap = if player.on_ground { rules.hull.skin } else { units(0.0) };
        let top = (player.position + down.travelled(&hit)).raised(-gap);
        let floor = Bounds::new(top - Vec3::whole(999, 999, 64), top + Vec3::whole(999, 999, 0));
        let stepped = |level: Slab| {
            let mut player = player;
            let events = player.step(input, rules, &level);
            (player, events)
        };
        let (on_floor, events) = stepped(Slab(Some(floor)));
        let lands_first = matches!(events[..], [Event::Landed { .. }, ..])
            && on_floor.ducked != player.ducked
            && hit.normal.z() >= rules.footing.min_normal_z;
        if player.on_ground || lands_first { on_floor } else { stepped(Slab(None)).0 }
    }

    fn is_inside(&self, player: &Player, rules: &Rules) -> bool {
        let hull = player.bounds(rules);
        touches_any(&hull, self.world.brushes_near(&hull, 0))
    }

    fn is_at_rim(&self, player: &Player, rules: &Rules) -> bool {
        let margin = 16.0 + (Vector::from(player.velocity).length() + 400.0) * seconds(rules);
        let around = player.bounds(rules).grown(Vec3::splat(units(margin)));
        // A wall's foot is under the floor.
        let is_buried = |edge: &Polytope| self.curve.has_floor() && edge.top() < player.position.z;
        self.rim.iter().any(|edge| edge.touches(&around) && !is_buried(edge))
    }

    fn normals_near(&self, player: &Player, way: Vec3, rules: &Rules) -> Vec<Vector> {
        // A jump can tuck the legs, and they come down again.
        let legs = if player.ducked { rules.duck.air_lift } else { units(0.0) };
        let mut hull = rules.hull(false).moved(player.position).grown(Vec3::splat(units(NEAR)));
        hull.min.z -= legs;
        let region = hull.union(&hull.moved(way));
        let is_near = |facet: &Polytope| facet.touches(&region) && facet.touches_along(&hull, way);
        self.facets.iter().filter(|(facet, _)| is_near(facet)).map(|&(_, normal)| normal).collect()
    }
}

fn seconds(rules: &Rules) -> f64 {
    rules.tick_ms.real() / 1000.0
}

/// One tick, beside what it would have been with nothing in the way.
struct Ridden<'a> {
    rules: &'a Rules,
    curve: Curve,
    before: Player,
    after: Player,
    free: Player,
}

impl Ridden<'_> {
    fn fault(&self, normals: Vec<Vector>) -> Option<String> {
        let (speed, least) = (self.measured(&self.after).length(), self.least_speed(normals));
        let travel = Vector::from(self.after.position - self.before.position).length();
        let stance = |player: &Player| (player.ducked, player.duck_moving);
        if stance(&self.after) != stance(&self.free) {
            // The surface left no room to stand, or gave the feet a floor. That changes the keys.
            None
        } else if speed < least - ALLOWANCE {
            Some(format!("slowed to {speed:.1}, where the surface explains {least:.1}"))
        } else {
            (travel < least * seconds(self.rules) / 4.0 - 0.25)
                .then(|| format!("held at {speed:.1}"))
        }
    }

    /// The velocity of the move. A floor takes the fall, so beside one only the level speed counts.
    fn measured(&self, player: &Player) -> Vector {
        let velocity = Vector::from(player.velocity);
        // The move is made half a tick of gravity before the tick's end.
        let half_fall = self.rules.gravity.real() * seconds(self.rules) / 2.0;
        if self.curve.has_floor() || player.on_ground {
            velocity.flat()
        } else {
            velocity + UP * half_fall
        }
    }

    /// The velocity is turned into the steepest of the facets, and then across all of them.
    fn least_speed(&self, mut normals: Vec<Vector>) -> f64 {
        let min_z = self.rules.footing.min_normal_z.real();
        let lowest_z = normals.iter().map(|normal| normal.z).fold(1.0, f64::min).max(min_z);
        // Some rules trade the rise for level speed, as a landing does.
        let hops = self.rules.slide.hop_keeps_uphill_speed
            && self.after.buttons.contains(Buttons::JUMP)
            && normals.iter().any(|normal| normal.z >= min_z);
        let is_grounded = self.before.on_ground
            || self.after.on_ground
            || self.after.ducked != self.before.ducked
            || hops;
        if is_grounded && !self.curve.has_floor() {
            // Feet go no farther up a face that is too steep.
            let steep = normals.iter().filter(|normal| normal.z < min_z);
            normals.extend(steep.map(|normal| normal.flat().unit()).collect::<Vec<_>>());
        }
        let pairs = normals.iter().flat_map(|&a| normals.iter().map(move |&b| angle(a, b)));
        let spread = pairs.fold(0.0, f64::max);
        let velocity = self.measured(&self.free);
        let approach = |normal: &Vector| angle(velocity, *normal) - std::f64::consts::FRAC_PI_2;
        let turn = normals.iter().map(approach).fold(0.0, f64::max) + spread;
        let kept = velocity.length() * turn.cos().max(0.0);
        if is_grounded && !self.curve.has_floor() {
            // A player on the ground has no vertical speed.
            kept.min(velocity.flat().length()) * lowest_z
        } else {
            kept
        }
    }
}
