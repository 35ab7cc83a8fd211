//! Two peers play for some seconds over loopback, with delay, reordering and loss.

use std::thread::sleep;
use std::time::Duration;

use strafix::World;
use strafix_ggrs::{Result, level, peers};

const TICKS: usize = 3000;

fn main() -> Result<()> {
    let bytes = level::bake()?;
    let pace = || sleep(Duration::from_millis(1));
    let peers = peers::play(World::from_bytes(&bytes)?, TICKS as i32, pace)?;
    for (index, peer) in peers.iter().enumerate() {
        let [first, second] = peer.history[TICKS].players.map(|player| player.checksum());
        let rollbacks = peer.game.rollbacks;
        println!("peer {index}: {rollbacks} rollbacks, checksums {first:016x} {second:016x}");
    }
    println!("{:#?}", peers[0].history[TICKS].tally);
    if peers[0].history[..=TICKS] != peers[1].history[..=TICKS] {
        return Err("the peers disagree".into());
    }
    println!("the peers agree on all {TICKS} ticks");
    Ok(())
}
