//! Solves small boards and 4×4 endgames exactly. Internal to twenty48: anything here may change in any release.
//!
//! A [`Problem`] says what to solve. A [`Shelf`] finds its [`Table`] in the cache, or has the solver make it.
//! `docs/tables.md` explains the method.

mod blocks;
mod budget;
mod coding;
mod effort;
mod error;
mod estimate;
mod family;
mod folder;
mod formation;
mod journal;
mod kernel;
mod layout;
mod numbering;
mod passes;
mod plain;
mod problem;
mod question;
mod set;
mod shelf;
mod solver;
mod stored;
mod table;
mod thinning;

pub use budget::{Entry, MAX_CACHED_TABLE_BYTES};
pub use effort::{Effort, News};
pub use error::Error;
pub use estimate::Estimate;
pub use family::{Family, Leeway, Pattern};
pub use formation::Formation;
pub use plain::{MoveValues, PlainSolver};
pub use problem::Problem;
pub use question::{Answer, Question};
pub use shelf::Shelf;
pub use table::{Summary, Table};
