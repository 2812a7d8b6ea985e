//! What a review comes to. Every front end shows these sentences as they are.

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::{Board, tile_value};

use crate::{
    Coach, Finding, Graph, Habit, HabitCost, Habits, Kind, Level, Phrase,
    phrase::say,
    tally::{Stretch, Tally},
    words::whose_chances,
};

/// Below this accuracy, slips count towards the habits: a beginner loses by many small things. Above it, most of them are
/// the forecast's own errors.
const CARELESS: f64 = 0.8;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub level: Level,
    pub turning_point: Option<TurningPoint>,
    /// Costliest first.
    pub habits: Vec<Lesson>,
    #[serde(skip)]
    pub all_habits: Habits,
    pub collapse: Option<Collapse>,
    /// Empty unless the game was long.
    pub endgames: Vec<Endgame>,
    pub accuracy: Option<f64>,
    /// As in "1 blunder, 2 mistakes, 0 inaccuracies; 1 unlucky tile".
    pub counts: Phrase,
    /// What accuracy is, and who judged.
    pub about: Vec<Phrase>,
    pub about_luck: Option<Phrase>,
    pub graph: Graph,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TurningPoint {
    /// Of the move, counted from 1.
    pub number: u64,
    pub title: Phrase,
    /// In place of that move's fault, in a game that has none.
    pub finding: Option<Finding>,
}

#[derive(Serialize, TS)]
pub struct Lesson {
    pub habit: Habit,
    pub title: Phrase,
    pub advice: Phrase,
    pub count: u32,
    pub cost: f64,
    /// The title with the count.
    pub heading: Phrase,
    /// The numbers of its costliest moves.
    pub examples: Vec<u64>,
}

/// The crisis that ended the game, if it had several labelled moves.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Collapse {
    /// The weightiest of them.
    pub number: u64,
    /// All of them, in order.
    pub moves: Vec<u64>,
    pub text: Phrase,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Endgame {
    pub tile: u64,
    pub is_made: bool,
    pub first_move: u64,
    pub last_move: u64,
    pub accuracy: Option<f64>,
    pub mistakes: u64,
    pub heading: Phrase,
    pub text: Phrase,
}

impl Lesson {
    pub fn new(&HabitCost { habit, count, cost, ref examples }: &HabitCost) -> Self {
        Self {
            habit,
            title: habit.title(),
            advice: habit.advice(),
            count,
            cost,
            heading: say!(
                "habit-heading",
                title = habit.title(),
                moves = say!("moves", count = u64::from(count))
            ),
            examples: examples.iter().map(|&(number, _)| number).collect(),
        }
    }
}

impl Endgame {
    fn new(&Stretch { rank, is_made, first_move, last_move, accuracy, mistakes }: &Stretch) -> Self {
        let (tile, accuracy) = (tile_value(rank.min(Board::MAX_RANK)), accuracy.share());
        let first = accuracy.map_or(say!("endgame-unjudged"), |share| {
            say!("endgame-accuracy", accuracy = Phrase::percent(share))
        });
        let verdict = match accuracy.is_some() || mistakes > 0 {
            true => say!("two-items", first, second = say!("costly-moves", count = mistakes)),
            false => first,
        };
        Self {
            tile,
            is_made,
            first_move,
            last_move,
            accuracy,
            mistakes,
            heading: if is_made { say!("endgame-made", tile) } else { say!("endgame-missed", tile) },
            text: say!("endgame-moves", first = first_move, last = last_move, verdict),
        }
    }
}

impl Report {
    pub fn new(tally: &Tally, coach: &Coach) -> Self {
        let accuracy = tally.accuracy().share();
        let [slips, mut habits] = tally.habits.clone();
        if habits.all().is_empty() || is_careless(tally) {
            habits.merge(&slips);
        }
        let is_judged = tally.accuracy().is_mostly_judged();
        let is_long = tally.stretches.len() > 1;
        Self {
            level: coach.level,
            turning_point: turning_point(tally),
            habits: habits.costliest().iter().map(Lesson::new).collect(),
            all_habits: habits,
            collapse: collapse(tally),
            endgames: if is_long { tally.stretches.iter().map(Endgame::new).collect() } else { Vec::new() },
            accuracy,
            counts: counts(tally, is_judged),
            about: about(tally, coach.level),
            about_luck: about_luck(tally).filter(|_| is_judged),
            graph: tally.columns.graph(is_judged),
        }
    }
}

