//! What a review comes to. Every front end shows these sentences as they are.

use serde::Serialize;
use ts_rs::TS;
use twenty48_game::{Board, tile_value};
use twenty48_words::{counted, grouped, percent};

use crate::{
    Coach, Finding, Graph, Habit, HabitCost, Habits, Kind, Level,
    tally::{Stretch, Tally},
    words::whose_chances,
};

/// Below this accuracy, slips count towards the habits: a beginner loses by many small things. Above it, most of them are
/// the forecast's own errors.
const CARELESS: f64 = 0.8;
const ABOUT_ACCURACY: &str =
    "Accuracy is 100% for the coach's own moves, and 0% for moves that lose as much as random ones.";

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
    pub counts: String,
    /// What accuracy is, and who judged.
    pub about: Vec<String>,
    pub about_luck: Option<String>,
    pub graph: Graph,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TurningPoint {
    /// Of the move, counted from 1.
    pub number: u64,
    pub title: &'static str,
    /// In place of that move's fault, in a game that has none.
    pub finding: Option<Finding>,
}

#[derive(Serialize, TS)]
pub struct Lesson {
    pub habit: Habit,
    pub title: &'static str,
    pub advice: &'static str,
    pub count: u32,
    pub cost: f64,
    /// The title with the count.
    pub heading: String,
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
    pub heading: String,
    pub text: String,
}

impl Lesson {
    pub fn new(&HabitCost { habit, count, cost, ref examples }: &HabitCost) -> Self {
        Self {
            habit,
            title: habit.title(),
            advice: habit.advice(),
            count,
            cost,
            heading: format!("{} ({})", habit.title(), counted(count.into(), "move")),
            examples: examples.iter().map(|&(number, _)| number).collect(),
        }
    }
}

impl Endgame {
    fn new(&Stretch { rank, is_made, first_move, last_move, accuracy, mistakes }: &Stretch) -> Self {
        let (tile, accuracy) = (tile_value(rank.min(Board::MAX_RANK)), accuracy.share());
        let verdict = match accuracy {
            Some(share) => format!("accuracy {}, {}", percent(share), counted(mistakes, "costly move")),
            None if mistakes > 0 => format!("mostly not judged, {}", counted(mistakes, "costly move")),
            None => "mostly not judged".into(),
        };
        Self {
            tile,
            is_made,
            first_move,
            last_move,
            accuracy,
            mistakes,
            heading: format!("{tile}, {}", if is_made { "made" } else { "not made" }),
            text: format!("moves {} to {}, {verdict}", grouped(first_move), grouped(last_move)),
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
            Kind::Slip => at_fault("The turning point, where the last trouble began")(suspect.number),
            _ => at_fault("The turning point")(suspect.number),
        });
    decisive.or(suspects.weightiest().map(at_fault("The move that mattered most"))).or_else(|| {
        let finding = suspects.without_fault().filter(|_| tally.is_lost)?;
        Some(TurningPoint { number: finding.number, title: "The turning point", finding: Some(finding) })
    })
}

fn collapse(tally: &Tally) -> Option<Collapse> {
    let labelled =
        tally.suspects.crisis.iter().filter(|suspect| ![Kind::Slip, Kind::Risky].contains(&suspect.kind));
    let number = labelled.clone().max_by(|a, b| a.weight.total_cmp(&b.weight))?.number;
    let moves = Vec::from_iter(labelled.map(|suspect| suspect.number));
    let text = format!(
        "The game's last {} moves had {} bad ones.",
        tally.moves.saturating_sub(moves[0]) + 1,
        moves.len()
    );
    (tally.is_lost && moves.len() > 1).then_some(Collapse { number, moves, text })
}

/// A count of 0 is given only where it means something.
fn counts(tally: &Tally, is_judged: bool) -> String {
    let part = |kinds: &[(Kind, &str, bool)]| {
        let shown =
            kinds.iter().filter(|&&(kind, _, is_always)| is_always || tally.counts[kind as usize] > 0);
        Vec::from_iter(shown.map(|&(kind, noun, _)| counted(tally.counts[kind as usize], noun))).join(", ")
    };
    let faults = part(&[
        (Kind::Blunder, "blunder", is_judged),
        (Kind::Mistake, "mistake", is_judged),
        (Kind::Inaccuracy, "inaccuracy", is_judged),
        (Kind::Risky, "risky move", !is_judged),
        (Kind::Slip, "slip", false),
    ]);
    let luck = part(&[(Kind::Luck, "unlucky tile", is_judged)]);
    if luck.is_empty() { faults } else { format!("{faults}; {luck}") }
}

fn about(tally: &Tally, level: Level) -> Vec<String> {
    let accuracy = tally.accuracy();
    let about_accuracy = accuracy.is_mostly_judged().then(|| ABOUT_ACCURACY.into());
    let exact = tally.exact_moves;
    if exact == tally.moves {
        return about_accuracy.into_iter().chain(["Judged by an exact table.".into()]).collect();
    }
    let labels = tally.counts[..=Kind::Inaccuracy as usize].iter().any(|&count| count > 0);
    let has_estimates = accuracy.choices > exact || labels && exact == 0;
    let unjudged = format!(
        "The coach could not judge {}. There it gives only the facts: the risk, and what a move breaks.",
        counted(tally.unjudged_moves, "move")
    );
    let sentences = [
        about_accuracy,
        has_estimates.then(|| whose_chances(level)),
        (exact > 0).then(|| format!("An exact table judged {}.", counted(exact, "move"))),
        (tally.unjudged_moves > 0).then_some(unjudged),
    ];
    sentences.into_iter().flatten().collect()
}

/// Only of a goal that was missed.
fn about_luck(tally: &Tally) -> Option<String> {
    let goal = tally.columns.goal?.tile().filter(|_| tally.is_lost)?;
    let [skill, luck] = tally.columns.totals;
    Some(match tally.suspects.weightiest() {
        None => format!("On the way to {goal}, no move was found at fault."),
        // What a risky move cost is not known.
        Some(_) if tally.counts[Kind::Risky as usize] > 0 && skill >= luck => return None,
        Some(_) if skill < luck => {
            format!("On the way to {goal}, the moves lost more than the new tiles did.")
        }
        // Careless moves are what lets one tile do such harm.
        Some(_) if is_careless(tally) => return None,
        Some(_) => format!("On the way to {goal}, the new tiles lost more than the moves did."),
    })
}
