//! Hints, reviews and endgames to practise, and the reader of other programs' games. `docs/coach.md` explains the measures.
//! Internal to twenty48: anything here may change in any release.

mod accuracy;
mod assessment;
mod bench;
mod coach;
mod endgame;
mod fit;
mod goal;
mod graph;
mod habit;
mod hazard;
mod hint;
pub mod import;
pub mod json;
mod judge;
mod label;
mod luck;
mod phrase;
mod reason;
mod report;
mod review;
mod risk;
mod ruling;
mod tally;
mod turning_point;
mod verdict;
mod words;

pub use accuracy::Accuracy;
pub use assessment::Figures;
pub use bench::Bench;
pub use coach::{Coach, Terms};
pub use endgame::{Examiner, Grade, NewTile, endgames};
pub use fit::fitting_level;
pub use graph::Graph;
pub use habit::{Habit, HabitCost, Habits};
pub use hazard::Hazard;
pub use hint::{Advice, Hint, Lead};
pub use label::Label;
pub use phrase::Phrase;
pub use reason::{Reason, explain};
pub use report::{Collapse, Endgame, Lesson, Report, TurningPoint};
pub use review::{Review, ReviewError};
pub use tally::Tally;
pub use twenty48_levels::Level;
pub use verdict::{Alternative, BadLuck, Fault, Finding, Kind, Trend, Verdict};
