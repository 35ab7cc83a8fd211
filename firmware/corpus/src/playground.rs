//! A level with a room for each mechanic. Along each room's +y wall is a teleporter to the next.

use std::vec::Vec;

use strafix::bake::{BakeError, Builder};
use strafix::{
    Action, Angle, Bounds, Grip, Keyframe, Spawn, Surface, TeleportVelocity, Vec3, units,
};

/// What a room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Room {
    Race,
    Yard,
    Stairs,
    Slopes,
    Surf,
    Wedge,
    Crawl,
    Ladder,
    Ledge,
    Pool,
    Ice,
    Pushers,
    Platforms,
    Mesh,
    Pillars,
    Pit,
    Crusher,
}

impl Room {
    /// In the order of the tour. A death leads to the last.
    pub const ALL: [Self; 17] = {
        use Room::*;
        [
            Race, Yard, Stairs, Slopes, Surf, Wedge, Crawl, Ladder, Ledge, Pool, Ice, Pushers,
            Platforms, Mesh, Pillars, Pit, Crusher,
        ]
    };

    /// The middle of the floor. Far from the origin, the arithmetic needs its high bits.
    fn origin(self) -> [i32; 3] {
        [0, 2048 * self as i32, -300 * self as i32]
    }

    /// Where players arrive.
    pub fn entrance(self) -> Spawn {
        let [x, y, z] = self.origin();
        let height = match self {
            Self::Surf => 330,
            Self::Ledge | Self::Pool => 110,
            // Inside the floor.
            Self::Race | Self::Pillars => -3,
            _ => 24,
        };
        Spawn { position: Vec3::whole(x, y, z + height), yaw: Angle::ZERO }
    }
}

/// Bakes the level.
pub fn bake() -> Result<Vec<u8>, BakeError> {
    let mut builder = Builder::new();
    builder.add_spawn(Room::Crusher.entrance());
    for (index, room) in Room::ALL.into_iter().enumerate() {
        let mut site = Site { builder: &mut builder, origin: room.origin() };
        site.enclose();
        site.furnish(room)?;
        if let Some(next) = Room::ALL.get(index + 1) {
            use TeleportVelocity::{Keep, Redirect, Reset};
            let velocity = [Reset, Keep, Reset, Redirect][index % 4];
            let exit = Action::Teleport { destination: next.entrance(), velocity };
            let exit = site.builder.add_trigger(exit)?;
            site.cuboid([-LENGTH, WIDTH - 16, 0], [LENGTH, WIDTH, HEIGHT], exit);
        }
    }
    builder.bake()
}

/// A room reaches this far each way from its origin.
const LENGTH: i32 = 900;
const WIDTH: i32 = 300;
const HEIGHT: i32 = 600;

/// Builds about a room's origin.
struct Site<'a> {
    builder: &'a mut Builder,
    origin: [i32; 3],
}

