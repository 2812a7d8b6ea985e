//! Assesses a board at one level: quickly, or with the care that a label needs.

use serde::Serialize;
use ts_rs::TS;
use twenty48_ai::{Choice, Decision, Machine, MoveValue, Recipe, SetupError};
use twenty48_boards::Cells;
use twenty48_game::{Board, Direction};
use twenty48_levels::{BestForecast, Level, Levels, Model, Signs, Stage};

use crate::{assessment::Assessment, risk::Risks};

/// A quick look that finds this share of the least fall for a label is checked.
const SUSPECT_SHARE: f64 = 0.9;
/// Between moves that the forecast can hardly tell apart, people are better off with the one that keeps the corner.
const OUT_OF_CORNER: f64 = 0.985;
/// A smaller tile needs no corner yet.
pub(crate) const LEAST_CORNER_RANK: u8 = 5;
/// Games are played out until a chance's standard error is this share of the least fall for a label. A larger fall
/// can do with a larger error, within a limit.
const ERROR_SHARE: f64 = 0.27;
const ERROR_SHARE_OF_FALL: f64 = 0.125;
const MOST_ERROR: f64 = 0.02;
/// On a board with at most this many empty cells, the network's chance is capped by the exact one of surviving.
const CROWDED: usize = 2;
const RISK_MOVES: u8 = 8;
/// The boards that may be looked at for that, in a quick look and in a careful one.
pub(crate) const QUICK_RISK: u32 = 150;
pub(crate) const CAREFUL_RISK: u32 = 4_000;

/// What a coach's verdicts rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The chance of a tile.
    Chance,
    /// A table's points to come.
    Points,
    /// No judge has been checked by play under these rules, so there are facts but no verdicts.
    Facts,
}

pub(crate) enum Judge {
    Model(Model<'static>),
    Network(Box<NetworkJudge>),
    /// The coach's own player, which has a table of points.
    Table,
    Nobody,
}

pub(crate) struct NetworkJudge {
    pub deep: Recipe,
    pub quick: Recipe,
    second_opinion: Model<'static>,
}

impl Judge {
    /// `recipe` is the coach's own player. At the best level it judges too, if it is the embedded network.
    pub fn new(level: Level, recipe: &Recipe, machine: &Machine) -> Result<Self, SetupError> {
        if recipe.oracle.is_some() {
            return Ok(Self::Table);
        }
        if !Level::applies_to(&recipe.rules) {
            return Ok(Self::Nobody);
        }
        let model = |level| Levels::embedded().model(level, machine.instructions);
        if let Some(model) = model(level) {
            return Ok(Self::Model(model));
        }
        let deep = if recipe.network.is_some() && recipe.weights_name.is_none() {
            recipe.clone()
        } else {
            Recipe {
                is_single_threaded: recipe.is_single_threaded,
                ..Choice::default().recipe(recipe.rules, machine)?
            }
        };
        let (quick, second_opinion) =
            (deep.with_half_the_budget(), model(Level::Strong).expect("strong is a model"));
        Ok(match deep.network {
            Some(_) => Self::Network(NetworkJudge { deep, quick, second_opinion }.into()),
            None => Self::Nobody,
        })
    }

