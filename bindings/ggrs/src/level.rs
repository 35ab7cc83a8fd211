//! A small room, so that the players keep meeting each other and everything in it.

use strafix::bake::Builder;
use strafix::{Action, Bounds, Keyframe, Spawn, Surface, TeleportVelocity, Vec3};

use crate::Result;

/// Walls, a lift, a jump pad, a teleporter and two spawns.
pub fn bake() -> Result<Vec<u8>> {
    let cuboid = |[x, y, z]: [i32; 3], [far_x, far_y, far_z]: [i32; 3]| {
        Bounds::new(Vec3::whole(x, y, z), Vec3::whole(far_x, far_y, far_z))
    };
    let spawn = |x| Spawn { position: Vec3::whole(x, 0, 0), ..Spawn::default() };
    let mut level = Builder::new();
    let room = cuboid([-192, -192, 0], [192, 192, 384]);
    for [x, y, z] in [[384, 0, 0], [-384, 0, 0], [0, 384, 0], [0, -384, 0], [0, 0, -384]] {
        level.add_box(room.moved(Vec3::whole(x, y, z)), Surface::SOLID);
    }
    let route = [(0, 0), (2_000_000, 0), (3_000_000, 96), (4_000_000, 0)]
        .map(|(time_us, z)| Keyframe { time_us, offset: Vec3::whole(0, 0, z) });
    let body = level.add_platform(&route, Vec3::ZERO)?;
    level.add_box(cuboid([64, 64, -96], [192, 192, 8]), Surface { body, ..Surface::SOLID });
    let pad = level.add_trigger(Action::JumpPad { apex: Vec3::whole(128, 128, 128) })?;
    level.add_box(cuboid([-192, -192, 0], [-160, -160, 8]), pad);
    let velocity = TeleportVelocity::Keep;
    let gate = level.add_trigger(Action::Teleport { destination: spawn(0), velocity })?;
    level.add_box(cuboid([160, -192, 0], [192, -160, 72]), gate);
    level.add_spawn(spawn(-64));
    level.add_spawn(spawn(64));
    Ok(level.bake()?)
}
