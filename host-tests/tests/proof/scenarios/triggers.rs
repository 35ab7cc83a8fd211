//! Thin triggers, and teleporters.

use strafix::{Action, Angle, Bounds, Event, Ruleset, Spawn, TeleportVelocity, Vec3};
use strafix_host_tests::generate::Shape;
use strafix_host_tests::reference::Real;
use strafix_host_tests::sim::{Level, Sim};

use super::{IDLE, every_phase, half_width, holds_except, level, trigger};

#[test]
fn a_thin_trigger_fires_once_at_the_crossing() {
    for thickness in [1, 8] {
        let level = level([trigger(Action::Custom { id: 5 }, 0, thickness)]);
        holds_except(&[], |rules| {
            every_phase(rules, 3500.0, |offset| {
                let mut sim = level.play(rules, [-100.3 - offset, 0.0, 0.0], [3500.0, 0.0, 0.0]);
                let mut entries = 0;
                while sim.position().x < 200.0 {
                    let from = sim.position().x;
                    for event in sim.step(IDLE) {
                        if let Event::EnteredTrigger { id: 5, at } = event {
                            let exact = (-half_width(rules) - from) / (sim.position().x - from);
                            ensure!((at.real() - exact).abs() < 1e-6, "at {at}, not {exact}");
                            entries += 1;
                        }
                    }
                }
                ensure!(entries == 1, "fired {entries} times");
                Ok(())
            })
        });
    }
}

fn teleport(velocity: TeleportVelocity) -> Action {
    let destination = Spawn { position: Vec3::whole(-3000, 0, 0), yaw: Angle::ZERO };
    Action::Teleport { destination, velocity }
}

/// Flies along +x at 2000 until teleported.
fn teleported<'a>(level: &'a Level, rules: &Ruleset, offset: f64) -> Result<Sim<'a>, String> {
    let mut sim = level.play(rules, [-100.0 - offset, 0.0, 0.0], [2000.0, 0.0, 0.0]);
    let arrived = (0..20).any(|_| sim.step(IDLE).contains(&Event::Teleported { yaw: Angle::ZERO }));
    ensure!(arrived, "never teleported");
    Ok(sim)
}

#[test]
fn a_resetting_teleport_beats_a_push_in_either_order() {
    let (push, reset) =
        (Action::Push { velocity: Vec3::whole(500, 300, 0) }, teleport(TeleportVelocity::Reset));
    for actions in [[push, reset], [reset, push]] {
        let level = level(actions.map(|action| trigger(action, 0, 64)));
        holds_except(&[], |rules| {
            let mut sim = teleported(&level, rules, 0.0)?;
            ensure!(sim.player.velocity.is_zero(), "{:?} on arrival", sim.velocity());
            sim.hold(IDLE, 0.05);
            ensure!(sim.position().flat() == [-3000.0, 0.0, 0.0].into(), "{:?}", sim.position());
            Ok(())
        });
    }
}

#[test]
fn a_thin_teleport_against_a_wall_keeps_the_speed() {
    let wall = Shape::cuboid(Bounds::new(Vec3::whole(1, -512, -512), Vec3::whole(64, 512, 512)));
    let level = level([trigger(teleport(TeleportVelocity::Keep), 0, 1), wall]);
    holds_except(&[], |rules| {
        every_phase(rules, 2000.0, |offset| {
            let speed = teleported(&level, rules, offset)?.velocity().x;
            ensure!(speed == 2000.0, "vx is {speed}");
            Ok(())
        })
    });
}
