//! Closed rooms with things to run into. The first thing stands just ahead of the origin, along +x.

use strafix::{
    Action, Angle, Bounds, Grip, Keyframe, Rules, Scalar, Spawn, Surface, TeleportVelocity, Vec3,
    units,
};

use super::{Draw, Plan, Role, Shape};

/// Nothing but the room is taller than this, so a spawn above it is free.
const TALLEST: i32 = 200;

type Feature = fn(&mut Draw, Spawn) -> Vec<Shape>;

const FEATURES: [Feature; 17] = [
    block, stairs, ladder, pool, stairs, ramp, corner, trough, ceiling, ladder, pool, rock,
    terrain, sheet, patch, triggers, platform,
];

pub fn furnished_room(draw: &mut Draw, rules: &Rules) -> Plan {
    let half = rules.hull.width.to_num::<i32>() + draw.int(160..=400);
    let height = TALLEST + rules.hull.height.to_num::<i32>() + draw.int(40..=200);
    let spawn =
        Spawn { position: Vec3::whole(0, 0, TALLEST + 8), yaw: Angle(draw.int(0..=65535) as u16) };
    let mut plan = room(draw, half, height);
    plan.spawn = spawn;
    for index in 0..draw.int(1..=4) {
        let spread = if index == 0 { 0 } else { 120 };
        let place = Vec3::whole(draw.signed(spread), draw.signed(spread), 0);
        plan.shapes.extend(placed(draw.pick(&FEATURES)(draw, spawn), place));
    }
    plan
}

/// A box, upright or leaning, whose walls are thick, thin or bare triangles.
fn room(draw: &mut Draw, half: i32, height: i32) -> Plan {
    let [skew, lean, tilt] = [(); 3].map(|()| if draw.one_in(5) { draw.signed(24) } else { 0 });
    let corner = |index: usize| {
        let side = |bit: usize| if index & bit == 0 { -1 } else { 1 };
        let (x, y, up) = (side(1), side(2), side(4).max(0));
        Vec3::whole(x * half + y * skew, y * half + up * lean, up * height + x * tilt)
    };
    let thickness = draw.pick(&[64.0, 1.0, 1.0 / 32.0, 0.0]);
    let mut shapes = Vec::new();
    for (axis, far) in [2, 0, 1].into_iter().flat_map(|axis| [(axis, 0), (axis, 1)]) {
        let face: Vec<_> = (0..8).filter(|index| index >> axis & 1 == far).map(corner).collect();
        let mut outwards = [0.0; 3];
        outwards[axis] = if far == 1 { thickness } else { -thickness };
        if thickness == 0.0 {
            shapes.extend(face.windows(3).map(|triangle| Shape::solid(triangle.to_vec())));
        } else {
            shapes.push(Shape::prism(&face, Vec3::from_f64(outwards)));
        }
    }
    Plan { room: (0..8).map(corner).collect(), shapes, spawn: Spawn::default() }
}

fn block(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let (any, width) = (draw.int(1..=100), draw.int(4..=100));
    vec![Shape::block(
        [0, -width, -8],
        [draw.int(8..=100), width, draw.pick(&[any, 8, 16, 18, 19])],
    )]
}

fn stairs(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let (rise, tread) = (draw.int(4..=19), draw.int(8..=32));
    let step = |index| Shape::block([index * tread, -80, -8], [160, 80, (index + 1) * rise]);
    (0..draw.int(2..=4)).map(step).collect()
}

fn ramp(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let (run, rise, skew) = (draw.int(16..=160), draw.int(8..=160), draw.pick(&[0, 0, 1, 60]));
    let side = [(0, 0), (run, rise), (run + draw.int(0..=100), 0)];
    vec![Shape::prism(&side.map(|(x, z)| Vec3::whole(x, -100, z)), Vec3::whole(skew, 200, 0))]
}

