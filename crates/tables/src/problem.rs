//! What there is to solve, and its rules on the plain board.

use std::fmt;

use twenty48_boards::spawns;
use twenty48_game::{Board, Rules, Size, SpawnOdds, parse_tile, tile_value};

use crate::{Error, Formation, Leeway, Pattern, family::Allowed};

/// In an endgame's boards, large tiles have the ranks from this one up. They all differ, so they never merge.
pub(crate) const LARGE: u8 = 24;
const MAX_ENDGAME_GOAL: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub size: Size,
    pub odds: SpawnOdds,
    /// The rank of the tile whose chance is wanted. Without one, values are expected scores.
    pub goal: Option<u8>,
    /// In canonical form, so that one table serves every rotation and reflection.
    pub formation: Option<Formation>,
    pub leeway: Leeway,
}

impl Problem {
    pub const MAX_SMALL_CELLS: usize = 9;

    pub fn small(size: Size, odds: SpawnOdds, goal: Option<u8>) -> Result<Self, Error> {
        if size.cells() > Self::MAX_SMALL_CELLS {
            return Err(Error::Invalid(format!(
                "{size} is too large to solve: the limit is nine cells, or a 4x4 formation"
            )));
        }
        goal.map(|goal| Rules::new(size, odds).with_goal(goal))
            .transpose()
            .map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(Self { size, odds, goal, formation: None, leeway: Leeway::Held })
    }

    pub fn endgame(formation: Formation, odds: SpawnOdds, goal: u8, may_shift: bool) -> Result<Self, Error> {
        let leeway = if may_shift { Leeway::OneMove } else { Leeway::Held };
        Self::of_pattern(Pattern { formation, leeway }, odds, goal)
    }

    pub fn of_pattern(
        Pattern { formation, leeway }: Pattern,
        odds: SpawnOdds,
        goal: u8,
    ) -> Result<Self, Error> {
        if !(1..=14).contains(&formation.tiles()) {
            return Err(Error::Invalid("a formation has 1 to 14 large tiles".into()));
        }
        if !(odds.max_rank() + 1..=MAX_ENDGAME_GOAL).contains(&goal) {
            let (least, most) = (tile_value(odds.max_rank() + 1), tile_value(MAX_ENDGAME_GOAL));
            return Err(Error::Invalid(format!("an endgame's goal is a tile from {least} to {most}")));
        }
        let formation = formation.canonical();
        Ok(Self { size: Size::CLASSIC, odds, goal: Some(goal), formation: Some(formation), leeway })
    }

    /// Its family, or else its formation as `describe` gives it, or else its size.
    fn board(&self, describe: impl Fn(Formation) -> String) -> String {
        match self.leeway {
            Leeway::Family(family) => family.to_string(),
            _ => self.formation.map_or(self.size.to_string(), describe),
        }
    }

    fn if_shifting(&self, text: &'static str) -> &'static str {
        if self.leeway == Leeway::OneMove { text } else { "" }
    }

    /// What players call it, whatever the goal: `block`, `block+shift`, `L3f`, a drawing or a size.
    pub fn board_name(&self) -> String {
        self.board(Formation::name) + self.if_shifting("+shift")
    }

    /// The name of its file, without the ending: `3x3_score_2-90_4-10`, `L3f_256_2-90_4-10`, or
    /// `XXXoXXXooooooooo+shift_512_2-90_4-10`.
    pub fn name(&self) -> String {
        let board = self.board(|formation| formation.to_string().replace('/', "").replace('.', "o"));
        let shift = self.if_shifting("+shift");
        let aim = self.goal.map_or("score".into(), |goal| tile_value(goal).to_string());
        format!("{board}{shift}_{aim}_{}", self.odds.to_string().replace(':', "-").replace(',', "_"))
    }

    /// The command that makes its table.
    pub fn command(&self) -> String {
        let option = if self.formation.is_some() { "--formation" } else { "--size" };
        let board = self.board(String::from);
        let goal = self.goal.map(|goal| format!(" --goal {}", tile_value(goal))).unwrap_or_default();
        let odds =
            if self.odds == SpawnOdds::default() { String::new() } else { format!(" --spawn {}", self.odds) };
        format!("twenty48 solve {option} {board}{goal}{}{odds}", self.if_shifting(" --shift"))
    }

    /// The problem that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let (board, rest) = name.split_once('_')?;
        let (aim, odds) = rest.split_once('_')?;
        let (goal, odds) = (parse_tile(aim).ok(), odds.replace('-', ":").replace('_', ",").parse().ok()?);
        let problem = match board.trim_end_matches("+shift").replace('o', ".").parse::<Pattern>() {
            Ok(pattern) if board.ends_with("+shift") => Self::endgame(pattern.formation, odds, goal?, true),
            Ok(pattern) => Self::of_pattern(pattern, odds, goal?),
            Err(_) => Self::small(board.parse().ok()?, odds, goal),
        };
        problem.ok().filter(|problem| problem.name() == name)
    }

