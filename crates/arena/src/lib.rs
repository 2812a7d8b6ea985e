//! Players play seeded games in bulk, and their results are kept, reported and compared. Internal to twenty48:
//! anything here may change in any release.
//!
//! An [`Arena`] says which games to play, and a [`Run`] plays them for one player. A [`Scorebook`] follows the run
//! and ends with a [`Report`]. A [`Comparison`] sets several reports side by side.

mod answers;
mod arena;
pub mod benchmark;
pub mod chart;
mod comparison;
pub mod exam;
mod guest;
mod live_game;
mod on_illegal;
mod outcome;
mod possible;
pub mod proof;
mod rated;
mod records;
mod report;
mod results;
mod results_file;
mod run;
mod scorebook;
mod sequential;
mod sprint;
mod stages;
mod statistics;
mod table;
mod tally;
mod verify;

pub use answers::{direction_named, move_in, quoted};
pub use arena::Arena;
pub use comparison::Comparison;
pub use guest::Foul;
pub use on_illegal::OnIllegal;
pub use outcome::{Ending, Outcome, milliseconds};
pub use rated::Rated;
pub use records::RecordFolder;
pub use report::{Report, Workforce};
pub use results::{Entrant, Results};
pub use results_file::{ResultsFile, merge};
pub use run::{Collector, Observer, Run};
pub use scorebook::Scorebook;
pub use sequential::{SequentialTest, Verdict};
pub use stages::StageCounts;
pub use statistics::{Estimate, Summary};
pub use tally::Tally;
pub use verify::Verification;
