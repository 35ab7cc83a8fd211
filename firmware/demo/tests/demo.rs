//! The firmware on the host, against mock pins.

use std::cell::Cell;
use std::collections::VecDeque;
use std::convert::Infallible;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use embedded_hal_mock::eh1::digital::State::{High, Low};
use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};
use strafix::link::{Deframer, Frame, MAX_PAYLOAD, Message};
use strafix::{Player, World, replay};
use strafix_demo::self_test::{BuiltInRun, RUNS};
use strafix_demo::{App, Board, Buttons, COURSE, Game, Gauge, RULESET};

const NONE: [State; 2] = [High, High];
const LEFT: [State; 2] = [Low, High];
const RIGHT: [State; 2] = [High, Low];
const BOTH: [State; 2] = [Low, Low];

fn course() -> World<'static> {
    World::from_bytes(COURSE).unwrap()
}

/// The player after each state of the buttons has been held for its number of ticks.
fn play(holds: &[([State; 2], usize)]) -> Player {
    let reads: Vec<_> = holds.iter().flat_map(|&(states, ticks)| vec![states; ticks]).collect();
    let pin = |side: usize| {
        Mock::new(&reads.iter().map(|states| Transaction::get(states[side])).collect::<Vec<_>>())
    };
    let mut buttons = Buttons { left: pin(0), right: pin(1) };
    let (world, rules) = (course(), RULESET.validate().unwrap());
    let mut game = Game::new(&world, &rules);
    reads.iter().for_each(|_| game.tick(&mut buttons).unwrap());
    buttons.left.done();
    buttons.right.done();
    *game.player()
}

#[test]
fn with_no_button_the_player_runs() {
    let player = play(&[(NONE, 80)]);
    assert!(player.on_ground);
    assert_eq!(player.speed().round(), RULESET.speed.run);
}

#[test]
fn each_button_hops_and_steers_its_own_way() {
    let ahead = play(&[(NONE, 80)]).velocity;
    for (button, sign) in [(LEFT, 1.0), (RIGHT, -1.0)] {
        let player = play(&[(NONE, 80), (button, 15)]);
        let ([x, y, _], [new_x, new_y, _]) = (ahead.to_f64(), player.velocity.to_f64());
        assert!(!player.on_ground);
        assert!(sign * (x * new_y - y * new_x) > 0.0);
    }
}

#[test]
fn weaving_is_faster_than_running() {
    let player = play(&[(NONE, 80), (LEFT, 15), (RIGHT, 30), (LEFT, 30), (RIGHT, 30), (LEFT, 30)]);
    assert!(player.speed() > RULESET.speed.run * 5 / 4, "{}", player.speed());
}

#[test]
fn both_buttons_go_back_to_the_start() {
    assert_eq!(play(&[(NONE, 50), (LEFT, 20), (BOTH, 1), (NONE, 9)]), play(&[(NONE, 9)]));
}

#[test]
fn the_gauge_lights_a_share_of_its_leds_one_row_at_a_time() {
    let pin = |states: &[State]| {
        Mock::new(&states.iter().map(|&state| Transaction::set(state)).collect::<Vec<_>>())
    };
    // Three of the four, on both rows; then none; then far past the end of the scale.
    let rows = [pin(&[High, Low, Low, Low]), pin(&[Low, High, Low, High])];
    let columns = [pin(&[Low, High, High, Low]), pin(&[Low, Low, High, Low])];
    let order = &[(0, 0), (0, 1), (1, 1), (1, 0)];
    let mut gauge = Gauge::new(rows.clone(), columns.clone(), order);
    for speed in [750, 750, 0, u32::MAX] {
        gauge.scan(speed).unwrap();
    }
    rows.into_iter().chain(columns).for_each(|mut pin| pin.done());
}