/// Two walls that meet ahead, upright or overhanging.
fn corner(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let (depth, lean) = (draw.int(0..=80), draw.pick(&[0, 0, 0, -30, 30]));
    let wall = |side: i32| {
        let reach = side * draw.int(30..=140);
        let base = [(depth, 0), (-60, reach), (depth + 20, reach)];
        Shape::prism(&base.map(|(x, y)| Vec3::whole(x, y, -8)), Vec3::whole(lean, 0, 160))
    };
    [-1, 1].map(wall).to_vec()
}

/// Two ramps that meet along x.
fn trough(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let climb = draw.pick(&[0, 0, 30]);
    let bank = |side: i32| {
        let (run, rise) = (side * draw.int(30..=120), draw.int(30..=160));
        let end = [(0, 0), (run, rise), (run, 0)].map(|(y, z)| Vec3::whole(-120, y, z));
        Shape::prism(&end, Vec3::whole(280, 0, climb))
    };
    [-1, 1].map(bank).to_vec()
}

fn ceiling(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let (near, dip) = (draw.int(37..=110), draw.pick(&[0, 0, 30]));
    let side = [(-20, near), (140, near - dip), (140, 120), (-20, 120)];
    vec![Shape::prism(&side.map(|(x, z)| Vec3::whole(x, -100, z)), Vec3::whole(0, 200, 0))]
}

fn ladder(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let (height, width, skew) = (draw.int(24..=160), draw.int(16..=80), draw.pick(&[0, 0, 0, 12]));
    let base = [(-skew, -width), (skew, width), (16, width), (16, -width)];
    let rungs = Shape::prism(&base.map(|(x, y)| Vec3::whole(x, y, 0)), Vec3::whole(0, 0, height));
    vec![rungs.with(Role::Still(Surface::LADDER)), Shape::block([16, -90, 0], [120, 90, height])]
}

/// Water, and a bank at about its level.
fn pool(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let depth = draw.int(8..=120);
    let water = Shape::block([-200, -200, -40], [60, 200, depth]);
    let bank = Shape::block([0, -200, -8], [100, 200, depth + draw.int(-4..=16)]);
    vec![water.with(Role::Still(Surface::WATER)), bank]
}

/// A tetrahedron, whose corners need not be whole units, with some more corners.
fn rock(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let base = [(0, -60, 0), (0, 60, 0), (90, 0, 0), (40, 0, 70), (-10, 0, 60), (50, 60, 50)];
    let count = draw.int(4..=6) as usize;
    let corners = base[..count].iter().map(|&(x, y, z)| Vec3::whole(x, y, z) + draw.vector(16));
    vec![Shape::solid(corners.collect())]
}

/// A mesh of hills and hollows.
fn terrain(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let relief = draw.pick(&[0, 12, 40, 100]);
    let grid =
        [-20, 44, 108].map(|x| [-64, 0, 64].map(|y| Vec3::whole(x, y, 2 + draw.int(0..=relief))));
    let cell = |(x, y): (usize, usize)| {
        let quad = [grid[x][y], grid[x + 1][y], grid[x][y + 1], grid[x + 1][y + 1]];
        [Shape::solid(quad[..3].to_vec()), Shape::solid(quad[1..].to_vec())]
    };
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().flat_map(cell).collect()
}

/// A wall with next to no thickness.
fn sheet(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let far = Vec3::new(units(1.0 / 32.0), units(100.0), Scalar::from_num(draw.int(10..=160)));
    vec![Shape::cuboid(Bounds::new(Vec3::whole(0, -100, 0), far))]
}

/// A low slab with less grip.
fn patch(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let grip = Grip::from_num(draw.pick(&[0.0, 0.25, 0.8]));
    let surface = Surface { grip, id: 7, ..Surface::SOLID };
    vec![Shape::block([-100, -100, -8], [100, 100, 1]).with(Role::Still(surface))]
}

