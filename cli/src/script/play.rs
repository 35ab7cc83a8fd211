//! Turning a script into inputs, which may depend on where the player has got to.

use std::fmt;

use anyhow::{Result, ensure};
use strafix::technique::{Performer, Side, air_strafe, perfect_hop, travel_heading};
use strafix::{Angle, Buttons, Collision, Event, Events, Input, Player, Rules, Spawn, Vec3};

use super::action::{Action, Aim, Condition, Length, Measure, Steering};
use super::{MOST_TICKS, Script, Step};

/// How long a line waits for its condition, or for its next hop.
const PATIENCE_SECONDS: f64 = 600.0;

/// Is shown each tick's input, and the player and events after it. An error stops the run.
pub type OnTick<'a> = dyn FnMut(Input, &Player, &Events) -> Result<()> + 'a;

/// The error of a line that waited ten minutes of play for something that never happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stalled {
    line: usize,
}

impl fmt::Display for Stalled {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line;
        write!(out, "line {line}: what it waits for did not happen in {PATIENCE_SECONDS} seconds")
    }
}

impl std::error::Error for Stalled {}

impl Script {
    /// The player before the first tick, and the way that they face.
    pub fn start(&self, rules: &Rules, world: &dyn Collision) -> (Player, Angle) {
        let spawn = world.respawn_point().unwrap_or_default();
        let position = self.position.unwrap_or(spawn.position);
        let mut player = Player::spawned(Spawn { position, ..spawn }, rules, world);
        player.velocity = self.velocity.unwrap_or(player.velocity);
        player.on_ground &= player.velocity.z <= 0;
        (player, spawn.yaw)
    }

    /// Plays the script from its [`start`](Self::start), and gives the player at its end.
    ///
    /// # Errors
    /// A line that waits in vain, an error from `on_tick`, or a run of over 100 million ticks.
    pub fn play(
        &self,
        rules: &Rules,
        world: &dyn Collision,
        on_tick: &mut OnTick<'_>,
    ) -> Result<Player> {
        let (player, heading) = self.start(rules, world);
        let mut actor = Actor { rules, world, on_tick, player, heading, pitch: Angle::ZERO };
        actor.play(&self.steps)?;
        Ok(actor.player)
    }
}

struct Actor<'a, 'b> {
    rules: &'a Rules,
    world: &'a dyn Collision,
    on_tick: &'a mut OnTick<'b>,
    player: Player,
    /// The way to go. It is the yaw too, unless a technique is looking elsewhere.
    heading: Angle,
    pitch: Angle,
}

impl Actor<'_, '_> {
    fn play(&mut self, steps: &[Step]) -> Result<()> {
        steps.iter().try_for_each(|step| match step {
            Step::Act { line, action } => self.act(action, *line),
            Step::Repeat { times, steps } => (0..*times).try_for_each(|_| self.play(steps)),
        })
    }

    fn act(&mut self, action: &Action, line: usize) -> Result<()> {
        self.pitch = action.pitch.unwrap_or(self.pitch);
        let fixed_ticks = match action.length {
            Some(Length::Ticks(ticks)) => Some(ticks),
            Some(Length::Seconds(seconds)) => Some(self.ticks_in(seconds)),
            _ => None,
        };
        let room = MOST_TICKS.saturating_sub(self.player.tick.into());
        let too_long = || format!("line {line}: the run passes the limit of {MOST_TICKS} ticks");
        ensure!(fixed_ticks.unwrap_or(1) <= room, too_long());
        let Some(length) = action.length else {
            self.aim(action.aim, 0, 1);
            return Ok(());
        };
        let mut performer = performer(action);
        let (patience, mut hops, mut waited) = (self.ticks_in(PATIENCE_SECONDS), 0, 0);
        for tick in 0..room {
            self.aim(action.aim, tick, fixed_ticks.unwrap_or(1));
            let was_on_ground = self.player.on_ground;
            let input = self.input(action, performer.as_mut());
            let events = self.step(input, action)?;
            let jumped = events.iter().any(|event| matches!(event, Event::Jumped { .. }));
            hops += u64::from(jumped);
            waited = if jumped && matches!(length, Length::Hops(_)) { 0 } else { waited + 1 };
            let done = match length {
                Length::Hops(count) => hops == count,
                Length::Until(condition) => self.meets(condition, action, was_on_ground, &events),
                Length::Ticks(_) | Length::Seconds(_) => fixed_ticks == Some(tick + 1),
            };
            if done {
                return Ok(());
            }
            ensure!(fixed_ticks.is_some() || waited < patience, Stalled { line });
        }
        anyhow::bail!(too_long())
    }

