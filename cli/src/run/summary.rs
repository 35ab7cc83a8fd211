//! The few lines that `run` prints.

use std::io::{self, Write};

use strafix::{Event, Events, Player, Rules, Scalar, SquaredLength, Vec3};

use crate::rules::describe;
use crate::timing::Stopwatch;

const TAKE_OFFS_SHOWN: usize = 12;

pub(super) struct Summary {
    rules: Rules,
    /// After the latest tick.
    pub player: Player,
    ticks: u64,
    top_speed: SquaredLength,
    jumps: u64,
    take_offs: Vec<Scalar>,
    stopwatch: Stopwatch,
}

impl Summary {
    pub fn new(rules: &Rules, start: &Player) -> Self {
        Self {
            rules: *rules,
            player: *start,
            ticks: 0,
            top_speed: start.velocity.horizontal().length_squared(),
            jumps: 0,
            take_offs: Vec::new(),
            stopwatch: Stopwatch::default(),
        }
    }

    pub fn add(&mut self, player: &Player, events: &Events) {
        self.player = *player;
        self.ticks += 1;
        self.top_speed = self.top_speed.max(player.velocity.horizontal().length_squared());
        self.stopwatch.add(events);
        for event in events {
            if let Event::Jumped { speed } = *event {
                self.jumps += 1;
                self.take_offs.extend((self.take_offs.len() < TAKE_OFFS_SHOWN).then_some(speed));
            }
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { rules, player, ticks, jumps, .. } = self;
        let seconds = *ticks as f64 * rules.tick_ms.to_num::<f64>() / 1000.0;
        let (speed, top) = (player.speed(), self.top_speed.to_num::<f64>().sqrt());
        let footing = if player.on_ground { "on the ground" } else { "off the ground" };
        let text = |vector: Vec3| vector.to_f64().map(|part| format!("{part:.2}")).join(" ");
        writeln!(out, "rules     {}", describe(rules))?;
        writeln!(out, "ticks     {ticks} ({seconds:.3} s)")?;
        writeln!(out, "position  {}, {footing}", text(player.position))?;
        writeln!(out, "velocity  {}", text(player.velocity))?;
        writeln!(out, "speed     {speed:.2} (top {top:.2})")?;
        if *jumps > 0 {
            let speeds: String =
                self.take_offs.iter().map(|speed| format!(" {speed:.0}")).collect();
            let more = if *jumps > TAKE_OFFS_SHOWN as u64 { " ..." } else { "" };
            writeln!(out, "jumps     {jumps}, taking off at{speeds}{more}")?;
        }
        if let Some(timing) = self.stopwatch.best(rules) {
            writeln!(out, "finished  {timing}")?;
        }
        writeln!(out, "checksum  {:016x}", player.checksum())
    }
}
