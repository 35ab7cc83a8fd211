//! Two peers in one process, each played by a bot.

use std::net::SocketAddr;

use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType};
use ggrs::{SessionBuilder, SessionState};
use strafix::technique::workload::Bot;
use strafix::{Input, World};

use crate::Result;
use crate::game::{Config, Game, State};
use crate::link::BadLink;

pub struct Peer<'a> {
    pub game: Game<'a>,
    /// The state after each number of ticks, as last simulated.
    pub history: Vec<State>,
    session: P2PSession<Config>,
    handle: usize,
    bot: Bot,
    /// The bot's input, and the frame that it is for.
    next: (i32, Input),
}

/// Plays until both peers know each other's inputs for `ticks` ticks. `pace` is called once a frame.
pub fn play<'a>(world: World<'a>, ticks: i32, pace: impl Fn()) -> Result<[Peer<'a>; 2]> {
    let ((first, first_address), (second, second_address)) = (BadLink::open(1)?, BadLink::open(2)?);
    let mut peers =
        [Peer::new(world, 0, first, second_address)?, Peer::new(world, 1, second, first_address)?];
    // A correction is applied on the frame after it arrives.
    while peers.iter().any(|peer| peer.session.confirmed_frame() < ticks + 16) {
        peers.iter_mut().try_for_each(Peer::frame)?;
        pace();
    }
    Ok(peers)
}

impl<'a> Peer<'a> {
    fn new(world: World<'a>, handle: usize, link: BadLink, other: SocketAddr) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_max_prediction_window(12)
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .add_player(PlayerType::Local, handle)?
            .add_player(PlayerType::Remote(other), 1 - handle)?
            .start_p2p_session(link)?;
        let (game, bot) = (Game::new(world)?, Bot::new(handle as u32));
        Ok(Self { history: vec![game.state], game, session, handle, bot, next: (-1, Input::IDLE) })
    }

    fn frame(&mut self) -> Result<()> {
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. } = event {
                return Err(format!("{event:?}").into());
            }
        }
        if self.session.current_state() != SessionState::Running {
            self.session.poll_remote_clients();
            return Ok(());
        }
        if self.next.0 != self.session.current_frame() {
            self.next = (self.session.current_frame(), self.bot.input());
        }
        self.session.add_local_input(self.handle, self.next.1)?;
        for request in self.session.advance_frame()? {
            let steps = matches!(request, GgrsRequest::AdvanceFrame { .. });
            self.game.handle(request)?;
            if steps {
                self.history.truncate(self.game.state.players[0].tick as usize);
                self.history.push(self.game.state);
            }
        }
        Ok(())
    }
}
