//! What a replay cannot hold: players who collide, a body that the host drives, and shoves.

use strafix::technique::workload::Bot;
use strafix::{
    Angle, Body, Bounds, Input, Player, Ruleset, Scene, Shape, Vec3, World, step_all, units,
};

use crate::Digest;

const PLAYERS: usize = 8;
const TICKS: i32 = 300;

/// Plays in the playground's first room.
#[inline(never)]
pub fn play(world: &World<'_>, digest: &mut Digest) {
    for ruleset in [&Ruleset::HL2, &Ruleset::QUAKE3, &Ruleset::MODERN] {
        let rules = ruleset.validate().expect("presets are valid");
        let slab = Bounds::new(Vec3::whole(-60, -60, 0), Vec3::whole(60, 60, 8));
        let mut lift = Body::new(Shape::Box(slab), Vec3::ZERO);
        let mut players: [Player; PLAYERS] = core::array::from_fn(start);
        let mut bots: [Bot; PLAYERS] = core::array::from_fn(|index| Bot::new(index as u32));
        players[PLAYERS - 1].noclip = true;
        for tick in 0..TICKS {
            lift.move_to(Vec3::whole(-tick / 4, 0, (tick % 120 - 60).abs() / 2 - 30));
            if tick == 200 {
                for player in &mut players {
                    player.knock_back(Vec3::whole(5, -9, -20), units(200.0), units(500.0), &rules);
                }
                players[0].push(Vec3::whole(-90, 40, 150));
            }
            let inputs: [Input; PLAYERS] = core::array::from_fn(|index| match index {
                0..4 => chase(&players[index], &players[(index + 1) % 4], bots[index].input()),
                _ => bots[index].input(),
            });
            step_all(&mut players, &inputs, &rules, &Scene::new(world, &[lift]), |_, _| {})
                .expect("one input for each of a few players");
            players.iter().for_each(|player| digest.add(player));
        }
    }
}

/// Two players start inside each other, one on another's head, and one at the edge of the range.
fn start(index: usize) -> Player {
    let [x, y, z] = [
        [-90, 0, 1],
        [90, 5, 1],
        [0, -90, 1],
        [3, 90, 1],
        [0, 0, 12],
        [6, 4, 12],
        [-85, 4, 100],
        [-131_000, 131_000, 0],
    ][index];
    Player::at(Vec3::whole(x, y, z))
}

fn chase(hunter: &Player, prey: &Player, wandering: Input) -> Input {
    let gap = prey.position - hunter.position;
    Input::IDLE.forward().holding(wandering.buttons).yaw(Angle::towards(gap.x, gap.y))
}
