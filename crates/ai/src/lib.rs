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
mod oracle;
mod pace;
mod player;
mod players;
mod random;
mod recent;
mod rollout;
mod search;
mod settings;
mod sharing;
mod small_tables;
mod turn;

pub use adviser::{Adviser, LentPlayer};
pub use bench::Workout;
pub use choice::Choice;
pub use decision::{Decision, Exact, MoveValue, Scale, Unit};
pub use endgames::{Endgame, NEARLY_CERTAIN, allowed_moves};
pub use guest::{Answer, GUEST, OwnAi};
pub use kind::{Needs, PlayerKind, Recipe, Sizes};
pub use machine::Machine;
pub use offer::Offer;
pub use oracle::Oracle;
pub use pace::{Allowance, Pace};
pub use player::{Pick, Player, REFLEX_SEATS, Reflex};
pub use players::PLAYERS;
pub use random::player_seed;
pub use settings::{Setting, Settings, SetupError};
pub use sharing::{Note, Share, Sharing};
pub use small_tables::SmallTables;
pub use turn::{Stop, Turn};
pub use twenty48_boards::{InstructionSet, Workers};