impl Site<'_> {
    fn furnish(&mut self, room: Room) -> Result<(), BakeError> {
        match room {
            Room::Race => self.race()?,
            Room::Yard => {}
            Room::Stairs => self.stairs(),
            Room::Slopes => self.slopes(),
            Room::Surf => self.prism(&[[-150, 0], [250, 0], [-150, 500]], |[y, z], x| [x, y, z]),
            Room::Wedge => self.wedge(),
            Room::Crawl => self.profile(&[[40, 100], [260, 30], [260, 100]]),
            Room::Ladder => {
                self.band([64, 300], [0, 160], Surface::SOLID);
                self.band([60, 64], [0, 160], Surface::LADDER);
            }
            Room::Ledge => {
                self.band([-64, 90], [0, 100], Surface::SOLID);
                self.band([90, 94], [0, 100], Surface::LADDER);
            }
            Room::Pool => {
                self.band([-LENGTH, 180], [0, 100], Surface::WATER);
                self.band([180, LENGTH], [0, 104], Surface::SOLID);
            }
            Room::Ice => {
                self.band([-64, 100], [0, 2], Surface { grip: Grip::ZERO, ..Surface::SOLID });
                self.band([100, 500], [0, 2], Surface { grip: Grip::lit("0.3"), ..Surface::SOLID });
            }
            Room::Pushers => self.pushers()?,
            Room::Platforms => self.platforms()?,
            Room::Mesh => self.terrain(),
            Room::Pillars => self.pillars(),
            Room::Pit => self.trigger([100, 200], Action::Kill)?,
            Room::Crusher => {
                let press = self.platform(Vec3::whole(0, 0, -140), Vec3::ZERO)?;
                self.band([-LENGTH, LENGTH], [150, 200], press);
            }
        }
        Ok(())
    }

    fn enclose(&mut self) {
        let (min, max) = ([-LENGTH, -WIDTH, 0], [LENGTH, WIDTH, HEIGHT]);
        for axis in 0..3 {
            for (low, high) in [(min[axis] - 32, min[axis]), (max[axis], max[axis] + 32)] {
                let (mut from, mut to) = (min.map(|at| at - 32), max.map(|at| at + 32));
                (from[axis], to[axis]) = (low, high);
                self.cuboid(from, to, Surface::SOLID);
            }
        }
    }

    fn race(&mut self) -> Result<(), BakeError> {
        self.trigger([-32, 32], Action::Start { speed_limit: units(140.0) })?;
        self.trigger([70, 90], Action::Custom { id: 7 })?;
        self.trigger([100, 101], Action::Checkpoint { index: 0 })?;
        self.trigger([180, 181], Action::Finish { checkpoints: 1 })
    }

    fn stairs(&mut self) {
        for (step, height) in (0..).zip([8, 24, 42, 58, 58, 42, 26, 26, 90]) {
            self.band([40 + 32 * step, 72 + 32 * step], [0, height], Surface::SOLID);
        }
    }

    fn slopes(&mut self) {
        self.profile(&[[40, 0], [160, 70], [260, 0]]);
        self.profile(&[[300, 0], [400, 150], [400, 0]]);
    }

    fn wedge(&mut self) {
        for side in [-1, 1] {
            let outline = [[60, 70 * side], [230, 0], [230, 70 * side]];
            self.prism(&outline, |[x, y], z| [x, y, z]);
        }
    }

    fn pushers(&mut self) -> Result<(), BakeError> {
        self.trigger([30, 40], Action::Gravity { scale: units(0.6) })?;
        self.trigger([40, 90], Action::Push { velocity: Vec3::whole(130, -20, 300) })?;
        self.trigger([140, 150], Action::Impulse { velocity: Vec3::whole(50, 10, 120) })?;
        self.trigger([250, 260], Action::Launch { velocity: Vec3::whole(400, -15, 150) })?;
        self.trigger([400, 410], Action::JumpPad { apex: Vec3::whole(300, 20, 70) })
    }

    fn platforms(&mut self) -> Result<(), BakeError> {
        self.trigger([-8, 8], Action::Gravity { scale: units(1.0) })?;
        let lift = self.platform(Vec3::whole(-30, 7, 11), Vec3::ZERO)?;
        self.band([-80, 80], [0, 6], lift);
        let belt = self.builder.add_platform(&[], Vec3::whole(90, -25, 0))?;
        self.band([80, 260], [0, 6], Surface { body: belt, ..Surface::SOLID });
        let piston = self.platform(Vec3::whole(-150, 0, 0), Vec3::ZERO)?;
        self.cuboid([330, -100, 7], [380, 100, 120], piston);
        Ok(())
    }

    /// Bumps of about 20 units, as loose triangles.
    fn terrain(&mut self) {
        let corner = |x: i32, y: i32| {
            let height = (x * x * 7 + y * 13 + x * y * 5).rem_euclid(23).min(12 * x);
            self.point([30 + 56 * x, 75 * y, height])
        };
        let cells = (0..8).flat_map(|x| (-2..2).map(move |y| (x, y)));
        let triangles = cells.flat_map(|(x, y)| {
            let (from, to) = (corner(x, y), corner(x + 1, y + 1));
            [[from, corner(x + 1, y), to], [from, to, corner(x, y + 1)]]
        });
        self.builder.add_triangles(&triangles.collect::<Vec<_>>(), Surface::SOLID);
    }

    fn pillars(&mut self) {
        for [x, y] in [[70, 10], [-80, 30], [10, -85], [-60, -70]] {
            let outline = [[31, 2], [9, 28], [-24, 19], [-26, -17], [12, -29]];
            self.prism(&outline, |[east, north], z| [x + east + z / 9, y + north, z]);
        }
    }

    fn platform(&mut self, offset: Vec3, conveyor: Vec3) -> Result<Surface, BakeError> {
        let stops = [(0, Vec3::ZERO), (700_000, offset), (1_600_000, Vec3::ZERO)];
        let route = stops.map(|(time_us, offset)| Keyframe { time_us, offset });
        Ok(Surface { body: self.builder.add_platform(&route, conveyor)?, ..Surface::SOLID })
    }

    fn trigger(&mut self, x: [i32; 2], action: Action) -> Result<(), BakeError> {
        let surface = self.builder.add_trigger(action)?;
        self.band(x, [0, HEIGHT], surface);
        Ok(())
    }

    /// A box from wall to wall.
    fn band(&mut self, x: [i32; 2], z: [i32; 2], surface: Surface) {
        self.cuboid([x[0], -WIDTH, z[0]], [x[1], WIDTH, z[1]], surface);
    }

    fn cuboid(&mut self, min: [i32; 3], max: [i32; 3], surface: Surface) {
        let [min, max] = [min, max].map(|corner| Vec3::from_f64(self.point(corner)));
        self.builder.add_box(Bounds::new(min, max), surface);
    }

    /// A solid from wall to wall, with this outline in x and z.
    fn profile(&mut self, outline: &[[i32; 2]]) {
        self.prism(outline, |[x, z], y| [x, y, z]);
    }

    /// A solid right through the room, along the axis where `place` puts its second argument.
    fn prism(&mut self, outline: &[[i32; 2]], place: impl Fn([i32; 2], i32) -> [i32; 3]) {
        let ends = outline.iter().flat_map(|&at| [place(at, -LENGTH), place(at, LENGTH)]);
        let corners: Vec<_> = ends.map(|corner| self.point(corner)).collect();
        self.builder.add_hull(&corners, Surface::SOLID);
    }

    fn point(&self, offset: [i32; 3]) -> [f64; 3] {
        [0, 1, 2].map(|axis| f64::from(self.origin[axis] + offset[axis]))
    }
}