fn triggers(draw: &mut Draw, spawn: Spawn) -> Vec<Shape> {
    let course = draw.one_in(4);
    let zones = [
        Action::Start { speed_limit: units(120.0) },
        Action::Checkpoint { index: 0 },
        Action::Finish { checkpoints: 1 },
    ];
    let trigger = |index: i32| {
        let action = if course { zones[index as usize] } else { action(draw, spawn) };
        let (near, skew) = (-50 + 30 * index + draw.signed(16), draw.pick(&[0, 0, 20]));
        let far = near + draw.pick(&[1, 8, 40, 100]);
        let side = [(near, -8), (far, -8), (far, 100), (near, 100)];
        Shape::prism(&side.map(|(x, z)| Vec3::whole(x, -80, z)), Vec3::whole(skew, 160, 0))
            .with(Role::Trigger(action))
    };
    (0..3).map(trigger).collect()
}

fn action(draw: &mut Draw, destination: Spawn) -> Action {
    use TeleportVelocity::{Keep, Redirect, Reset};
    let velocity = if draw.one_in(2) { draw.vector(600).horizontal() } else { draw.vector(900) };
    match draw.int(0..=10) {
        0 => Action::Custom { id: draw.int(0..=3) as u32 },
        1 => Action::Start { speed_limit: draw.pick(&[Scalar::ZERO, units(100.0)]) },
        2 => Action::Finish { checkpoints: draw.int(0..=1) as u16 },
        3 => Action::Gravity { scale: draw.pick(&[0.5, 2.0, 0.0, -1.0].map(units)) },
        4 | 5 => Action::Push { velocity },
        6 => Action::Impulse { velocity },
        7 => Action::Launch { velocity },
        8 => Action::JumpPad { apex: draw.vector(200) },
        9 => Action::Teleport { destination, velocity: draw.pick(&[Keep, Reset, Redirect]) },
        _ => Action::Kill,
    }
}

/// A conveyor, a lift or a pusher, under the player or ahead.
fn platform(draw: &mut Draw, _: Spawn) -> Vec<Shape> {
    let conveyor = if draw.one_in(3) { draw.vector(200).horizontal() } else { Vec3::ZERO };
    let (across, up) =
        (Vec3::whole(draw.signed(100), draw.signed(100), 0), Vec3::whole(0, 0, draw.signed(70)));
    let (far, leg_us) = (draw.pick(&[up, across, up + across]), 1000 * draw.int(100..=1500) as u32);
    let stops = [Vec3::ZERO, far, Vec3::ZERO].into_iter().zip(0..);
    let route = stops.map(|(offset, index)| Keyframe { time_us: index * leg_us, offset }).collect();
    let shape = match draw.int(0..=3) {
        0 | 1 => Shape::block([-120, -80, -4], [60, 80, 4]),
        2 => Shape::block([0, -60, 0], [40, 60, 100]),
        _ => Shape::block([-80, -60, 90], [40, 60, 100]),
    };
    vec![shape.with(Role::Platform { route, conveyor })]
}

/// One room with one of everything in it, side by side.
pub fn playground() -> Plan {
    let bytes = super::seeded_bytes(1, 1024);
    let draw = &mut Draw::new(&bytes);
    let mut plan = room(draw, 600, 400);
    plan.spawn.position = Vec3::whole(-60, 0, 1);
    let things: [Feature; 6] = [triggers, stairs, ramp, ladder, pool, platform];
    for (thing, index) in things.into_iter().zip(0..) {
        let place = Vec3::whole(index / 3 * -350, (index + 1) % 3 * 350 - 350, 0);
        plan.shapes.extend(placed(thing(draw, plan.spawn), place));
    }
    plan
}

fn placed(mut shapes: Vec<Shape>, place: Vec3) -> Vec<Shape> {
    shapes.iter_mut().flat_map(|shape| &mut shape.corners).for_each(|corner| *corner += place);
    shapes
}
