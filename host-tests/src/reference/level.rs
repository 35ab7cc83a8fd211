//! Collision by brute force: every query looks at every brush.

use strafix::{
    Action, BodyId, Brush, Collision, Kind, Motion, Player, Rules, Spawn, Surface, World,
};

use super::vector::{UP, Vector, ZERO, vector};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub min: Vector,
    pub max: Vector,
}

impl Hull {
    pub const POINT: Self = Self { min: ZERO, max: ZERO };

    pub fn at(self, position: Vector) -> Self {
        Self { min: self.min + position, max: self.max + position }
    }

    pub fn grown(self, margin: Vector) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn centre(self) -> Vector {
        (self.min + self.max) / 2.0
    }

    pub fn touches(self, other: Self) -> bool {
        let apart = (self.min - other.max).zip(other.min - self.max, f64::max);
        apart.x <= 0.0 && apart.y <= 0.0 && apart.z <= 0.0
    }
}

#[derive(Clone, Copy, Debug)]
struct Plane {
    normal: Vector,
    offset: f64,
}

impl Plane {
    /// How far the box's nearest corner is in front.
    fn gap(&self, hull: Hull) -> f64 {
        let low = self.normal.zip(hull.min, |n, min| n * min);
        let high = self.normal.zip(hull.max, |n, max| n * max);
        let nearest = low.zip(high, f64::min);
        nearest.x + nearest.y + nearest.z - self.offset
    }
}

/// A convex brush.
#[derive(Clone, Debug)]
pub struct Solid {
    pub bounds: Hull,
    pub surface: Surface,
    /// In the order that settles a tie: slanted planes, then z, x and y.
    planes: Vec<Plane>,
}

impl From<Brush<'_>> for Solid {
    fn from(brush: Brush<'_>) -> Self {
        let bounds = Hull { min: brush.bounds.min.into(), max: brush.bounds.max.into() };
        let slanted = brush.planes().map(|plane| {
            let normal = Vector::from(plane.normal.to_f64());
            Plane { normal: normal.unit(), offset: plane.offset.to_num::<f64>() / normal.length() }
        });
        let axial =
            [UP, vector(1.0, 0.0, 0.0), vector(0.0, 1.0, 0.0)].into_iter().flat_map(|axis| {
                [
                    Plane { normal: axis, offset: axis.dot(bounds.max) },
                    Plane { normal: -axis, offset: -axis.dot(bounds.min) },
                ]
            });
        Self { bounds, surface: brush.surface, planes: slanted.chain(axial).collect() }
    }
}

/// A box on its way from one place to another.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub from: Hull,
    pub delta: Vector,
    /// The gap left at a hit.
    pub skin: f64,
    /// An approach that ends within this gap hits.
    pub reach: f64,
    /// The plane and the solid are those really touched first, not those whose skin is.
    pub by_surface: bool,
    /// Noise in the room left before the skin, which a grazing move magnifies.
    pub room_error: f64,
}

impl Path {
    /// With no skin.
    pub fn bare(from: Hull, delta: Vector) -> Self {
        Self { from, delta, skin: 0.0, reach: 0.0, by_surface: false, room_error: 0.0 }
    }
}

/// What a path finds at one brush.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    Missed,
    /// It starts inside, and gets out.
    Leaves,
    Trapped,
    /// The fraction is below 0 if it starts within the skin.
    Enters {
        fraction: f64,
        normal: Vector,
    },
}

/// An approach smaller than this is the rounding of a move along the plane.
const PARALLEL: f64 = 1e-10;
/// A box this near to the skin of a slanted plane counts as being at it.
const AT_SKIN: f64 = 2.0 / 16384.0;
/// A box this near to a solid has really touched it.
const HAIR: f64 = 1.0 / 16384.0;

impl Solid {
    pub fn touches(&self, hull: Hull) -> bool {
        self.bounds.touches(hull) && self.planes.iter().all(|plane| plane.gap(hull) <= 0.0)
    }

    /// No thicker than 1/32, along an axis or between its first two planes.
    fn is_sheet(&self) -> bool {
        let (size, front, back) =
            (self.bounds.max - self.bounds.min, self.planes[0], self.planes[1]);
        let between =
            if front.normal == -back.normal { front.offset + back.offset } else { f64::MAX };
        size.x.min(size.y).min(size.z).min(between) <= 1.0 / 32.0
    }

    pub fn meet(&self, path: &Path) -> Meeting {
        let mut entry: Option<(f64, Vector)> = None;
        let mut exit: Option<f64> = None;
        for plane in &self.planes {
            let (start, approach) = (plane.gap(path.from), -plane.normal.dot(path.delta));
            let end = start - approach;
            if start > 0.0 {
                if end > path.reach || approach <= PARALLEL {
                    return Meeting::Missed;
                }
                let room = start - path.skin;
                let at_skin = path.skin != 0.0 && room < AT_SKIN && plane.normal.largest() < 1.0;
                let fraction = if at_skin { room.min(0.0) } else { room } / approach;
                if entry.is_none_or(|(latest, _)| fraction > latest) {
                    entry = Some((fraction, plane.normal));
                }
            } else if end > 0.0 {
                exit = Some(exit.unwrap_or(1.0).min((start + path.skin) / approach));
            }
        }
        match (entry, exit) {
            (None, None) => Meeting::Trapped,
            (None, Some(_)) => Meeting::Leaves,
            (Some((fraction, normal)), _) => {
                if fraction.max(0.0) < exit.unwrap_or(1.0) {
                    Meeting::Enters { fraction, normal }
                } else {
                    Meeting::Missed
                }
            }
        }
    }
}

