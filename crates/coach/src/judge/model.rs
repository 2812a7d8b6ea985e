//! A model player as a judge: by its forecast on boards that it could have reached, and by whole games on any other.

use twenty48_boards::Cells;
use twenty48_game::{Board, Direction};
use twenty48_levels::{Level, Model};

use super::case::{Care, Case, Judge};
use crate::{
    assessment::{Assessment, Goal},
    reason::LEAST_CORNER_RANK,
};

/// Between moves that the forecast can hardly tell apart, people are better off with the one that keeps the corner.
const OUT_OF_CORNER: f64 = 0.985;
/// Games are played out until a chance's standard error is this share of the least fall for a label. A larger fall
/// can do with a larger error, within a limit.
const ERROR_SHARE: f64 = 0.27;
const ERROR_SHARE_OF_FALL: f64 = 0.125;
const MOST_ERROR: f64 = 0.02;
/// Three standard errors of the difference between two moves' whole games.
const PLAYED_OUT_MARGIN: f64 = 0.085;

pub(super) struct Forecaster {
    pub level: Level,
    pub model: Model<'static>,
}

impl Forecaster {
    /// The goal's rank, if the forecast knows such a board and goal.
    fn knows(&self, board: &Board, goal: Goal) -> Option<u8> {
        goal.rank().filter(|&rank| rank > board.max_rank() && Level::least_for(board) <= self.level)
    }
}

impl Judge for Forecaster {
    fn assess(&self, case: &Case, goal: Goal, care: Care) -> Option<Assessment> {
        let rank = self.knows(&case.board, goal)?;
        let cells = case.cells()?;
        let glance = glance_by_model(&self.model, &cells, rank);
        Some(if care == Care::Full { play_out(&self.model, &cells, &glance, rank) } else { glance })
    }

    /// What a move keeps allows for the model's own reply, so the change to the next best move is a gain whatever tile comes.
    fn luck(&self, afterstate: &Board, board: &Board, goal: Goal) -> Option<f64> {
        Some(self.model.luck(&Cells::of(afterstate)?, &Cells::of(board)?, self.knows(board, goal)?))
    }
}

pub(super) struct PlayedOut(pub Model<'static>);

impl Judge for PlayedOut {
    fn assess(&self, case: &Case, goal: Goal, care: Care) -> Option<Assessment> {
        let rank = goal.rank().filter(|_| care == Care::Full)?;
        let cells = case.cells()?;
        let options = self.0.options(&cells);
        let share = |(way, _): (Direction, _)| {
            (way, self.0.share_made(&cells, &options.slides[way as usize], rank, MOST_ERROR))
        };
        Some(Assessment::estimated(case.board.legal_moves().map(share), rank).with_margin(PLAYED_OUT_MARGIN))
    }
}

/// From the forecast, one move ahead. Of equal moves, one that keeps the corner comes first.
pub(crate) fn glance_by_model(model: &Model, board: &Cells, goal: u8) -> Assessment {
    let options = model.options(board);
    let keeps_corner = options.whims();
    let mut ways = Vec::from_iter(Direction::ALL.into_iter().filter(|&way| options.legal[way as usize]));
    ways.sort_by_key(|&way| !keeps_corner[way as usize]);
    let rated = |way: Direction| {
        let chance = model.chance_ahead(&options.slides[way as usize], goal);
        let strays = !keeps_corner[way as usize] && board.max_rank() >= LEAST_CORNER_RANK && chance < 1.0;
        (way, if strays { chance * OUT_OF_CORNER } else { chance })
    };
    Assessment::estimated(ways.into_iter().map(rated), goal)
}

/// Plays out the best move and each suspect one. The others keep their small distances from the best, which the
/// forecast knows better than a few games could.
fn play_out(model: &Model, board: &Cells, glance: &Assessment, goal: u8) -> Assessment {
    let slides = model.options(board).slides;
    let play = |way: Direction, fall: f64| {
        let error =
            (fall * ERROR_SHARE_OF_FALL).clamp(ERROR_SHARE * glance.least_labelled_fall(), MOST_ERROR);
        model.played_out(&slides[way as usize], goal, error)
    };
    let mut played: Vec<Option<f64>> = vec![None; glance.moves.len()];
    let places = || 0..glance.moves.len();
    let mut due =
        Vec::from_iter(places().filter(|&place| place == 0 || glance.is_suspect(glance.moves[place].value)));
    let mut ceiling = 1.0;
    loop {
        for place in due {
            let rated = glance.moves[place];
            played[place] = Some(play(rated.direction, glance.top() - rated.value).min(ceiling));
        }
        let scale = played.first().copied().flatten().unwrap_or(0.0) / glance.top().max(f64::MIN_POSITIVE);
        let chance = |place: usize| played[place].unwrap_or(scale * glance.moves[place].value);
        let chances = places().map(|place| (glance.moves[place].direction, chance(place)));
        let assessment = Assessment::estimated(chances, goal);
        // A suspect may have come out on top, and no label is given unplayed.
        let is_due = |&place: &usize| played[place].is_none() && assessment.label(chance(place)).is_some();
        due = places().filter(is_due).collect();
        if due.is_empty() {
            return assessment;
        }
        // A review would not have looked at those moves, so they must not become the advice.
        ceiling = assessment.top().next_down();
    }
}
