//! Says in a sentence what a bad move does that the best one does not, and which tiles that is about. It comes from the
//! first test on which the two differ. It describes the boards; the verdict itself comes from the judge.

mod comparison;
mod outcome;

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::{Board, Direction, SpawnOdds, tile_value};

pub(crate) use self::{comparison::LEAST_CORNER_RANK, outcome::home_corner};
use self::{
    comparison::{Comparison, cornering, twins},
    outcome::{Outcome, pairs, tiles},
};
use crate::{Habit, Phrase, phrase::say};

/// A sentence about one move, which it names.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reason {
    pub text: Phrase,
    /// The tiles that it names, on the board before the move.
    pub cells: Vec<usize>,
    /// The same tiles after it.
    pub cells_after: Vec<usize>,
}

impl Reason {
    fn new(deed: Phrase, cells: &[usize], outcome: &Outcome) -> Self {
        let text = deed.done_by(outcome.direction);
        Self { text, cells: cells.into(), cells_after: outcome.places_of(cells) }
    }

    fn followed_by(self, more: Option<Phrase>) -> Self {
        Self { text: more.into_iter().fold(self.text, Phrase::followed_by), ..self }
    }
}

pub(crate) struct Contrast {
    pub fault: Reason,
    pub merit: Reason,
    /// `None` if no test told the moves apart.
    pub habit: Option<Habit>,
}

impl Contrast {
    pub fn new(before: &Board, odds: &SpawnOdds, played: Direction, best: Direction) -> Self {
        let [bad, good] = [played, best].map(|direction| Outcome::of(before, direction));
        let mut contrast = match Comparison::new(odds, &bad, &good).difference() {
            Some(found) => Self {
                fault: Reason::new(found.fault, &found.cells, &bad).followed_by(found.cause),
                merit: Reason::new(found.merit, &found.cells, &good),
                habit: Some(found.habit),
            },
            None => {
                let deed = say!("harms-later", best);
                Self { fault: Reason::new(deed, &[], &bad), merit: describe(before, best), habit: None }
            }
        };
        if before.max_rank() >= LEAST_CORNER_RANK
            && home_corner(&bad.board).is_some()
            && home_corner(&good.board).is_none()
        {
            contrast.merit = contrast.merit.followed_by(Some(say!("beats-corner")));
        }
        contrast
    }
}

/// For each of the legal moves in `ranking`, best first: what it does well, and what it does that the best does not.
pub fn explain(before: &Board, odds: &SpawnOdds, ranking: &[Direction]) -> Vec<(Reason, Option<Reason>)> {
    let Some((&best, others)) = ranking.split_first() else { return Vec::new() };
    let contrasts = Vec::from_iter(others.iter().map(|&other| Contrast::new(before, odds, other, best)));
    let merit = contrasts.first().map_or_else(|| describe(before, best), |second| second.merit.clone());
    let faulted = others
        .iter()
        .zip(contrasts)
        .map(|(&other, contrast)| (describe(before, other), Some(contrast.fault)));
    [(merit, None)].into_iter().chain(faulted).collect()
}

/// What a good move does, with no bad one to set it against.
pub(crate) fn describe(before: &Board, direction: Direction) -> Reason {
    let (outcome, pairs) = (Outcome::of(before, direction), pairs(before));
    let (mut deeds, mut cells) = (Vec::new(), Vec::new());
    if let Some(&pair) = pairs.iter().find(|&&pair| outcome.merges(pair)) {
        deeds.push(say!("merges", both = twins(before.ranks()[pair[0]])));
        cells.extend(pair);
    } else if let Some(&pair) = pairs.iter().find(|&&pair| outcome.lines_up(pair)) {
        deeds.push(say!("lines-up", both = twins(outcome.rank_of(pair[0]))));
        cells.extend(pair);
    }
    if let Some(corner) = home_corner(&outcome.board) {
        deeds.push(cornering(&outcome, corner));
        cells.extend(outcome.sources(corner));
    }
    if let (Some(&largest), true) = (tiles(before).first(), deeds.is_empty()) {
        let (tile, count) = (tile_value(before.max_rank()), outcome.room() as u64);
        deeds.push(if outcome.moves(largest) {
            say!("moves-largest", tile, count)
        } else {
            say!("leaves-largest", tile, count)
        });
        cells.push(largest);
    }
    cells.sort_unstable();
    cells.dedup();
    let deeds = deeds.into_iter().reduce(|first, second| say!("two-deeds", first, second));
    Reason::new(deeds.unwrap_or(Phrase::NOTHING), &cells, &outcome)
}

#[cfg(test)]
mod tests {
    use Direction::*;

    use super::*;

    #[test]
    fn each_reason_names_what_happens_on_the_board_and_to_which_tiles() {
        for (board, played, best, expected, cells) in [
            ("9876 3358 4769 6547", Right, Left, "Right risks the game", &[8, 4, 5][..]),
            ("aa87 6543 1200 0000", Down, Left, "Down leaves the two 1024s unmerged.", &[0, 1]),
            ("a980 3210 0001 0000", Right, Left, "Right pulls the 1024 out of its corner.", &[0]),
            (
                "0a30 0100 0000 0000",
                Right,
                Left,
                "Right misses the chance to put the 1024 in a corner.",
                &[1],
            ),
            ("a987 6543 0000 1230", Up, Right, "Up lets 20% of new tiles force the 1024 out", &[0]),
            ("a876 0005 0000 0100", Left, Up, "Left parts the 64 and the 32.", &[3, 7]),
            ("a432 6000 0010 0000", Right, Left, "Right shifts the 64, which left leaves in place.", &[4]),
            ("4000 0000 1100 0000", Up, Left, "Up leaves the two 2s unmerged.", &[8, 9]),
        ] {
            let Contrast { fault, merit, .. } =
                Contrast::new(&board.parse().unwrap(), &SpawnOdds::default(), played, best);
            assert!(
                fault.text.to_string().starts_with(expected) && fault.cells == cells,
                "{board}: {fault:?}"
            );
            assert!(merit.text != fault.text && merit.cells == cells, "{board}: {merit:?}");
        }
    }

    #[test]
    fn a_good_move_is_described_by_what_it_does() {
        let reason = describe(&"a044 0000 0100 0000".parse().unwrap(), Left);
        assert_eq!(reason.text.to_string(), "Left merges the two 16s, and keeps the 1024 in a corner.");
        assert_eq!((reason.cells, reason.cells_after), (vec![0, 2, 3], vec![0, 1, 1]));
    }
}
