//! Has a board verify replays, over a serial port.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serial2::SerialPort;
use strafix::link::{BAUD_RATE, Deframer, Frame, MAX_PAYLOAD, Message};

/// How long to wait for an answer before sending a message again.
const PATIENCE: Duration = Duration::from_secs(1);
/// The wait after the device reports damage. Sending at once could overrun a device that is busy
/// with a good copy.
const SETTLING: Duration = Duration::from_millis(250);
const ATTEMPTS: u32 = 8;

/// What a device made of a replay.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// It reached every checksum in the replay.
    Verified { ticks: u64, checksum: String },
    /// It did not, for this reason.
    Refused(String),
}

impl std::fmt::Display for Answer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Verified { ticks, checksum } => write!(out, "{ticks} ticks, checksum {checksum}"),
            Self::Refused(why) => write!(out, "refused: {why}"),
        }
    }
}

/// Carries bytes both ways.
pub trait Line {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;
    /// The next byte, unless none comes within `limit`.
    fn receive(&mut self, limit: Duration) -> io::Result<Option<u8>>;
}

impl Line for SerialPort {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn receive(&mut self, limit: Duration) -> io::Result<Option<u8>> {
        let mut byte = [0];
        self.set_read_timeout(limit)?;
        match SerialPort::read_exact(self, &mut byte) {
            Err(error) if error.kind() == ErrorKind::TimedOut => Ok(None),
            result => result.map(|()| Some(byte[0])),
        }
    }
}

/// A board that runs a [`Server`](strafix::link::Server).
pub struct Device<L = SerialPort> {
    line: L,
    deframer: Deframer,
}

impl Device {
    pub fn open(path: &Path) -> Result<Self> {
        let port = SerialPort::open(path, BAUD_RATE)
            .and_then(|port| port.discard_input_buffer().map(|()| port))
            .with_context(|| format!("cannot open the serial port {}", path.display()))?;
        Ok(Self { line: port, deframer: Deframer::default() })
    }
}

impl<L: Line> Device<L> {
    /// Sends a replay of any length, a chunk at a time.
    pub fn verify(&mut self, mut replay: impl Read) -> Result<Answer> {
        let mut frame = Frame { sequence: 0, message: Message::Begin };
        let mut chunk = [0; MAX_PAYLOAD];
        loop {
            if let Some(answer) = self.exchange(frame)? {
                return Ok(answer);
            }
            let sequence = frame.sequence.wrapping_add(1);
            let message = match replay.read(&mut chunk)? {
                0 => Message::End,
                length => Message::Chunk(&chunk[..length]),
            };
            frame = Frame { sequence, message };
        }
    }

    /// Sends `frame` until it is answered, and returns the answer if that ends the transfer.
    fn exchange(&mut self, frame: Frame<'_>) -> Result<Option<Answer>> {
        for _ in 0..ATTEMPTS {
            frame.send(|bytes| self.line.send(bytes)).context("cannot write to the device")?;
            let mut deadline = Instant::now() + PATIENCE;
            while let Some(byte) = self.receive_by(deadline)? {
                let Some(Ok(reply)) = self.deframer.push(byte) else { continue };
                match (frame.message, reply.message) {
                    (_, Message::Health { passed: false }) => bail!("the device reports a fault"),
                    (_, Message::Repeat) => deadline = deadline.min(Instant::now() + SETTLING),
                    _ if reply.sequence != frame.sequence => {}
                    (Message::Begin | Message::Chunk(_), Message::Ready) => return Ok(None),
                    (Message::Chunk(_), Message::Working) => deadline = Instant::now() + PATIENCE,
                    (Message::Chunk(_) | Message::End, Message::Refused(why)) => {
                        return Ok(Some(Answer::Refused(why.replace(char::is_control, " "))));
                    }
                    (Message::End, Message::Verified { ticks, checksum }) => {
                        let checksum = format!("{checksum:016x}");
                        return Ok(Some(Answer::Verified { ticks, checksum }));
                    }
                    _ => {}
                }
            }
        }
        bail!("the device does not answer; check the port, and that it runs strafix's firmware")
    }

