//! The endgames in which exact tables guide the network, and which moves a table allows there.

use twenty48_boards::Cells;
use twenty48_game::{Board, SpawnOdds};
use twenty48_tables::{Formation, Leeway, Problem};

use crate::{Decision, arrangement::tiles_from};

/// A table looks no further than its tile. Of the moves whose chance is within this share of the best, the network,
/// which sees what comes after, may choose any.
const TOLERANCE: f64 = 1e-4;
/// From this chance up the tile is near, and the network knows best where to make it.
pub const NEARLY_CERTAIN: f64 = 0.998;

#[derive(Clone, Copy, Debug)]
pub struct Endgame {
    /// A typical board's large tiles, as ranks.
    pub large_tiles: &'static str,
    /// A rank.
    pub goal: u8,
    /// A table counts a broken formation as lost, but the network can often play on. So with a smaller chance than
    /// this, the network does better alone.
    pub least_chance: f64,
}

impl Endgame {
    /// No endgame has fewer tiles from 64 up.
    pub(crate) const FEWEST_TILES: usize = 5;

    /// A quick test, which most boards of a game fail.
    #[inline]
    pub(crate) fn is_possible_on(cells: &Cells) -> bool {
        tiles_from(cells, 6) >= Self::FEWEST_TILES
    }

    /// In the order in which they are tried.
    pub const ALL: [Self; 5] = [
        Self { large_tiles: "bcde a900 0000 0000", goal: 9, least_chance: 0.55 },
        Self { large_tiles: "bcde a000 0000 0000", goal: 9, least_chance: 0.5 },
        Self { large_tiles: "bcde 8000 0000 0000", goal: 8, least_chance: 0.5 },
        Self { large_tiles: "edc0 9ab0 0000 0000", goal: 9, least_chance: 0.02 },
        Self { large_tiles: "edc0 8ab0 0000 0000", goal: 8, least_chance: 0.02 },
    ];

    pub fn large_tiles(&self) -> Board {
        self.large_tiles.parse().expect("the endgames' boards are valid")
    }

    pub fn formation(&self) -> Formation {
        Formation::of_tiles(&self.large_tiles(), self.goal)
    }

    /// For a table that covers the board. Elsewhere than in these endgames, a family is taken to be as easily left as the first.
    pub(super) fn least_chance_in(problem: &Problem, board: &Board) -> f64 {
        let covers = |endgame: &&Self| {
            Some(endgame.goal) == problem.goal
                && endgame.formation().canonical() == Formation::of_tiles(board, endgame.goal).canonical()
        };
        let otherwise =
            if matches!(problem.leeway, Leeway::Family(_)) { Self::ALL[0].least_chance } else { 0.0 };
        Self::ALL.iter().find(covers).map_or(otherwise, |endgame| endgame.least_chance)
    }

    /// `None` if the goal itself spawns.
    pub fn problem(&self, odds: SpawnOdds) -> Option<Problem> {
        Problem::endgame(self.formation(), odds, self.goal, false).ok()
    }
}

/// Which of up, right, down and left are as good as the best of a table's `chances`.
pub fn allowed_moves(chances: &Decision) -> [bool; 4] {
    let mut allowed = [false; 4];
    for rated in &chances.moves {
        allowed[rated.direction as usize] = rated.value >= (1.0 - TOLERANCE) * chances.top();
    }
    allowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_leaves_a_poor_chance_as_the_held_table_of_the_board_would() {
        for (table, board, least) in [
            ("442t_512", "edcb9a4300220000", 0.55),
            ("L3f_512", "edc4ba9300220000", 0.02),
            ("t_64", "cb18a92713452341", 0.55),
            ("XXXoXXXoXXoooooo_256", "fed2cba198000001", 0.0),
        ] {
            let problem = Problem::named(&format!("{table}_2-90_4-10")).unwrap();
            assert_eq!(Endgame::least_chance_in(&problem, &board.parse().unwrap()), least, "{table}");
        }
    }
}
