//! Rollback never changes the result.

use ggrs::SessionBuilder;
use strafix::World;
use strafix::technique::workload::Bot;
use strafix_ggrs::game::{Config, Game, Tally};
use strafix_ggrs::{Result, level, peers};

const TICKS: usize = 10_000;

#[track_caller]
fn assert_everything_happened(tally: Tally) {
    let Tally { launches, teleports, ticks_on_the_lift, ticks_in_contact } = tally;
    assert!(launches > 0 && teleports > 0, "{tally:?}");
    assert!(ticks_on_the_lift > 100 && ticks_in_contact > 100, "{tally:?}");
}

#[test]
fn the_sync_test_finds_no_difference_after_rewinding_seven_ticks_every_tick() -> Result<()> {
    let bytes = level::bake()?;
    let mut game = Game::new(World::from_bytes(&bytes)?)?;
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let mut bots = [Bot::new(0), Bot::new(1)];
    for _ in 0..TICKS {
        for (handle, bot) in bots.iter_mut().enumerate() {
            session.add_local_input(handle, bot.input())?;
        }
        session.advance_frame()?.into_iter().try_for_each(|request| game.handle(request))?;
    }
    assert!(game.rollbacks as usize > TICKS - 10);
    assert_everything_happened(game.state.tally);
    Ok(())
}

#[test]
fn both_peers_on_a_bad_link_match_a_local_game_on_every_tick() -> Result<()> {
    let bytes = level::bake()?;
    let world = World::from_bytes(&bytes)?;
    let peers = peers::play(world, TICKS as i32, std::thread::yield_now)?;
    let (mut local, mut bots) = (Game::new(world)?, [Bot::new(0), Bot::new(1)]);
    for tick in 1..=TICKS {
        local.step(bots.each_mut().map(Bot::input))?;
        assert_eq!(peers.each_ref().map(|peer| peer.history[tick]), [local.state; 2], "{tick}");
    }
    assert!(peers.iter().all(|peer| peer.game.rollbacks > 1000));
    assert_everything_happened(local.state.tally);
    Ok(())
}
