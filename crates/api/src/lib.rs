//! The requests that the page makes, and their replies. Internal to twenty48: the protocol may change in any
//! release. `web/js/engine/protocol.js` is the page's side of it.
//!
//! No game is held here. Each request carries its position, so a restarted server has lost nothing.

mod error;
mod games;
mod position;
mod steps;
mod thinking;
mod whole_game;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use twenty48_ai::Machine;
use twenty48_network::Network;

pub use crate::error::{Error, ErrorKind};
use crate::{position::Position, thinking::Thinkers, whole_game::WholeGame};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Describe { rows: usize, columns: usize },
    Start(games::Start),
    Look { position: Position, help: position::HelpFlags },
    Replay { position: Position, steps: String },
    Export(WholeGame),
    Think(thinking::Think),
    Play(thinking::Play),
}

/// A request that starts with this is not JSON: the rest is a file's bytes, in whatever encoding it was saved.
const IMPORT: &[u8] = b"import\n";
/// The largest request, which holds a whole record.
pub const MAX_BULK_BYTES: usize = IMPORT.len() + twenty48_game::Record::MAX_BYTES;

/// Answers requests. Any number of threads may call it at once.
pub struct Engine {
    thinkers: Thinkers,
}

impl Engine {
    /// `network` is asked whenever a player needs one. Without it, the next strongest player stands in.
    pub fn new(machine: Machine, network: impl Fn() -> Option<Arc<Network>> + Send + Sync + 'static) -> Self {
        Self { thinkers: Thinkers::new(machine, Box::new(network)) }
    }

    /// Answers one JSON request with JSON. Thinking ends early once `abandoned` is true.
    pub fn answer(&self, request: &[u8], abandoned: &(dyn Fn() -> bool + Sync)) -> Result<String, Error> {
        if let Some(file) = request.strip_prefix(IMPORT) {
            return json(&WholeGame::read(file)?);
        }
        match serde_json::from_slice(request)? {
            Request::Describe { rows, columns } => json(&self.thinkers.describe(rows, columns)?),
            Request::Start(start) => json(&games::start(&start)?),
            Request::Look { position, help } => json(&games::look(&position.game()?, help.into())),
            Request::Replay { position, steps } => json(&games::replay(position.game()?, &steps)?),
            Request::Export(game) => json(&game.record()?.to_string()),
            Request::Think(think) => json(&self.thinkers.think(&think, abandoned)?),
            Request::Play(play) => json(&self.thinkers.play(&play, abandoned)?),
        }
    }
}

fn json(reply: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(reply)?)
}
