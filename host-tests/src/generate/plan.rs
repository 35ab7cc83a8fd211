//! A level as the corners of its shapes.

use strafix::bake::Builder;
use strafix::{Action, Bounds, Keyframe, Player, Rules, Scalar, Spawn, Surface, Vec3};

use crate::exact::Polytope;

/// What a shape is for.
#[derive(Clone, Debug)]
pub enum Role {
    Still(Surface),
    Trigger(Action),
    Platform { route: Vec<Keyframe>, conveyor: Vec3 },
}

/// A mesh triangle if it has three corners, and otherwise the brush around its corners.
#[derive(Clone, Debug)]
pub struct Shape {
    pub corners: Vec<Vec3>,
    pub role: Role,
}

impl Shape {
    pub fn solid(corners: Vec<Vec3>) -> Self {
        Self { corners, role: Role::Still(Surface::SOLID) }
    }

    /// A solid box between two corners.
    pub fn block(min: [i32; 3], max: [i32; 3]) -> Self {
        let whole = |[x, y, z]: [i32; 3]| Vec3::whole(x, y, z);
        Self::cuboid(Bounds::new(whole(min), whole(max)))
    }

    pub fn cuboid(Bounds { min, max }: Bounds) -> Self {
        let end = |index: usize, bit: usize| if index & bit == 0 { min } else { max };
        Self::solid((0..8).map(|i| Vec3::new(end(i, 1).x, end(i, 2).y, end(i, 4).z)).collect())
    }

    /// The solid that a polygon sweeps out when moved by `along`.
    pub fn prism(polygon: &[Vec3], along: Vec3) -> Self {
        Self::solid(polygon.iter().flat_map(|&corner| [corner, corner + along]).collect())
    }

    pub fn with(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

/// A level.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The corners of the space that the walls enclose, if they do.
    pub room: Vec<Vec3>,
    pub shapes: Vec<Shape>,
    pub spawn: Spawn,
}

impl Plan {
    /// A level with no walls.
    pub fn open(shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { shapes: shapes.into_iter().collect(), ..Self::default() }
    }

    pub fn has_platforms(&self) -> bool {
        self.shapes.iter().any(|shape| matches!(shape.role, Role::Platform { .. }))
    }

    /// # Panics
    /// If the baker refuses the level.
    pub fn bake(&self) -> Vec<u8> {
        let mut builder = Builder::new();
        builder.add_spawn(self.spawn);
        for shape in &self.shapes {
            let surface = match &shape.role {
                Role::Still(surface) => *surface,
                Role::Trigger(action) => builder.add_trigger(*action).expect("a valid trigger"),
                Role::Platform { route, conveyor } => {
                    let body = builder.add_platform(route, *conveyor).expect("a valid route");
                    Surface { body, ..Surface::SOLID }
                }
            };
            let corners: Vec<_> = shape.corners.iter().map(|corner| corner.to_f64()).collect();
            match corners[..] {
                [a, b, c] => builder.add_triangles(&[[a, b, c]], surface),
                _ => builder.add_hull(&corners, surface),
            }
        }
        builder.bake().expect("a valid level")
    }
}

/// Says exactly whether a box is in a plan's solids, or out of its room.
pub struct Judge {
    room: Option<Polytope>,
    /// Each solid, and its route if it has one.
    solids: Vec<(Polytope, Vec<Keyframe>)>,
}

impl Judge {
    /// Baking rounds slanted planes, so the true shape may stand this much proud of the baked one.
    pub const BAKING_ERROR: Scalar = Scalar::DELTA;

    pub fn of(plan: &Plan) -> Self {
        let solids = plan.shapes.iter().filter_map(|shape| match &shape.role {
            Role::Still(surface) if surface.kind.blocks() => Some((shape, Vec::new())),
            Role::Platform { route, .. } => Some((shape, route.clone())),
            Role::Still(_) | Role::Trigger(_) => None,
        });
        Self {
            room: (!plan.room.is_empty()).then(|| Polytope::new(&plan.room)),
            solids: solids.map(|(shape, route)| (Polytope::new(&shape.corners), route)).collect(),
        }
    }

    /// What is wrong with where a player is, if anything.
    pub fn fault(&self, player: &Player, rules: &Rules) -> Option<&'static str> {
        let hull = player.bounds(rules);
        if self.is_in_solid(&hull, rules.time_us(player.tick)) {
            Some("inside a solid")
        } else {
            (!self.is_in_room(&hull)).then_some("out of the room")
        }
    }

    pub fn is_in_solid(&self, hull: &Bounds, time_us: u64) -> bool {
        let core = hull.grown(-Vec3::splat(Self::BAKING_ERROR));
        (self.solids.iter())
            .any(|(solid, route)| solid.touches(&core.moved(-offset(route, time_us))))
    }

    pub fn is_in_room(&self, hull: &Bounds) -> bool {
        self.room.as_ref().is_none_or(|room| room.touches(&Bounds::point(hull.centre())))
    }
}

/// Where a route has got to.
fn offset(route: &[Keyframe], time_us: u64) -> Vec3 {
    let Some(last) = route.last() else { return Vec3::ZERO };
    let now = (time_us % u64::from(last.time_us)) as u32;
    let leg = route.windows(2).find(|leg| now < leg[1].time_us).expect("the last is the latest");
    let share = f64::from(now - leg[0].time_us) / f64::from(leg[1].time_us - leg[0].time_us);
    leg[0].offset + Vec3::from_f64((leg[1].offset - leg[0].offset).to_f64().map(|way| way * share))
}
