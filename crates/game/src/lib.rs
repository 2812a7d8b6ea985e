//! The rules of 2048, with no I/O and no AI.
//!
//! A [`Board`] slides, [`Rules`] say what spawns and what wins, a [`Game`] joins the two with a score and
//! a seed, and a [`Record`] is a whole game as text.
//!
//! Tiles are held as *ranks*: 0 is an empty cell, 1 is the tile 2, 11 is the tile 2048.
//!
//! ```
//! use twenty48_game::{Board, Direction, Game, Rules, Seed};
//!
//! let board: Board = "2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2".parse()?;
//! let slid = board.slide(Direction::Left).expect("the twos can merge");
//! assert_eq!(slid.board.to_string(), "4 4 0 0/0 0 0 0/8 0 0 0/2 0 0 0");
//! assert_eq!(slid.gained, 4);
//!
//! let mut game = Game::new(Rules::default(), Seed::new(7)?);
//! while Direction::ALL.into_iter().any(|direction| game.play(direction).is_some()) {}
//! assert!(game.board().is_dead());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(missing_docs)]

mod board;
mod direction;
mod errors;
mod game;
mod notation;
mod record;
mod rules;
mod seed;
mod size;
mod spawn;
mod text;

pub use board::{Board, Journey, Slid, Spawn, parse_tile, tile_value};
pub use direction::Direction;
pub use errors::{BoardError, RulesError};
pub use game::{Game, GameError, Step};
pub use notation::Reading;
pub use record::{Help, Record, RecordError, Split, Variation};
pub use rules::Rules;
pub use seed::Seed;
pub use size::Size;
pub use spawn::SpawnOdds;
pub use text::decode_text;
