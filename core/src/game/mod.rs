//! A level with more in it: bodies that the host drives, and other players.

mod body;
mod crowd;
mod grid;

pub use body::{Body, Shape};
pub use crowd::{CrowdError, MAX_PLAYERS, step_all};

use crate::collision::{
    Action, BodyId, Brush, Collision, Hit, Kinds, Motion, Nearby, Nearest, Spawn, Sweep,
};
use crate::math::Bounds;
use grid::Others;

/// A level together with platforms that the host drives. Make one for each tick.
///
/// The bodies are the host's state, so a rollback must restore them along with the players. Each
/// query looks at every body, which suits up to a few hundred.
///
/// ```
/// use strafix::{Body, Bounds, Floor, Input, Player, Ruleset, Scene, Shape, Vec3};
/// let rules = Ruleset::MODERN.validate()?;
/// let slab = Bounds::new(Vec3::whole(-64, -64, 0), Vec3::whole(64, 64, 8));
/// let mut lift = Body::new(Shape::Box(slab), Vec3::ZERO);
/// let mut rider = Player::at(Vec3::whole(0, 0, 8));
/// for tick in 1..=100 {
///     lift.move_to(Vec3::whole(0, 0, tick));
///     rider.step(Input::IDLE, &rules, &Scene::new(&Floor, &[lift]));
/// }
/// assert!(rider.on_ground && rider.position.z > 108);
/// # Ok::<(), strafix::RulesError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    level: &'a dyn Collision,
    bodies: &'a [Body<'a>],
    others: Option<&'a Others<'a>>,
}

impl<'a> Scene<'a> {
    /// The most bodies that have an id. Any more are left out.
    pub const MAX_BODIES: usize = (u16::MAX - BodyId::FIRST_DRIVEN.0) as usize + 1;

    /// Each body's id is [`BodyId::FIRST_DRIVEN`] plus its index, so keep their order from tick
    /// to tick.
    pub fn new(level: &'a dyn Collision, bodies: &'a [Body<'a>]) -> Self {
        let bodies = bodies.get(..Self::MAX_BODIES).unwrap_or(bodies);
        Self { level, bodies, others: None }
    }

    /// Visits what the scene adds to its level, where its bounds overlap `region`.
    fn extras(&self, region: &Bounds, visit: &mut dyn FnMut(Brush<'a>)) {
        for (body, id) in self.bodies.iter().zip(BodyId::FIRST_DRIVEN.0..=u16::MAX) {
            body.brushes_near(BodyId(id), region, visit);
        }
        if let Some(others) = self.others {
            others.near(region, visit);
        }
    }
}

impl Collision for Scene<'_> {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        let mut extras = Nearest::NONE;
        self.extras(&sweep.region(), &mut |brush| extras.consider(sweep, &brush));
        self.level.sweep(sweep).or(extras.hit)
    }

    fn volumes(&self, region: &Bounds, time_us: u64, visit: &mut dyn FnMut(&Brush<'_>)) {
        self.level.volumes(region, time_us, visit);
        self.extras(region, &mut |brush| visit(&brush));
    }

    fn action(&self, trigger: u16) -> Option<Action> {
        self.level.action(trigger)
    }

    fn motion(&self, body: BodyId, from_us: u64, to_us: u64) -> Motion {
        let index = body.0.checked_sub(BodyId::FIRST_DRIVEN.0);
        match index.and_then(|index| self.bodies.get(usize::from(index))) {
            Some(body) => body.motion(),
            None => self.level.motion(body, from_us, to_us),
        }
    }

    fn respawn_point(&self) -> Option<Spawn> {
        self.level.respawn_point()
    }

    fn gather<'a>(&'a self, nearby: &mut Nearby<'a>) {
        self.level.gather(nearby);
        for body in self.bodies {
            nearby.declare(body.kinds());
        }
        if !self.bodies.is_empty() {
            nearby.declare(Kinds::MOVING);
        }
        if nearby.is_trusted() {
            let region = *nearby.region();
            self.extras(&region, &mut |brush| {
                nearby.add(brush);
            });
        }
    }
}
