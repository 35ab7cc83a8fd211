//! Plays through every room of the playground, and records it.

use anyhow::{Result, bail};
use strafix::replay::{Header, Recorder};
use strafix::technique::workload::Bot;
use strafix::technique::{Performer, Technique};
use strafix::{Angle, Buttons, Event, Input, Player, Preset, Rules, World};
use strafix_corpus::playground::Room;

const STAY_MS: u32 = 2500;
const GIVE_UP_MS: u32 = 20_000;

/// The replay of one preset's tour.
pub fn record(preset: &Preset, world: &World<'_>) -> Result<Vec<u8>> {
    let rules = preset.ruleset.validate()?;
    let mut player = Player::at(Room::ALL[0].entrance().position);
    let mut replay = Vec::new();
    let header = Header::new(&rules, world.hash(), &player);
    let mut recorder = Recorder::new(&header, |bytes| replay.extend(bytes));
    let seed = preset.name.bytes().map(u32::from).sum();
    for room in Room::ALL {
        let mut visitor = Visitor::new(room, seed);
        for tick in 0.. {
            let elapsed_ms = (rules.time_us(tick) / 1000) as u32;
            let input = match elapsed_ms {
                ..STAY_MS => visitor.explore(elapsed_ms, &player, &rules, world),
                _ if room == Room::Crusher => break,
                STAY_MS..GIVE_UP_MS => visitor.leave(elapsed_ms - STAY_MS),
                _ => bail!("{} found no way out of {room:?}", preset.name),
            };
            let events = player.step(input, &rules, world);
            recorder.record(input, &player, |bytes| replay.extend(bytes));
            let left =
                |event: &_| matches!(event, Event::Teleported { .. } | Event::Respawned { .. });
            if events.iter().any(left) {
                break;
            }
        }
    }
    recorder.finish(&player, |bytes| replay.extend(bytes));
    Ok(replay)
}

/// Chooses the inputs in one room.
struct Visitor {
    room: Room,
    bot: Bot,
    performer: Performer,
}

impl Visitor {
    fn new(room: Room, seed: u32) -> Self {
        let technique = if room == Room::Yard { Technique::Abh } else { Technique::StrafeHop };
        let performer = Performer::new(technique, Angle::ZERO);
        Self { room, bot: Bot::new(seed + room as u32), performer }
    }

    fn explore(&mut self, ms: u32, player: &Player, rules: &Rules, world: &World<'_>) -> Input {
        let random = self.bot.input();
        // Nothing is met head on, where too many terms would be zero.
        let ahead = Input::IDLE.forward().yaw(Angle::degrees(if ms % 800 < 400 { -9 } else { 7 }));
        let tapping = Buttons::NONE.with(Buttons::JUMP, player.tick.is_multiple_of(2));
        match self.room {
            Room::Yard | Room::Ice => self.performer.input(player, rules, world),
            Room::Slopes | Room::Mesh | Room::Platforms if ms > 1400 => ahead.holding(tapping),
            Room::Stairs if ms > 1000 && !player.on_ground => ahead.holding(tapping),
            Room::Surf => Input::IDLE.right().yaw(Angle::degrees(-4)),
            Room::Crawl if (700..1600).contains(&ms) => ahead.duck(),
            Room::Race if ms > 1900 => ahead.walk(),
            Room::Race => ahead.sprint(),
            Room::Ladder if ms > 2100 => ahead.holding(tapping),
            Room::Ladder => ahead.pitch(Angle::degrees(if ms < 600 { -40 } else { 5 })),
            Room::Pool if ms < 600 => ahead.pitch(Angle::degrees(60)),
            Room::Pool if ms < 1500 => Input { up: 90, ..ahead.pitch(Angle::degrees(-30)).jump() },
            Room::Pillars => {
                let buttons = Buttons::from_bits((ms / 170) as u8 % 16).unwrap_or_default();
                let (forward, side) = (random.forward / 3 * 2, random.side / 2);
                Input { forward, side, buttons, pitch: random.yaw, ..random }
            }
            _ => ahead,
        }
    }

    /// Heads for the teleporter, and tries other ways if something is in the way.
    fn leave(&mut self, ms: u32) -> Input {
        let yaw = Angle::degrees([100, 170, 95, 30][ms as usize / 1200 % 4]);
        Input::IDLE.forward().holding(self.bot.input().buttons).yaw(yaw)
    }
}
