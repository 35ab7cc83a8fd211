//! A bunny-hopping game for two buttons.

use embedded_hal::digital::InputPin;
use strafix::{Angle, Event, Events, Input, Player, Rules, Ruleset, World};

/// Hopping needs no timing under these rules, and a slow turn gains speed.
pub const RULESET: &Ruleset = &Ruleset::BHOP;

/// How far a held button turns the view in one tick.
const TURN: Angle = Angle::degrees(2);

/// Two buttons that pull their pins low.
pub struct Buttons<Pin> {
    /// Hops and strafes to the left.
    pub left: Pin,
    /// Hops and strafes to the right.
    pub right: Pin,
}

/// One player on a course.
pub struct Game<'a> {
    world: &'a World<'a>,
    rules: &'a Rules,
    player: Player,
    yaw: Angle,
}

impl<'a> Game<'a> {
    /// A game that starts on the world's first spawn, turned round to face the course's runway.
    pub fn new(world: &'a World<'a>, rules: &'a Rules) -> Self {
        let spawn = world.spawns().next().unwrap_or_default();
        let player = Player::spawned(spawn, rules, world);
        Self { world, rules, player, yaw: spawn.yaw + Angle::HALF }
    }

    /// Where the player is, and how fast.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Plays one tick. With no button the player runs ahead, with one they hop and strafe that
    /// way, and with both they go back to the start.
    pub fn tick<Pin: InputPin>(&mut self, buttons: &mut Buttons<Pin>) -> Result<(), Pin::Error> {
        let input = match (buttons.left.is_low()?, buttons.right.is_low()?) {
            (false, false) => Input::IDLE.forward().yaw(self.yaw),
            (true, false) => Input::IDLE.left().jump().yaw(self.yaw + TURN),
            (false, true) => Input::IDLE.right().jump().yaw(self.yaw - TURN),
            (true, true) => {
                *self = Self::new(self.world, self.rules);
                return Ok(());
            }
        };
        self.yaw = input.yaw;
        let mut events = Events::default();
        self.player.step_into(input, self.rules, self.world, &mut events);
        for &event in &events {
            self.react(event);
        }
        Ok(())
    }

    fn react(&mut self, event: Event) {
        match event {
            Event::Respawned { .. } => *self = Self::new(self.world, self.rules),
            Event::Jumped { speed } => defmt::info!("hop at {} units/s", speed.to_num::<i32>()),
            Event::RunFinished { time } => {
                let millis = time.duration(self.rules).as_millis() as u64;
                defmt::info!("finished in {=u64:ms} s", millis);
            }
            _ => {}
        }
    }
}
