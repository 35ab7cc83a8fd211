//! All that rollback asks of a game.

use std::net::SocketAddr;

use ggrs::{GgrsRequest, PredictRepeatLast};
use strafix::{Event, Input, Player, Rules, Ruleset, World, step_all};

use crate::Result;

/// The types that ggrs works with.
#[derive(Debug)]
pub struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = State;
    type Address = SocketAddr;
}

/// Everything that a tick changes. The lift is not here: it is a function of the players' tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub players: [Player; 2],
    pub tally: Tally,
}

/// What the game makes of events. It is part of the state, so a rollback takes it back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub launches: u32,
    pub teleports: u32,
    pub ticks_on_the_lift: u32,
    pub ticks_in_contact: u32,
}

pub struct Game<'a> {
    pub state: State,
    pub rollbacks: u32,
    rules: Rules,
    world: World<'a>,
}

impl<'a> Game<'a> {
    pub fn new(world: World<'a>) -> Result<Self> {
        let rules = Ruleset::MODERN.validate()?;
        let players: Vec<_> =
            world.spawns().map(|spawn| Player::spawned(spawn, &rules, &world)).collect();
        let state = State { players: players[..].try_into()?, tally: Tally::default() };
        Ok(Self { state, rollbacks: 0, rules, world })
    }

    pub fn handle(&mut self, request: GgrsRequest<Config>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let [first, second] = self.state.players.map(|one| u128::from(one.checksum()));
                cell.save(frame, Some(self.state), Some((first << 64) | second));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.state = cell.load().ok_or("that frame was never saved")?;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => self.step([inputs[0].0, inputs[1].0])?,
        }
        Ok(())
    }

    pub fn step(&mut self, inputs: [Input; 2]) -> Result<()> {
        let State { players, tally } = &mut self.state;
        step_all(players, &inputs, &self.rules, &self.world, |_, events| {
            for event in events {
                tally.launches += u32::from(matches!(event, Event::Launched));
                tally.teleports += u32::from(matches!(event, Event::Teleported { .. }));
            }
        })?;
        tally.watch(players, &self.rules);
        Ok(())
    }
}

impl Tally {
    fn watch(&mut self, players: &[Player; 2], rules: &Rules) {
        let [first, second] = players.map(|player| player.bounds(rules));
        self.ticks_in_contact +=
            u32::from(first.grown(strafix::Vec3::whole(1, 1, 1)).overlaps(&second));
        self.ticks_on_the_lift += u32::from(players.iter().any(|one| one.ground_body.0 != 0));
    }
}