    fn receive_by(&mut self, deadline: Instant) -> Result<Option<u8>> {
        let Some(limit) = deadline.checked_duration_since(Instant::now()) else { return Ok(None) };
        self.line.receive(limit).context("cannot read from the device")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use strafix::link::Server;
    use strafix::replay::{Header, Recorder};
    use strafix::technique::workload::Bot;
    use strafix::{Floor, Player, Ruleset, Vec3};

    use super::*;

    /// A server at the end of a wire that passes each byte, either way, through `noise`.
    struct Wire<Noise> {
        server: Server<'static>,
        answers: VecDeque<u8>,
        noise: Noise,
    }

    impl<Noise: FnMut(u8) -> Option<u8>> Line for Wire<Noise> {
        fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
            for byte in bytes.iter().copied().filter_map(&mut self.noise) {
                self.server.receive(byte, &mut |answer| self.answers.extend(answer));
            }
            Ok(())
        }

        fn receive(&mut self, _: Duration) -> io::Result<Option<u8>> {
            Ok(std::iter::from_fn(|| self.answers.pop_front()).find_map(&mut self.noise))
        }
    }

    fn device(noise: impl FnMut(u8) -> Option<u8>) -> Device<impl Line> {
        let line = Wire { server: Server::new(&Floor, 1), answers: VecDeque::new(), noise };
        Device { line, deframer: Deframer::default() }
    }

    fn recording(ticks: u64) -> (Vec<u8>, Answer) {
        let rules = Ruleset::HL2.validate().unwrap();
        let (mut replay, mut bot, mut player) = (Vec::new(), Bot::new(3), Player::at(Vec3::ZERO));
        let header = Header::new(&rules, 1, &player);
        let mut recorder = Recorder::new(&header, |bytes| replay.extend(bytes));
        for _ in 0..ticks {
            let input = bot.input();
            player.step(input, &rules, &Floor);
            recorder.record(input, &player, |bytes| replay.extend(bytes));
        }
        recorder.finish(&player, |bytes| replay.extend(bytes));
        (replay, Answer::Verified { ticks, checksum: format!("{:016x}", player.checksum()) })
    }

    #[test]
    fn a_replay_of_more_chunks_than_the_sequence_counts_is_verified() {
        let (replay, answer) = recording(80_000);
        assert!(replay.len() > 256 * MAX_PAYLOAD);
        assert_eq!(device(Some).verify(&replay[..]).unwrap(), answer);
    }

    #[test]
    fn any_one_byte_lost_or_changed_on_the_wire_is_made_good() {
        let (replay, answer) = recording(150);
        let mut bytes_on_wire = 0;
        let counting = |byte| {
            bytes_on_wire += 1;
            Some(byte)
        };
        device(counting).verify(&replay[..]).unwrap();
        let faults: [fn(u8) -> Option<u8>; 3] = [|_| None, |_| Some(0), |byte| Some(byte ^ 16)];
        for (place, fault) in (0..bytes_on_wire).flat_map(|place| faults.map(|f| (place, f))) {
            let mut places = 0..;
            let noise = |byte| if places.next() == Some(place) { fault(byte) } else { Some(byte) };
            assert_eq!(device(noise).verify(&replay[..]).unwrap(), answer, "byte {place}");
        }
    }

    #[test]
    fn a_bad_replay_is_refused_and_the_next_one_verified() {
        let (replay, answer) = recording(500);
        let mut damaged = replay.clone();
        damaged[replay.len() - 40] ^= 1;
        let cases: [(&[u8], &str); 4] = [
            (&damaged, "integrity check"),
            (&replay[..replay.len() - 1], "cut short"),
            (b"", "not a strafix replay"),
            (b"some other file", "not a strafix replay"),
        ];
        let mut device = device(Some);
        for (bytes, reason) in cases {
            let refusal = device.verify(bytes).unwrap();
            assert!(
                matches!(&refusal, Answer::Refused(why) if why.contains(reason)),
                "{refusal:?}"
            );
            assert_eq!(device.verify(&replay[..]).unwrap(), answer);
        }
    }

    #[test]
    fn a_dead_line_is_an_error() {
        let error = device(|_| None).verify(&b""[..]).unwrap_err();
        assert!(error.to_string().contains("does not answer"));
    }
}
