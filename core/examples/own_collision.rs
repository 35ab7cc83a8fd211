//! A game's own level: a grid of blocks, which is never baked and may change between ticks.

use std::error::Error;

use strafix::host::conformance;
use strafix::{Bounds, Brush, Collision, Hit, Input, Player, Ruleset, Spawn, Surface, Sweep, Vec3};

const BLOCK: i32 = 16;
const SIDE: usize = 64;

/// How many blocks high each column is.
struct Terrain([[u8; SIDE]; SIDE]);

impl Terrain {
    fn column(&self, x: usize, y: usize) -> Brush<'static> {
        let corner = Vec3::whole(x as i32 * BLOCK, y as i32 * BLOCK, 0);
        let size = Vec3::whole(BLOCK, BLOCK, i32::from(self.0[x][y]) * BLOCK);
        Brush::cuboid(Bounds::new(corner, corner + size), Surface::SOLID)
    }
}

impl Collision for Terrain {
    /// The host finds what is near, and `Sweep::through` keeps the contract.
    fn sweep(&self, sweep: &Sweep) -> Hit {
        let Bounds { min, max } = sweep.region();
        let cell = |units: i32| (units / BLOCK).clamp(0, SIDE as i32 - 1) as usize;
        // One unit of margin, because touching counts.
        let xs = cell(min.x.to_num::<i32>() - 1)..=cell(max.x.to_num());
        let ys = cell(min.y.to_num::<i32>() - 1)..=cell(max.y.to_num());
        sweep.through(xs.flat_map(|x| ys.clone().map(move |y| self.column(x, y))))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let hill = Terrain(std::array::from_fn(|x| [1 + x as u8 / 8; SIDE]));
    conformance::check(&hill, Bounds::new(Vec3::ZERO, Vec3::whole(1024, 1024, 256)))?;
    println!("the terrain keeps the contract");

    let rules = Ruleset::MODERN.validate()?;
    let spawn = Spawn { position: Vec3::whole(32, 512, BLOCK), ..Spawn::default() };
    let mut player = Player::spawned(spawn, &rules, &hill);
    while player.position.x < 960 {
        player.step(Input::IDLE.forward(), &rules, &hill);
    }
    println!("walked up to a height of {:.0} in {} ticks", player.position.z, player.tick);
    Ok(())
}
