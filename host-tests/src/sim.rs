//! A player in a planned level, judged after every tick.

use strafix::{Collision, Event, Events, Input, Player, Rules, Ruleset, Vec3, World, step_all};
use strafix_cli::rules::describe;

use crate::generate::{Judge, Plan};

/// One tick of a lone player by [`Player::step`], or of several by [`step_all`].
pub fn step_crowd(
    players: &mut [Player],
    inputs: &[Input],
    rules: &Rules,
    world: &dyn Collision,
) -> Vec<Vec<Event>> {
    if let [alone] = players {
        return vec![alone.step(inputs[0], rules, world).to_vec()];
    }
    let mut events = vec![Vec::new(); players.len()];
    step_all(players, inputs, rules, world, |index, new| events[index].extend(new))
        .expect("a small crowd");
    events
}

/// A baked plan and its judge.
pub struct Level {
    bytes: Vec<u8>,
    pub judge: Judge,
}

impl Level {
    pub fn new(plan: &Plan) -> Self {
        Self { bytes: plan.bake(), judge: Judge::of(plan) }
    }

    pub fn world(&self) -> World<'_> {
        World::from_bytes(&self.bytes).expect("the baker's own bytes are a world")
    }

    /// A player at `position` with `velocity`.
    pub fn play(&self, ruleset: &Ruleset, position: [f64; 3], velocity: [f64; 3]) -> Sim<'_> {
        let at_rest = Player::at(Vec3::from_f64(position));
        let player = Player { velocity: Vec3::from_f64(velocity), ..at_rest };
        self.resume(ruleset.validate().expect("valid rules"), player)
    }

    pub fn resume(&self, rules: Rules, player: Player) -> Sim<'_> {
        Sim { rules, world: self.world(), judge: &self.judge, player }
    }
}

#[derive(Clone)]
pub struct Sim<'a> {
    pub rules: Rules,
    pub world: World<'a>,
    judge: &'a Judge,
    pub player: Player,
}

impl Sim<'_> {
    /// # Panics
    /// If the tick ends inside a solid or out of the room.
    pub fn step(&mut self, input: Input) -> Events {
        let before = self.player;
        let events = self.player.step(input, &self.rules, &self.world);
        if let Some(fault) = self.judge.fault(&self.player, &self.rules) {
            let (rules, after) = (describe(&self.rules), self.player);
            panic!(
                "{fault} under {rules}\nfrom {before:?}\nwith {input:?}\nto {after:?}\n{events:?}"
            );
        }
        events
    }

    /// Holds an input for at least this many seconds.
    pub fn hold(&mut self, input: Input, seconds: f64) {
        for _ in 0..self.ticks_in(seconds) {
            self.step(input);
        }
    }

    pub fn ticks_in(&self, seconds: f64) -> u32 {
        libm::ceil(seconds / self.dt()) as u32
    }

    /// The tick in seconds.
    pub fn dt(&self) -> f64 {
        self.rules.tick_ms.to_num::<f64>() / 1000.0
    }

    pub fn position(&self) -> crate::reference::Vector {
        self.player.position.into()
    }

    pub fn velocity(&self) -> crate::reference::Vector {
        self.player.velocity.into()
    }
}
