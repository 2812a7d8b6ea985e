//! Hints, reviews and endgames to practise, and the reader of other programs' games. `docs/coach.md` explains the measures.
//! Internal to twenty48: anything here may change in any release.

mod accuracy;
mod assessment;
mod coach;
mod endgame;
mod fit;
mod gamble;
mod habit;
mod hint;
pub mod import;
pub mod json;
mod judge;
mod label;
mod lessons;
mod luck;
mod reason;
mod review;
mod risk;
mod ruling;
mod tally;
mod verdict;
mod words;

pub use accuracy::Accuracy;
pub use assessment::Figures;
pub use coach::{Coach, Terms};
pub use endgame::{Examiner, Grade, NewTile, endgames};
pub use fit::fitting_level;
pub use habit::{Habit, HabitCost, Habits};
pub use hint::{Advice, Hint};
pub use judge::Basis;
pub use label::Label;
pub use lessons::{Collapse, Endgame, Lesson, Lessons, TurningPoint};
pub use reason::{Reason, explain};
pub use review::{Review, ReviewError};
pub use tally::Tally;
pub use twenty48_levels::Level;
pub use verdict::{Alternative, BadLuck, Gamble, Mistake, Verdict};
pub use words::{capitalised, exact_percent, percent};