    /// The ways in which its large tiles may stand, up to symmetry.
    pub fn placements(&self) -> usize {
        self.allowed().placements().len()
    }

    /// A small board has one placement, with no large tile.
    pub(crate) fn allowed(&self) -> Allowed {
        Allowed::new(self.formation.unwrap_or(Formation(0)), self.leeway)
    }

    /// A real board as the solver sees it, if this is its problem and the goal is still to be made.
    ///
    /// In an endgame, the tiles from the goal up must stand in the formation. They must all differ too, since equal
    /// ones might merge.
    pub fn position_of(&self, board: &Board) -> Option<Board> {
        let (Some(goal), Some(_)) = (self.goal, self.formation) else {
            return Some(*board).filter(|_| board.size() == self.size && !self.is_won(board));
        };
        let ranks = Some(board.ranks()).filter(|_| board.size() == self.size)?;
        let is_repeated = |(cell, &rank): (usize, &u8)| rank >= goal && ranks[..cell].contains(&rank);
        let large = Formation::of_tiles(board, goal);
        let fits = !ranks.iter().enumerate().any(is_repeated) && self.allowed().contains(large);
        fits.then(|| with_large_tiles(board, large))?
    }

    /// A 4×4 board as the solver sees it, whatever tiles stand on the cells of `drawn`. A board whose own large tiles
    /// stand in another view of the formation is taken as it is.
    pub fn position_with(&self, board: &Board, drawn: Formation) -> Result<Board, Error> {
        let (goal, ranks) = (self.goal.unwrap_or(u8::MAX), board.ranks());
        let own = Formation::of_tiles(board, goal);
        let large = if self.allowed().contains(own) { own } else { drawn };
        if let Leeway::Family(family) = self.leeway
            && own != large
            && own.tiles() > 0
        {
            return Err(Error::Invalid(format!(
                "the board does not fit {family}, which has {} large tiles, as in {drawn}: the board's stand in {own}",
                drawn.tiles()
            )));
        }
        // Leaving all of its cells empty is one way to draw a formation.
        let is_blank = (0..ranks.len()).all(|cell| !large.contains(cell) || ranks[cell] == 0);
        for (cell, &rank) in ranks.iter().enumerate() {
            let fault = match large.contains(cell) {
                true if rank == 0 && !is_blank => "is empty",
                false if rank > goal => "has a large tile",
                _ => continue,
            };
            let (row, column) = (cell / 4 + 1, cell % 4 + 1);
            return Err(Error::Invalid(format!(
                "the board does not fit the formation {drawn}: row {row}, column {column} {fault}"
            )));
        }
        with_large_tiles(board, large).ok_or(Error::NotCovered)
    }

    pub(crate) fn large_tiles(&self, position: &Board) -> Formation {
        Formation::of(|cell| self.formation.is_some() && position.ranks()[cell] >= LARGE)
    }

    pub fn is_won(&self, position: &Board) -> bool {
        let largest_free = if self.formation.is_some() { LARGE } else { u8::MAX };
        self.goal.is_some_and(|goal| position.ranks().iter().any(|rank| (goal..largest_free).contains(rank)))
    }

    /// Each board that a new game may start with, and its chance.
    pub(crate) fn openings(&self) -> Vec<(Board, f64)> {
        let empty = Board::empty(self.size);
        let second = |(board, chance): (Board, f64)| {
            Vec::from_iter(spawns(&board, &self.odds).map(|(both, its)| (both, chance * its)))
        };
        spawns(&empty, &self.odds).flat_map(second).collect()
    }
}

pub(crate) fn with_large_tiles(board: &Board, large: Formation) -> Option<Board> {
    let rank = |(cell, &rank): (usize, &u8)| if large.contains(cell) { LARGE + cell as u8 } else { rank };
    Board::from_ranks(board.size(), &board.ranks().iter().enumerate().map(rank).collect::<Vec<_>>()).ok()
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board(String::from);
        let aim = self.goal.map_or("the score".into(), |goal| tile_value(goal).to_string());
        let shift = self.if_shifting(" with shifts");
        write!(f, "{board}{shift} for {aim}, new tiles {}", self.odds)
    }
}