    pub fn basis(&self) -> Basis {
        match self {
            Self::Model(_) | Self::Network(_) => Basis::Chance,
            Self::Table => Basis::Points,
            Self::Nobody => Basis::Facts,
        }
    }
}

pub(crate) fn cells_of(board: &Board) -> Cells {
    Cells::of(board).expect("levels apply to 4x4 alone")
}

/// From the forecast, one move ahead. Of equal moves, one that keeps the corner comes first.
pub(crate) fn glance_by_model(model: &Model, board: &Board, goal: u8) -> Assessment {
    let options = model.options(&cells_of(board));
    let keeps_corner = options.slips();
    let mut ways = Vec::from_iter(Direction::ALL.into_iter().filter(|&way| options.legal[way as usize]));
    ways.sort_by_key(|&way| !keeps_corner[way as usize]);
    let rated = |way: Direction| {
        let chance = model.chance_ahead(&options.slides[way as usize], goal);
        let strays = !keeps_corner[way as usize] && board.max_rank() >= LEAST_CORNER_RANK && chance < 1.0;
        (way, if strays { chance * OUT_OF_CORNER } else { chance })
    };
    Assessment::estimated(ways.into_iter().map(rated), goal)
}

pub(crate) fn is_suspect(glance: &Assessment, value: f64) -> bool {
    glance.top() - value >= SUSPECT_SHARE * glance.least_labelled_fall()
}

/// Plays out the best move and each suspect one. The others keep their small distances from the best, which the
/// forecast knows better than a few games could.
pub(crate) fn play_out(model: &Model, board: &Board, glance: &Assessment, goal: u8) -> Assessment {
    let slides = model.options(&cells_of(board)).slides;
    let play = |way: Direction, fall: f64| {
        let error =
            (fall * ERROR_SHARE_OF_FALL).clamp(ERROR_SHARE * glance.least_labelled_fall(), MOST_ERROR);
        model.played_out(&slides[way as usize], goal, error)
    };
    let mut played: Vec<Option<f64>> = vec![None; glance.moves.len()];
    let mut is_due: Vec<_> = glance
        .moves
        .iter()
        .map(|rated| Some(rated.direction) == glance.best() || is_suspect(glance, rated.value))
        .collect();
    let mut ceiling = 1.0;
    loop {
        for (place, rated) in glance.moves.iter().enumerate().filter(|&(place, _)| is_due[place]) {
            played[place] = Some(play(rated.direction, glance.top() - rated.value).min(ceiling));
        }
        let scale = played.first().copied().flatten().unwrap_or(0.0) / glance.top().max(f64::MIN_POSITIVE);
        let chances = || {
            glance
                .moves
                .iter()
                .zip(&played)
                .map(|(rated, played)| (rated.direction, played.unwrap_or(scale * rated.value)))
        };
        let assessment = Assessment::estimated(chances(), goal);
        // A suspect may have come out on top, and no label is given unplayed.
        is_due = chances()
            .zip(&played)
            .map(|((_, chance), played)| played.is_none() && assessment.label(chance).is_some())
            .collect();
        if !is_due.contains(&true) {
            return assessment;
        }
        // A review would not have looked at those moves, so they must not become the advice.
        ceiling = assessment.top().next_down();
    }
}

impl NetworkJudge {
    /// Gives the assessment for any goal. The chances keep the network's order of the moves.
    pub fn assess(
        &self,
        decision: &Decision,
        board: &Board,
        risk_boards: u32,
    ) -> impl Fn(u8) -> Assessment + use<> {
        let mut survival = [1.0; 4];
        if board.empty_cells().count() <= CROWDED {
            let risks = Risks::of_moves(board, self.deep.rules.odds(), RISK_MOVES, risk_boards);
            board
                .legal_moves()
                .zip(risks.chances)
                .for_each(|((way, _), risk)| survival[way as usize] -= risk);
        }
        let (cells, network) =
            (cells_of(board), self.deep.network.as_ref().expect("the judge has its network"));
        let typical = network.typical_points(&cells).expect("the embedded network is ours");
        let slides = self.second_opinion.options(&cells).slides;
        let moves = Vec::from_iter(decision.moves.iter().map(|&MoveValue { direction, value }| {
            let afterstate = slides[direction as usize];
            let signs = Signs::new(&afterstate, value / typical, &self.second_opinion);
            let passes = Levels::embedded().best.chance_of_stage(&afterstate, &signs);
            (direction, afterstate, passes.min(survival[direction as usize]))
        }));
        move |goal| {
            let mut better = 1.0_f64;
            let chances = moves.iter().map(|&(direction, afterstate, passes)| {
                if afterstate.max_rank() >= goal {
                    return (direction, 1.0);
                }
                better = better
                    .min(passes * BestForecast::typical_chance(Stage::of(&afterstate).number + 1, goal));
                (direction, better)
            });
            Assessment::estimated(chances, goal)
        }
    }
}
