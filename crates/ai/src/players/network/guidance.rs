//! What a table says of a board's moves, and how that changes the network's ranking of them.

use twenty48_boards::Cells;
use twenty48_game::Direction;

use super::points::LEAST_GAP;
use crate::{
    Aim, Decision, Endgame, Endgames, Knowledge, Machine, MoveValue, Recipe, Turn,
    endgames::{NEARLY_CERTAIN, allowed_moves},
};

/// A network has other ways to choose, so it soon gives up on a board that is not in a table.
const MAX_WORKED_OUT: usize = 100;

/// For up, right, down and left.
pub(super) struct Guidance {
    allowed: [bool; 4],
    /// Each move's chance against the best one's, where that says how good the move is.
    shares: [Option<f64>; 4],
}

impl Guidance {
    /// The recipe's tables, as they guide a network.
    pub fn sources(recipe: &Recipe, machine: &Machine) -> Endgames {
        let mut endgames =
            Endgames { leaves_poor_chances: true, ..Endgames::of_tables(recipe.tables.clone(), machine) };
        endgames.reader.max_worked_out = MAX_WORKED_OUT;
        endgames
    }

    #[inline]
    pub fn find(endgames: &Endgames, board: &Cells, turn: &Turn) -> Option<Self> {
        let look_up = || endgames.look_up(turn.board, Aim::Any, &|| turn.is_late_to_prepare());
        Endgame::is_possible_on(board).then(look_up)?.map(Self::of)
    }

    /// Tells `search` which moves are allowed, and corrects its ranking.
    pub fn lead(guidance: Option<Self>, search: impl FnOnce([bool; 4]) -> Decision) -> Decision {
        let Some(guidance) = guidance else { return search([true; 4]) };
        let mut decision = search(guidance.allowed);
        guidance.rank(&mut decision.moves);
        Decision { is_guided: true, ..decision }
    }

    fn of(knowledge: Knowledge) -> Self {
        let chances = match knowledge {
            Knowledge::Allowed(allowed) => return Self { allowed, shares: [None; 4] },
            Knowledge::Values(chances) => chances,
        };
        let allowed = allowed_moves(&chances);
        let share = |way: Direction| match allowed[way as usize] {
            true => (chances.top() < NEARLY_CERTAIN).then_some(1.0),
            false => Some(chances.value_of(way).filter(|_| !chances.is_barred(way))? / chances.top()),
        };
        Self { allowed, shares: Direction::ALL.map(share) }
    }

    fn allows(&self, rated: &MoveValue) -> bool {
        self.allowed[rated.direction as usize]
    }

    /// Puts the best allowed move first. Every other gets its share of that move's value or, if that is not known, its
    /// own. A refused move always gets less than the best.
    fn rank(&self, moves: &mut [MoveValue]) {
        let Some(best) = moves.iter().find(|rated| self.allows(rated)).map(|best| best.value) else { return };
        for rated in moves.iter_mut() {
            let most = if self.allows(rated) { best } else { best - LEAST_GAP * best.abs().max(1.0) };
            rated.value =
                self.shares[rated.direction as usize].map_or(rated.value, |share| share * best).min(most);
        }
        moves.sort_by(|a, b| b.value.total_cmp(&a.value).then(a.direction.cmp(&b.direction)));
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right, Up};

    use super::*;
    use crate::Exact;

    #[test]
    fn a_refused_move_loses_what_the_table_says_and_is_never_first() {
        let ranked = |guidance: Guidance| {
            let mut moves =
                Decision::new([(Up, 120.0), (Down, 110.0), (Right, 100.0), (Left, 10.0)], 0).moves;
            guidance.rank(&mut moves);
            Vec::from_iter(moves.iter().map(|rated| (rated.direction, rated.value)))
        };
        let chances = Decision {
            exact: Some(Exact { goal: Some(7), barred: vec![Down] }),
            ..Decision::new([(Up, 0.125), (Down, 0.0), (Right, 0.5), (Left, 0.375)], 0)
        };
        let by_table = ranked(Guidance::of(Knowledge::Values(chances)));
        assert_eq!(by_table, [(Right, 100.0), (Down, 99.9999), (Left, 75.0), (Up, 25.0)]);
        let by_book = ranked(Guidance::of(Knowledge::Allowed([false, true, false, true])));
        assert_eq!(by_book, [(Right, 100.0), (Up, 99.9999), (Down, 99.9999), (Left, 10.0)]);
    }
}