/// How a sweep ended.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub fraction: f64,
    pub normal: Vector,
    pub surface: Surface,
    pub started_inside: bool,
    pub trapped: bool,
}

impl Trace {
    const CLEAR: Self = Self {
        fraction: 1.0,
        normal: ZERO,
        surface: Surface::SOLID,
        started_inside: false,
        trapped: false,
    };
    const TRAPPED: Self =
        Self { fraction: 0.0, started_inside: true, trapped: true, ..Self::CLEAR };

    pub fn is_clear(&self) -> bool {
        self.fraction == 1.0
    }
}

/// A level at one moment.
#[derive(Clone)]
pub struct Level<'a> {
    solids: Vec<Solid>,
    /// Says what the triggers do and where the platforms go.
    world: &'a dyn Collision,
    time_us: u64,
}

impl<'a> Level<'a> {
    pub fn new(world: &'a World, time_us: u64) -> Self {
        Self { solids: world.brushes(time_us).map(Solid::from).collect(), world, time_us }
    }

    /// This level with a crowd in it, as one of them sees it: whoever they already overlap, and so
    /// they themselves, is not there.
    pub fn with_crowd(&self, players: &[Player], own: usize, rules: &Rules) -> Self {
        let own = players[own].bounds(rules);
        let mut level = self.clone();
        for (other, id) in players.iter().zip(0..) {
            if !other.noclip && !other.bounds(rules).overlaps(&own) {
                let surface = Surface { id, ..Surface::of(Kind::Player) };
                level.solids.push(Brush::cuboid(other.bounds(rules), surface).into());
            }
        }
        level
    }

    pub(super) fn action(&self, trigger: u16) -> Option<Action> {
        self.world.action(trigger)
    }

    pub(super) fn respawn_point(&self) -> Option<Spawn> {
        self.world.respawn_point()
    }

    /// How a body moved in the tick that ends now.
    pub(super) fn motion(&self, body: BodyId, tick_us: u32) -> Motion {
        if body == BodyId::STATIC {
            return Motion::default();
        }
        self.world.motion(body, self.time_us - u64::from(tick_us), self.time_us)
    }

    /// The solids, less those of a moving body to pass through.
    pub(super) fn blocking(&self, passed: BodyId) -> impl Iterator<Item = &Solid> {
        self.solids.iter().filter(move |Solid { surface, .. }| {
            !matches!(surface.kind, Kind::Water | Kind::Trigger)
                && (surface.body != passed || passed == BodyId::STATIC)
        })
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Solid> {
        self.solids.iter().filter(move |solid| solid.surface.kind == kind)
    }

    pub(super) fn blocks(&self, hull: Hull, passed: BodyId) -> bool {
        self.blocking(passed).any(|solid| solid.touches(hull))
    }

    pub(super) fn is_solid_at(&self, point: Vector) -> bool {
        self.blocks(Hull::POINT.at(point), BodyId::STATIC)
    }

    pub(super) fn holds(&self, kind: Kind, point: Vector) -> bool {
        self.of_kind(kind).any(|solid| solid.touches(Hull::POINT.at(point)))
    }

    pub(super) fn sweep(&self, path: &Path, passed: BodyId) -> Trace {
        if !path.by_surface {
            return self.sweep_skin(path, passed);
        }
        let mut trace = self.sweep_skin(&Path { skin: HAIR, reach: 0.0, ..*path }, passed);
        if trace.normal != ZERO {
            let approach = -trace.normal.dot(path.delta);
            let room = trace.fraction * approach + HAIR - path.skin + path.room_error;
            // The core rounds the room to a step before it compares.
            trace.fraction = if room < AT_SKIN - HAIR / 2.0 { 0.0 } else { room / approach };
        }
        trace
    }

    fn sweep_skin(&self, path: &Path, passed: BodyId) -> Trace {
        let around = path.from.grown(path.delta.map(|travel| travel.abs() + 1.0));
        let (mut trace, mut earliest) = (Trace::CLEAR, 1.0);
        for solid in self.blocking(passed).filter(|solid| solid.bounds.touches(around)) {
            match solid.meet(path) {
                Meeting::Trapped => return Trace::TRAPPED,
                Meeting::Leaves => trace.started_inside = true,
                Meeting::Enters { fraction, normal } => {
                    // Among a mesh's polygons, the one whose skin was entered first wins.
                    let rank = if solid.is_sheet() { fraction } else { fraction.max(0.0) };
                    if rank < earliest {
                        earliest = rank;
                        trace = Trace {
                            fraction: rank.max(0.0),
                            normal,
                            surface: solid.surface,
                            ..trace
                        };
                    }
                }
                Meeting::Missed => {}
            }
        }
        trace
    }
}
