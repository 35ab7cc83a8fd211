//! A UDP socket on loopback that behaves like a poor connection.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::ops::RangeInclusive;

use ggrs::{Message, NonBlockingSocket};

use crate::Result;

/// How many polls a packet is held for. A peer polls once a frame. The spread reorders packets.
const DELAY_POLLS: RangeInclusive<u64> = 3..=6;
const LOSS_PERCENT: u32 = 10;

pub struct BadLink {
    socket: UdpSocket,
    random: fastrand::Rng,
    polls: u64,
    /// Each with the poll on which it arrives.
    held: Vec<(u64, SocketAddr, Message)>,
}

impl BadLink {
    /// A link on a free port, and its address.
    pub fn open(seed: u64) -> Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        let (address, random) = (socket.local_addr()?, fastrand::Rng::with_seed(seed));
        Ok((Self { socket, random, polls: 0, held: Vec::new() }, address))
    }
}

impl NonBlockingSocket<SocketAddr> for BadLink {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if self.random.u32(..100) >= LOSS_PERCENT
            && let Ok(packet) = bincode::serialize(message)
        {
            // A packet that cannot be sent is one more that is lost.
            let _ = self.socket.send_to(&packet, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let mut packet = [0; 4096];
        while let Ok((length, from)) = self.socket.recv_from(&mut packet) {
            if let Ok(message) = bincode::deserialize(&packet[..length]) {
                self.held.push((self.polls + self.random.u64(DELAY_POLLS), from, message));
            }
        }
        self.polls += 1;
        let due = self.held.extract_if(.., |(arrival, ..)| *arrival < self.polls);
        due.map(|(_, from, message)| (from, message)).collect()
    }
}
