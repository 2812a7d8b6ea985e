//! What a review opens with. Every front end shows these sentences as they are.

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::{Board, tile_value};

use crate::{
    Basis, Coach, Habit, HabitCost, Habits, Label, Level,
    tally::{Fault, Stretch, Tally},
    words::{counted, whose_chances},
};

/// By then a game is nearly always lost already, so a mistake there has little to teach.
const LAST_MOVES: u64 = 3;
/// Below this accuracy, slips count towards the habits: a beginner loses by many small things. Above it, most of them are
/// the forecast's own errors.
const CARELESS: f64 = 0.8;
/// An earlier mistake is the turning point if it has this share of the weight of one of those.
const EARLIER_SHARE: f64 = 0.25;
const ABOUT_ACCURACY: &str =
    "Accuracy is 100% for the coach's own moves, and 0% for moves that lose as much as random ones.";

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Lessons {
    pub basis: Basis,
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
    pub counts: String,
    pub about_accuracy: Option<&'static str>,
    pub about_judge: String,
    pub about_luck: Option<String>,
    pub graph_title: String,
}

#[derive(Serialize, TS)]
pub struct TurningPoint {
    /// The mistake's move, counted from 1.
    pub number: u64,
    pub title: &'static str,
}

#[derive(Serialize, TS)]
pub struct Lesson {
    pub habit: Habit,
    pub title: &'static str,
    pub advice: &'static str,
    pub count: u32,
    pub cost: f64,
    /// The numbers of its costliest mistakes.
    pub examples: Vec<u64>,
}

/// The crisis that ended the game, if it had several mistakes.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Collapse {
    pub first_move: u64,
    /// The mistake that stands for them all.
    pub number: u64,
    /// The others.
    pub folded: Vec<u64>,
    pub text: String,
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
}

impl Lesson {
    pub fn new(&HabitCost { habit, count, cost, ref examples }: &HabitCost) -> Self {
        let examples = examples.iter().map(|&(number, _)| number).collect();
        Self { habit, title: habit.title(), advice: habit.advice(), count, cost, examples }
    }
}

impl Lessons {
    pub fn new(tally: &Tally, coach: &Coach) -> Self {
        let (basis, level, turning_point) = (coach.basis(), coach.level(), turning_point(tally));
        let collapse = collapse(tally, turning_point.as_ref().map(|point| point.number));
        let folded = collapse.as_ref().map_or(&[][..], |collapse| &collapse.folded);
        let mut faults = tally.settled.clone();
        tally
            .crisis
            .iter()
            .filter(|fault| !folded.contains(&fault.number))
            .for_each(|fault| faults.add(fault));
        if tally.accuracy.share().is_some_and(|accuracy| accuracy < CARELESS) {
            faults.habits.merge(&tally.slips);
        }

        let labels = Label::WORST_FIRST.map(|label| counted(faults.counts[label as usize], label.name()));
        let counts = match tally.accuracy.share() {
            Some(_) => format!("{}; {}", labels.join(", "), counted(tally.unlucky_tiles, "unlucky tile")),
            None if basis != Basis::Facts => "No move had a bearing on the goal".into(),
            None => counted(tally.gambles, "risky move"),
        };
        let folded_in = |stretch: &Stretch| {
            folded.iter().filter(|number| (stretch.first_move..=stretch.last_move).contains(number)).count()
                as u64
        };
        let endgame = |stretch: &Stretch| Endgame {
            tile: tile_value(stretch.rank.min(Board::MAX_RANK)),
            is_made: stretch.is_made,
            first_move: stretch.first_move,
            last_move: stretch.last_move,
            accuracy: stretch.accuracy.share(),
            mistakes: stretch.mistakes.saturating_sub(folded_in(stretch)),
        };
        let is_long = basis == Basis::Chance && tally.stretches.len() > 1;
        Self {
            basis,
            level,
            turning_point,
            habits: faults.habits.costliest().iter().map(Lesson::new).collect(),
            all_habits: faults.habits,
            endgames: tally.stretches.iter().filter(|_| is_long).map(endgame).collect(),
            collapse,
            accuracy: tally.accuracy.share(),
            counts,
            about_accuracy: tally.accuracy.share().map(|_| ABOUT_ACCURACY),
            about_judge: about_judge(tally, basis, level),
            about_luck: about_luck(tally, level),
            graph_title: match basis {
                Basis::Chance => format!(
                    "The chance of {}",
                    Vec::from_iter(tally.goals.iter().map(u64::to_string)).join(", then ")
                ),
                Basis::Points => "The exact points to come".into(),
                Basis::Facts => "The share of empty cells".into(),
            },
        }
    }
}

/// Of a lost game, the weightiest mistake that was never made good, or that was part of the last crisis.
fn turning_point(tally: &Tally) -> Option<TurningPoint> {
    let mut decisive = Vec::from_iter(tally.lasting.iter().chain(&tally.crisis).filter(|_| tally.is_lost));
    decisive.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let Some(&worst) = decisive.first() else {
        return tally
            .costliest
            .map(|fault| TurningPoint { number: fault.number, title: "The move that mattered most" });
    };
    let is_early = |fault: &&Fault| {
        fault.number + LAST_MOVES <= tally.moves && fault.weight >= EARLIER_SHARE * worst.weight
    };
    Some(TurningPoint {
        number: decisive.into_iter().find(is_early).unwrap_or(worst).number,
        title: "The turning point",
    })
}

fn collapse(tally: &Tally, turning_point: Option<u64>) -> Option<Collapse> {
    let costliest = tally.crisis.iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
    let kept = tally.crisis.iter().find(|fault| Some(fault.number) == turning_point).or(costliest)?.number;
    let folded: Vec<_> =
        tally.crisis.iter().map(|fault| fault.number).filter(|&number| number != kept).collect();
    let first_move = tally.crisis.first()?.number;
    let (faults, moves) = (tally.crisis.len(), tally.moves.saturating_sub(first_move) + 1);
    (tally.is_lost && !folded.is_empty()).then(|| Collapse {
        first_move,
        number: kept,
        folded,
        text: format!("The game's last {moves} moves had {faults} bad ones, which count as this one."),
    })
}

fn about_judge(tally: &Tally, basis: Basis, level: Level) -> String {
    let by_table = counted(tally.exact_moves, "move");
    match (basis, tally.exact_moves) {
        (_, exact @ 1..) if exact == tally.moves => "Judged by an exact table.".into(),
        (Basis::Chance, 0) => whose_chances(level),
        (Basis::Chance, _) => format!("{} An exact table judged {by_table}.", whose_chances(level)),
        (_, 0) => "No judge has been checked by play under these rules, so there are risks but no labels or accuracy.".into(),
        _ => format!("An exact table judged {by_table}. For the rest there are only risks."),
    }
}

/// Only of a goal that was missed.
fn about_luck(tally: &Tally, level: Level) -> Option<String> {
    let (goal, player) = (tally.goals.last().filter(|_| tally.is_lost)?, level.player());
    Some(match tally.skill < tally.luck {
        true => format!("On the way to {goal}, the moves lost more than the new tiles did."),
        false => format!("On the way to {goal}, the new tiles lost more than the moves did, for {player}."),
    })
}
