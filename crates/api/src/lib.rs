//! The requests that the page makes, and their replies. Internal to twenty48: the protocol may change in any
//! release. `web/js/engine/protocol.js` is the page's side of it.
//!
//! No game is held here. Each request carries its position, so a restarted server has lost nothing.

#[cfg(feature = "coach")]
mod bots;
#[cfg(feature = "coach")]
mod coaching;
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
use crate::{
    position::Position,
    thinking::{Thinkers, Thought},
    whole_game::WholeGame,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Describe {
        rows: usize,
        columns: usize,
    },
    Start(games::Start),
    Look {
        position: Position,
        help: position::HelpFlags,
    },
    Replay {
        position: Position,
        steps: String,
    },
    Place(games::Place),
    Export(WholeGame),
    Think(thinking::Think),
    Play(thinking::Play),
    #[cfg(feature = "coach")]
    Hint(thinking::Think),
    #[cfg(feature = "coach")]
    Review(coaching::ReviewRequest),
}

/// A request that starts with this is not JSON: the rest is a file's bytes, in whatever encoding it was saved.
const IMPORT: &[u8] = b"import\n";
/// An engine without the coach must state this limit too.
const MAX_IMPORT_BYTES: usize = 256 << 20;
#[cfg(feature = "coach")]
const _: () = assert!(MAX_IMPORT_BYTES == twenty48_coach::import::MAX_BYTES);
/// The largest request, which holds a whole record.
pub const MAX_BULK_BYTES: usize = IMPORT.len() + MAX_IMPORT_BYTES;

/// Answers requests. Any number of threads may call it at once.
pub struct Engine {
    thinkers: Thinkers,
    #[cfg(feature = "coach")]
    coaches: coaching::Coaches,
}

impl Engine {
    /// `network` is asked whenever a player needs one. Without it, the next strongest player stands in.
    pub fn new(machine: Machine, network: impl Fn() -> Option<Arc<Network>> + Send + Sync + 'static) -> Self {
        Self {
            thinkers: Thinkers::new(machine, Box::new(network)),
            #[cfg(feature = "coach")]
            coaches: Default::default(),
        }
    }

    /// Answers one JSON request with JSON. Thinking ends early once `abandoned` is true.
    pub fn answer(&self, request: &[u8], abandoned: &(dyn Fn() -> bool + Sync)) -> Result<String, Error> {
        #[cfg(feature = "coach")]
        if let Some(file) = request.strip_prefix(IMPORT) {
            return json(&coaching::import(file)?);
        }
        match serde_json::from_slice(request)? {
            Request::Describe { rows, columns } => json(&self.thinkers.describe(rows, columns)?),
            Request::Start(start) => json(&games::start(&start)?),
            Request::Look { position, help } => json(&games::look(&position.game()?, help.into())),
            Request::Replay { position, steps } => json(&games::replay(position.game()?, &steps)?),
            Request::Place(place) => json(&games::place(&place)?),
            Request::Export(game) => json(&game.record()?.to_string()),
            Request::Think(think) => json(&Thought::from(self.thinkers.think(&think, abandoned)?)),
            Request::Play(play) => json(&self.thinkers.play(&play, abandoned)?),
            #[cfg(feature = "coach")]
            Request::Hint(think) => json(&coaching::hint(&self.thinkers, &think, abandoned)?),
            #[cfg(feature = "coach")]
            Request::Review(review) => json(&self.coaches.review(&self.thinkers, &review, abandoned)?),
        }
    }
}

fn json(reply: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(reply)?)
}
