//! The main loop.

use core::convert::Infallible;

use embedded_hal::digital::{InputPin, OutputPin};
use embedded_io::{Read, ReadReady, Write};
use strafix::link::{Frame, Message, Server};
use strafix::{Rules, World};

use crate::game::{Buttons, Game, RULESET};
use crate::gauge::Gauge;
use crate::{COURSE, log, self_test};

/// How long each row of LEDs is shown.
const ROW_US: u32 = 2_000;
/// The game resumes after the host has been silent for this long. A host that misses an answer
/// asks again well within it.
const SILENCE_US: u32 = 3_000_000;
/// After a longer stall than this, the game goes on from where it was and does not race to catch up.
const MAX_LAG_US: u32 = 100_000;

/// What a board supplies.
pub struct Board<Serial, Clock, Button, Led, const ROWS: usize, const COLUMNS: usize> {
    /// A UART at [`BAUD_RATE`](crate::BAUD_RATE).
    pub serial: Serial,
    /// Reads a count of microseconds that wraps round.
    pub now_us: Clock,
    /// The controls.
    pub buttons: Buttons<Button>,
    /// The speedometer.
    pub gauge: Gauge<Led, ROWS, COLUMNS>,
}

/// Runs the firmware.
pub fn run<const ROWS: usize, const COLUMNS: usize>(
    mut board: Board<
        impl Read + ReadReady + Write,
        impl FnMut() -> u32,
        impl InputPin<Error = Infallible>,
        impl OutputPin<Error = Infallible>,
        ROWS,
        COLUMNS,
    >,
) -> ! {
    let Ok(world) = World::from_bytes(COURSE) else { panic!("the course is damaged") };
    let Ok(rules) = RULESET.validate() else { panic!("the rules are invalid") };
    defmt::info!("course {=u64:016x}, {} bytes in flash", world.hash(), COURSE.len());
    log::flush(sender(&mut board.serial));
    let mut passed = true;
    for run in self_test::RUNS {
        passed &= run.passes(&world);
        log::flush(sender(&mut board.serial));
    }
    Frame { sequence: 0, message: Message::Health { passed } }.send(sender(&mut board.serial));

    let mut app = App::new(&world, &rules, (board.now_us)());
    loop {
        let Ok(()) = app.poll(&mut board);
    }
}

/// The game, and the service that interrupts it.
pub struct App<'a> {
    world: &'a World<'a>,
    game: Game<'a>,
    speed: u32,
    ticks: Metronome,
    rows: Metronome,
}

impl<'a> App<'a> {
    /// A game that starts at `now_us`.
    pub fn new(world: &'a World<'a>, rules: &'a Rules, now_us: u32) -> Self {
        let every = |period_us| Metronome { period_us, last_us: now_us };
        let (ticks, rows) = (every(rules.time_us(1) as u32), every(ROW_US));
        Self { world, game: Game::new(world, rules), speed: 0, ticks, rows }
    }

    /// The game.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// Does whatever is due. If a host has spoken, it returns only after the host falls silent.
    pub fn poll<Error, const ROWS: usize, const COLUMNS: usize>(
        &mut self,
        board: &mut Board<
            impl Read + ReadReady + Write,
            impl FnMut() -> u32,
            impl InputPin<Error = Error>,
            impl OutputPin<Error = Error>,
            ROWS,
            COLUMNS,
        >,
    ) -> Result<(), Error> {
        if board.serial.read_ready().unwrap_or(false) {
            board.gauge.blank()?;
            serve(self.world, &mut board.serial, &mut board.now_us);
        }
        let now_us = (board.now_us)();
        if self.ticks.is_due(now_us) {
            self.game.tick(&mut board.buttons)?;
            self.speed = self.game.player().speed().to_num();
            log::flush(sender(&mut board.serial));
        }
        if self.rows.is_due(now_us) {
            board.gauge.scan(self.speed)?;
        }
        Ok(())
    }
}

/// Does nothing but listen, since the nRF51's UART holds only six bytes. If the first message
/// overran it during a tick, the host is asked for that message again.
#[inline(never)]
fn serve(
    world: &World<'_>,
    serial: &mut (impl Read + ReadReady + Write),
    mut now_us: impl FnMut() -> u32,
) {
    let mut server = Server::new(world, world.hash());
    let mut heard_us = now_us();
    while now_us().wrapping_sub(heard_us) < SILENCE_US {
        let mut byte = [0];
        // A byte that is lost here damages its frame, which the host then sends again.
        if serial.read_ready().unwrap_or(false) && serial.read_exact(&mut byte).is_ok() {
            server.receive(byte[0], &mut sender(serial));
            heard_us = now_us();
        }
    }
    server.hang_up(&mut sender(serial));
}

/// There is nowhere to report a failed write, and the host asks again for an answer that it missed.
fn sender(serial: &mut impl Write) -> impl FnMut(&[u8]) {
    |bytes| _ = serial.write_all(bytes)
}

/// Keeps a steady beat, however late each one is noticed.
struct Metronome {
    period_us: u32,
    last_us: u32,
}

impl Metronome {
    fn is_due(&mut self, now_us: u32) -> bool {
        let waited_us = now_us.wrapping_sub(self.last_us);
        if waited_us > MAX_LAG_US {
            self.last_us = now_us;
        } else if waited_us >= self.period_us {
            self.last_us = self.last_us.wrapping_add(self.period_us);
        }
        waited_us >= self.period_us
    }
}