fn is_careless(tally: &Tally) -> bool {
    tally.accuracy().share().is_some_and(|accuracy| accuracy < CARELESS)
}

fn turning_point(tally: &Tally) -> Option<TurningPoint> {
    let suspects = &tally.suspects;
    let at_fault = |title| move |number| TurningPoint { number, title, finding: None };
    let decisive =
        suspects.decisive(tally.moves).filter(|_| tally.is_lost).map(|suspect| match suspect.kind {
            Kind::Slip => at_fault(say!("turning-point-slip"))(suspect.number),
            _ => at_fault(say!("turning-point"))(suspect.number),
        });
    decisive.or(suspects.weightiest().map(at_fault(say!("weightiest-move")))).or_else(|| {
        let finding = suspects.without_fault().filter(|_| tally.is_lost)?;
        Some(TurningPoint { number: finding.number, title: say!("turning-point"), finding: Some(finding) })
    })
}

fn collapse(tally: &Tally) -> Option<Collapse> {
    let labelled =
        tally.suspects.crisis.iter().filter(|suspect| ![Kind::Slip, Kind::Risky].contains(&suspect.kind));
    let number = labelled.clone().max_by(|a, b| a.weight.total_cmp(&b.weight))?.number;
    let moves = Vec::from_iter(labelled.map(|suspect| suspect.number));
    let text = say!("collapse", moves = tally.moves.saturating_sub(moves[0]) + 1, bad = moves.len() as u64);
    (tally.is_lost && moves.len() > 1).then_some(Collapse { number, moves, text })
}

/// A count of 0 is given only where it means something.
fn counts(tally: &Tally, is_judged: bool) -> Phrase {
    let shown = |kind: Kind, is_always: bool| {
        Some(tally.counts[kind as usize]).filter(|&count| is_always || count > 0)
    };
    let faults = [
        shown(Kind::Blunder, is_judged).map(|count| say!("blunders", count)),
        shown(Kind::Mistake, is_judged).map(|count| say!("mistakes", count)),
        shown(Kind::Inaccuracy, is_judged).map(|count| say!("inaccuracies", count)),
        shown(Kind::Risky, !is_judged).map(|count| say!("risky-moves", count)),
        shown(Kind::Slip, false).map(|count| say!("slips", count)),
    ];
    let faults = faults.into_iter().flatten().reduce(|first, second| say!("two-items", first, second));
    let luck = shown(Kind::Luck, is_judged).map(|count| say!("unlucky-tiles", count));
    faults
        .into_iter()
        .chain(luck)
        .reduce(|first, second| say!("two-groups", first, second))
        .unwrap_or(Phrase::NOTHING)
}

fn about(tally: &Tally, level: Level) -> Vec<Phrase> {
    let accuracy = tally.accuracy();
    let about_accuracy = accuracy.is_mostly_judged().then(|| say!("about-accuracy"));
    let exact = tally.exact_moves;
    if exact == tally.moves {
        return about_accuracy.into_iter().chain([say!("all-exact")]).collect();
    }
    let labels = tally.counts[..=Kind::Inaccuracy as usize].iter().any(|&count| count > 0);
    let has_estimates = accuracy.choices > exact || labels && exact == 0;
    let unjudged = say!("some-unjudged", moves = say!("moves", count = tally.unjudged_moves));
    let sentences = [
        about_accuracy,
        has_estimates.then(|| whose_chances(level)),
        (exact > 0).then(|| say!("some-exact", moves = say!("moves", count = exact))),
        (tally.unjudged_moves > 0).then_some(unjudged),
    ];
    sentences.into_iter().flatten().collect()
}

/// Only of a goal that was missed.
fn about_luck(tally: &Tally) -> Option<Phrase> {
    let goal = tally.columns.goal?.tile().filter(|_| tally.is_lost)?;
    let [skill, luck] = tally.columns.totals;
    Some(match tally.suspects.weightiest() {
        None => say!("luck-no-fault", goal),
        // What a risky move cost is not known.
        Some(_) if tally.counts[Kind::Risky as usize] > 0 && skill >= luck => return None,
        Some(_) if skill < luck => {
            say!("luck-moves-lost", goal)
        }
        // Careless moves are what lets one tile do such harm.
        Some(_) if is_careless(tally) => return None,
        Some(_) => say!("luck-tiles-lost", goal),
    })
}
