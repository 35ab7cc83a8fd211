use strafix::{RunPhase, units};

use super::*;

const START: Action = Action::Start { speed_limit: Scalar::ZERO };

fn course(start: Action, first: u16, second: u16) -> World<'static> {
    with_triggers(&[
        (gate(-50, 34), start),
        (gate(316, 317), Action::Checkpoint { index: first }),
        (gate(616, 617), Action::Checkpoint { index: second }),
        (gate(1066, 1067), Action::Finish { checkpoints: 2 }),
    ])
}

#[test]
fn times_are_exact_at_every_tick_rate() {
    for tick_ms in ["1", "7.8125", "15", "50"] {
        let mut ruleset = *weightless().ruleset();
        ruleset.set("tick_ms", tick_ms).unwrap();
        let rules = ruleset.validate().unwrap();
        let events = play(
            &mut flying(1000),
            Input::IDLE,
            ticks_in(2.0, &rules),
            &rules,
            &course(START, 0, 1),
        );
        let micros = events.iter().filter_map(|event| match event {
            Event::Checkpoint { time, .. } | Event::RunFinished { time } => {
                Some((time.duration(&rules).as_nanos() + 500) / 1000)
            }
            _ => None,
        });
        assert_eq!(micros.collect::<Vec<_>>(), [250_000, 550_000, 1_000_000], "{tick_ms} ms");
    }
}

#[test]
fn a_checkpoint_out_of_order_gives_no_finish() {
    let mut player = flying(1000);
    let events = play(&mut player, Input::IDLE, 100, &weightless(), &course(START, 1, 0));
    assert!(matches!(events[..], [Event::RunStarted, Event::Checkpoint { index: 0, .. }]));
    assert_eq!(player.run.phase, RunPhase::Running);
}

#[test]
fn the_start_zone_limits_speed_and_resets_the_run() {
    let (world, rules) = (course(Action::Start { speed_limit: units(290.0) }, 0, 1), weightless());
    let mut player = flying(1000);
    play(&mut player, Input::IDLE, 10, &rules, &world);
    assert_eq!((player.velocity.x, player.run.phase), (units(290.0), RunPhase::Running));
    player.velocity = -player.velocity;
    play(&mut player, Input::IDLE, 12, &rules, &world);
    assert_eq!(player.run.phase, RunPhase::NotStarted);
}

#[test]
fn noclip_passes_through_everything_and_ends_the_run() {
    let (world, rules) = (course(START, 0, 1), weightless());
    let mut player = flying(1000);
    play(&mut player, Input::IDLE, 10, &rules, &world);
    player.noclip = true;
    assert_eq!(play(&mut player, Input::IDLE.forward().duck(), 400, &rules, &world), []);
    assert!(player.position.z < -1000 && player.position.x > 1067);
    assert_eq!(player.run.phase, RunPhase::NotStarted);
}
