use anyhow::Result;
use twenty48_ai::Endgame;
use twenty48_game::{Size, SpawnOdds, parse_tile, tile_value};
use twenty48_tables::{Pattern, Question};

use crate::{board_input::read_sure_board, failure::bad_input, options::Threads};

/// An X in a typed board stands for a tile of this rank, which is above any goal.
const DRAWN_RANK: u8 = 16;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twenty48 solve --size 3
  twenty48 solve --size 2x4 --goal 512 --json
  twenty48 solve --formation XXX./XXX./..../.... --goal 512
  twenty48 solve --formation t --goal 256
  twenty48 solve --goal 128 --board \"X X X 0/X X X 0/X X 4 2/2 2 2 2\"
  twenty48 solve --for-network
  twenty48 solve --list

Tables are kept in the platform's cache folder, or in TWENTY48_CACHE. The player exact, hint and review use them.")]
pub struct Options {
    /// A board of up to nine cells, as 3 or 2x4
    #[arg(long)]
    size: Option<Size>,
    /// Where a 4x4 endgame's large tiles stand, drawn with X or named: block (or L3), 442, snake, perimeter, LL, 4431
    /// and the like. In t, L3f, 442t, 4432f, 4442f, 4442ff and freeN, some or all of them may move about
    #[arg(long, value_name = "CELLS", requires = "goal", allow_hyphen_values = true)]
    formation: Option<Pattern>,
    /// Allow moves that shift the large tiles, so long as they stay within one move of the formation
    #[arg(long)]
    shift: bool,
    /// Solve for the chance of making TILE [default: for the expected score]
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    goal: Option<u8>,
    /// New tiles and their odds in percent [default: 2:90,4:10]
    #[arg(long, value_name = "ODDS")]
    spawn: Option<SpawnOdds>,
    /// Give this board's value, with the player to move. In an endgame, X or any tile may stand for a large one
    #[arg(long)]
    board: Option<String>,
    /// Make the five endgames that guide the player network under --set tables=2
    #[arg(long, conflicts_with_all = ["size", "formation", "shift", "goal", "board", "list", "delete"])]
    for_network: bool,
    /// Only state the time, memory and disk space that it would take
    #[arg(long)]
    pub estimate: bool,
    /// List the tables in the cache
    #[arg(long, conflicts_with_all = ["size", "formation", "shift", "goal", "spawn", "board", "estimate", "delete"])]
    pub list: bool,
    /// Delete the table that --list calls NAME, or all, or without a name the one that the other options describe
    #[arg(long, value_name = "NAME", conflicts_with_all = ["board", "estimate"])]
    pub delete: Option<Option<String>>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub threads: Threads,
}

impl Options {
    pub fn describes_a_table(&self) -> bool {
        self.size.is_some()
            || self.formation.is_some()
            || self.goal.is_some()
            || self.spawn.is_some()
            || self.shift
    }

    pub fn questions(&self) -> Result<Vec<Question>> {
        if !self.for_network {
            return Ok(vec![self.question()?]);
        }
        let question = |endgame: &Endgame| {
            let problem = endgame.problem(self.spawn.unwrap_or_default());
            let problem =
                problem.ok_or_else(|| bad_input("the network's endgames need new tiles below 256"))?;
            Ok(Question { problem, board: None })
        };
        Endgame::ALL.iter().map(question).collect()
    }

    pub fn question(&self) -> Result<Question> {
        let size = self.size.or(self.formation.map(|_| Size::CLASSIC));
        let board =
            self.board.as_ref().map(|text| read_sure_board(&with_drawn_tiles(text), size)).transpose()?;
        let odds = self.spawn.unwrap_or_default();
        Question::new(size, self.formation, self.goal, self.shift, odds, board).map_err(bad_input)
    }
}

/// Replaces each X that is a word of its own. The board reader would take it for an empty cell.
fn with_drawn_tiles(text: &str) -> String {
    let is_separator = |c: char| c.is_whitespace() || "/,;|[]".contains(c);
    let piece = |piece: &str| match piece.trim_end_matches(is_separator) {
        "X" | "x" => format!("{}{}", tile_value(DRAWN_RANK), &piece[1..]),
        _ => piece.into(),
    };
    text.split_inclusive(is_separator).map(piece).collect()
}