#[test]
fn the_built_in_runs_pass_and_a_changed_one_fails() {
    assert_eq!(RUNS.len(), 4);
    for run in RUNS {
        assert!(run.passes(&course()), "{}", run.name);
        let cut_short = BuiltInRun { replay: &run.replay[..run.replay.len() - 1], ..*run };
        assert!(!cut_short.passes(&course()));
    }
}

/// A button that is up, or an LED that nobody watches.
struct Idle;

impl ErrorType for Idle {
    type Error = Infallible;
}

impl InputPin for Idle {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(true)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(false)
    }
}

impl OutputPin for Idle {
    fn set_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

#[derive(Default)]
struct Serial {
    from_host: VecDeque<u8>,
    to_host: Vec<u8>,
}

impl embedded_io::ErrorType for Serial {
    type Error = Infallible;
}

impl embedded_io::ReadReady for Serial {
    fn read_ready(&mut self) -> Result<bool, Infallible> {
        Ok(!self.from_host.is_empty())
    }
}

impl embedded_io::Read for Serial {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Infallible> {
        bytes[0] = self.from_host.pop_front().unwrap();
        Ok(1)
    }
}

impl embedded_io::Write for Serial {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.to_host.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// Runs the app for `span_us` of a clock that wraps round meanwhile, and jumps 700 µs at each
/// reading. Returns how many ticks the game played, and what the host heard.
fn run_app(span_us: u32, from_host: Vec<u8>) -> (u32, Vec<u8>) {
    const START_US: u32 = u32::MAX - 123_456;
    let elapsed_us = Cell::new(0);
    let mut board = Board {
        serial: Serial { from_host: from_host.into(), ..Serial::default() },
        now_us: || START_US.wrapping_add(elapsed_us.replace(elapsed_us.get() + 700)),
        buttons: Buttons { left: Idle, right: Idle },
        gauge: Gauge::new([Idle], [Idle], &[(0, 0)]),
    };
    let (world, rules) = (course(), RULESET.validate().unwrap());
    let mut app = App::new(&world, &rules, START_US);
    while elapsed_us.get() < span_us {
        let Ok(()) = app.poll(&mut board);
    }
    (app.game().player().tick, board.serial.to_host)
}

/// The bytes that a host sends for `replay`.
fn upload(replay: &[u8]) -> Vec<u8> {
    let chunks = replay.chunks(MAX_PAYLOAD).map(Message::Chunk);
    let messages = [Message::Begin].into_iter().chain(chunks).chain([Message::End]);
    let frames = messages.zip(0..).map(|(message, sequence)| Frame { sequence, message });
    frames.flat_map(|frame| frame.send(<[u8]>::to_vec)).collect()
}

fn contains(wire: &[u8], wanted: impl Fn(Message<'_>) -> bool) -> bool {
    let mut deframer = Deframer::default();
    wire.iter().any(|&byte| deframer.push(byte).is_some_and(|frame| wanted(frame.unwrap().message)))
}

#[test]
fn the_game_keeps_to_the_tick_rate_of_its_rules() {
    assert_eq!(RULESET.tick_ms, 10);
    assert_eq!(run_app(3_005_000, Vec::new()).0, 300);
}

#[test]
fn a_replay_from_the_host_is_answered_with_its_checksum() {
    let run = replay::verify(RUNS[0].replay, &course()).unwrap();
    let verified = Message::Verified { ticks: run.ticks, checksum: run.player.checksum() };
    assert!(contains(&run_app(1, upload(RUNS[0].replay)).1, |message| message == verified));
}

#[test]
fn a_host_that_stops_mid_replay_gets_an_error_and_the_game_goes_on() {
    let (ticks, heard) = run_app(4_000_000, upload(RUNS[0].replay)[..300].to_vec());
    assert!(contains(&heard, |message| matches!(message, Message::Refused(_))));
    // Of the 4 s, 0.42 s went on two readings of the clock for each byte, and 3 s on silence.
    assert_eq!(ticks, 58);
}