    fn ticks_in(&self, seconds: f64) -> u64 {
        ((seconds * 1000.0 / self.rules.tick_ms.to_num::<f64>()).round() as u64).max(1)
    }

    /// Sets the heading for a line's `tick`. A turn is spread over `turn_ticks`.
    fn aim(&mut self, aim: Option<Aim>, tick: u64, turn_ticks: u64) {
        match aim {
            Some(Aim::Face(yaw)) if tick == 0 => self.heading = yaw,
            Some(Aim::Turn(degrees)) if tick < turn_ticks => {
                let after = |ticks| Angle::from_degrees(degrees * ticks as f64 / turn_ticks as f64);
                self.heading = self.heading + after(tick + 1) - after(tick);
            }
            Some(Aim::Toward(point)) => {
                let Vec3 { x, y, .. } = point - self.player.position;
                self.heading = Angle::towards(x, y);
            }
            _ => {}
        }
    }

    fn input(&self, action: &Action, performer: Option<&mut Performer>) -> Input {
        let Self { player, rules, world, heading, .. } = self;
        if let Some(performer) = performer {
            performer.heading = *heading;
            return performer.input(player, rules, *world).pitch(self.pitch);
        }
        let held = action.keys.yaw(*heading).pitch(self.pitch);
        let hop =
            |input| if action.hop { perfect_hop(input, player, rules, *world) } else { input };
        let Some(Steering::Strafe(side)) = action.steering else { return hop(held) };
        let curve = side.unwrap_or_else(|| Side::towards(*heading, player));
        let strafe = hop(air_strafe(held, curve, player, rules));
        match side {
            _ if !player.on_ground || strafe.buttons.contains(Buttons::JUMP) => strafe,
            None => held.forward(),
            Some(Side::Left) => held.left(),
            Some(Side::Right) => held.right(),
        }
    }

    fn step(&mut self, input: Input, action: &Action) -> Result<Events> {
        let events = self.player.step(input, self.rules, self.world);
        if matches!(action.steering, Some(Steering::Strafe(Some(_)))) && !self.player.on_ground {
            self.heading = travel_heading(&self.player).unwrap_or(self.heading);
        }
        for event in &events {
            if let Event::Teleported { yaw } | Event::Respawned { yaw } = *event {
                self.heading = yaw;
            }
        }
        (self.on_tick)(input, &self.player, &events)?;
        Ok(events)
    }

    fn meets(
        &self,
        until: Condition,
        action: &Action,
        was_on_ground: bool,
        events: &Events,
    ) -> bool {
        let player = &self.player;
        let saw = |wanted: fn(&Event) -> bool| events.iter().any(wanted);
        let read = |measure| match measure {
            Measure::Axis(axis) => player.position.to_f64()[axis],
            Measure::Speed => player.speed().to_num(),
        };
        match until {
            // A hop can land and take off again within one tick.
            Condition::Landing => {
                player.on_ground || (!was_on_ground && saw(|it| matches!(it, Event::Landed { .. })))
            }
            Condition::Airborne => !player.on_ground,
            Condition::Falling => !player.on_ground && player.velocity.z < 0,
            Condition::Wall => saw(|event| matches!(event, Event::TouchedWall { .. })),
            Condition::Checkpoint => saw(|event| matches!(event, Event::Checkpoint { .. })),
            Condition::Finish => saw(|event| matches!(event, Event::RunFinished { .. })),
            Condition::Within(radius) => matches!(action.aim, Some(Aim::Toward(point))
                if (point - player.position).horizontal().length() <= radius),
            Condition::Above(measure, limit) => read(measure) > limit,
            Condition::Below(measure, limit) => read(measure) < limit,
        }
    }
}

fn performer(action: &Action) -> Option<Performer> {
    let Some(Steering::Perform(technique)) = action.steering else { return None };
    let mut performer = Performer::new(technique, Angle::ZERO);
    if action.standing || action.keys.buttons != Buttons::NONE {
        performer.buttons = action.keys.buttons;
    }
    Some(performer)
}
