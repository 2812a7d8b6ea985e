//! The players and their kernels. Internal to twenty48: anything here may change in any release.
//!
//! A front end turns what its user asked for into a [`Choice`], has that checked into a [`Recipe`], and asks the
//! [`Adviser`] for a [`Decision`]. To write a new AI, copy `players/weighted.rs` and add it to [`PLAYERS`].

mod adviser;
pub mod arrangement;
mod bench;
mod choice;
mod decision;
mod endgames;
mod guest;
mod kind;
mod machine;
mod offer;
mod pace;
mod player;
mod players;
mod random;
mod rollout;
mod search;
mod settings;
mod turn;
mod weights;

pub use adviser::{Adviser, LentPlayer};
pub use bench::Workout;
pub use choice::{Choice, IfMissing};
pub use decision::{Decision, Exact, MoveRisk, MoveValue, Scale, Unit};
pub use endgames::{Aim, Endgame, Endgames, Knowledge, TableReader, values_in};
pub use guest::{Answer, Fault, Guest, OwnAi, Reply};
pub use kind::{Missing, Needs, PlayerKind, Recipe, Sizes};
pub use machine::Machine;
pub use offer::Offer;
pub use pace::{Allowance, Pace};
pub use player::{Pick, Player, REFLEX_SEATS, Reflex};
pub use players::{GUEST, PLAYERS, Part, join_parts, play_share};
pub use random::player_seed;
pub use rollout::Share;
#[cfg(feature = "batch")]
pub use search::batch::BatchSearch;
pub use settings::{Setting, Settings, SetupError};
pub use turn::{Stop, Turn};
pub use twenty48_boards::{InstructionSet, Workers};
pub use weights::Weights;
