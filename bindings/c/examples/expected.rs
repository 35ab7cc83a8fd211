//! What the C and C++ examples must print, worked out in plain Rust.

use std::error::Error;

use strafix::bake::Builder;
use strafix::{Action, Angle, Bounds, Event, Input, Player, Ruleset, Scalar, Spawn, Surface};
use strafix::{Vec3, World, step_all, units};

type Result = std::result::Result<(), Box<dyn Error>>;

fn cuboid([x, y, z]: [i32; 3], [far_x, far_y, far_z]: [i32; 3]) -> Bounds {
    Bounds::new(Vec3::whole(x, y, z), Vec3::whole(far_x, far_y, far_z))
}

fn floor() -> Builder {
    let mut level = Builder::new();
    level.add_box(cuboid([-4096, -4096, -16], [4096, 4096, 0]), Surface::SOLID);
    level
}

fn course() -> Result {
    let mut level = floor();
    let start = level.add_trigger(Action::Start { speed_limit: Scalar::ZERO })?;
    let finish = level.add_trigger(Action::Finish { checkpoints: 0 })?;
    level.add_box(cuboid([-64, -64, 0], [64, 64, 128]), start);
    level.add_box(cuboid([1024, -512, 0], [1088, 512, 512]), finish);
    let [a, b, c, d] = [[256., -256., 0.], [768., -256., 96.], [768., 256., 96.], [256., 256., 0.]];
    level.add_triangles(&[[a, b, c], [a, c, d]], Surface::SOLID);
    let (bytes, rules) = (level.bake()?, Ruleset::AHOP.validate()?);
    let world = World::from_bytes(&bytes)?;
    let mut player = Player::spawned(Spawn::default(), &rules, &world);
    for tick in 0..600 {
        let input = Input::IDLE.forward().yaw(Angle(tick * 4));
        for event in player.step(if tick > 30 { input.jump() } else { input }, &rules, &world) {
            if let Event::RunFinished { time } = event {
                println!("finished in {} ns", time.duration(&rules).as_nanos());
            }
        }
    }
    println!("course {:016x}", player.checksum());
    Ok(())
}

fn crowd() -> Result {
    let mut level = floor();
    level.add_box(cuboid([-64, -64, 0], [64, 64, 16]), Surface::SOLID);
    level.add_box(cuboid([-512, -512, 0], [-128, 512, 60]), Surface::WATER);
    let (bytes, rules) =
        (level.bake()?, Ruleset { gravity: units(500.0), ..Ruleset::QUAKE3 }.validate()?);
    let world = World::from_bytes(&bytes)?;
    let spawns = [(-200, 0, 0), (0, -200, 90), (200, 0, 180), (0, 200, 270)]
        .map(|(x, y, yaw)| Spawn { position: Vec3::whole(x, y, 0), yaw: Angle::degrees(yaw) });
    let mut players = spawns.map(|spawn| Player::spawned(spawn, &rules, &world));
    let inputs = spawns.map(|spawn| Input::IDLE.forward().yaw(spawn.yaw));
    for tick in 0..400 {
        step_all(&mut players, &inputs, &rules, &world, |_, _| {})?;
        for player in players.iter_mut().filter(|_| tick == 300) {
            player.knock_back(Vec3::whole(0, 0, 16), units(200.0), units(600.0), &rules);
        }
    }
    players.iter().for_each(|player| println!("crowd {:016x}", player.checksum()));
    Ok(())
}

fn cortex_m() -> Result {
    let (bytes, rules) = (floor().bake()?, Ruleset::BHOP.validate()?);
    let world = World::from_bytes(&bytes)?;
    let mut player = Player::spawned(Spawn::default(), &rules, &world);
    for tick in 0..500_u16 {
        player.step(Input::IDLE.left().jump().yaw(Angle(tick.wrapping_mul(300))), &rules, &world);
    }
    println!("cortex-m {:016x}", player.checksum());
    Ok(())
}

fn main() -> Result {
    course()?;
    crowd()?;
    cortex_m()
}
