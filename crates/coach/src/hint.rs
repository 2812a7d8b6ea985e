//! What each move of a board would bring, in terms that people use.

use twenty48_ai::{Decision, MoveValue, Scale, SetupError, Stop};
use twenty48_game::{Board, Direction, Slid};

use crate::{
    Coach, Figures, Label, Level, Reason,
    assessment::Assessment,
    capitalised,
    judge::{CAREFUL_RISK, Judge, glance_by_model, play_out},
    reason::{Contrast, describe},
    risk::Risks,
    words::whose_chances,
};

const RISK_MOVES: u8 = 8;
/// Some 15 ms of work.
const RISK_BOARDS: u32 = 20_000;

pub struct Hint {
    /// The legal moves, best first.
    pub moves: Vec<Advice>,
    /// Empty when no move is legal.
    pub headline: String,
    pub level: Level,
    /// The tile that the chances refer to, if there are any.
    pub goal: Option<u64>,
    pub has_exact_chances: bool,
    /// The moves that each risk looks ahead. It is 0 until [`Hint::with_risks`].
    pub risk_moves: u8,
    /// Whether the values are the points that a well-played game goes on to score.
    pub promises_points: bool,
    /// Whether the values come from a complete table.
    pub is_exact: bool,
}

pub struct Advice {
    pub direction: Direction,
    /// In the player's own unit.
    pub value: f64,
    pub chance: Option<f64>,
    pub afterstate: Slid,
    pub risk: f64,
    /// Whether it breaks the formation of the table that gave the chances, which then cannot say how bad it is.
    pub is_barred: bool,
    /// `None` for such a move, and where there is no judge.
    pub loss: Option<f64>,
    pub label: Option<Label>,
    /// For the best move, and for each that has a label.
    pub reason: Option<Reason>,
}

impl Coach {
    /// The values that a hint shows. With `tables_first` they are the chances of any table that covers the board.
    pub fn values(
        &self,
        board: &Board,
        seed: u64,
        tables_first: bool,
        stop: Stop,
    ) -> Result<Decision, SetupError> {
        let tables = self.tables.as_ref().filter(|_| tables_first && self.recipe.oracle.is_none());
        match tables.and_then(|tables| tables.decide(board, stop)) {
            Some(chances) => Ok(chances),
            None => Ok(self.adviser.lend(&self.recipe, stop)?.decide(board, seed)),
        }
    }

    /// `values` are those of [`Self::values`].
    pub fn hint(&self, board: &Board, values: &Decision, stop: Stop) -> Result<Hint, SetupError> {
        let table = self.look_up(board, stop);
        let verdicts = match Assessment::exact(values, board).or(table.clone()) {
            Some(exact) => Some(exact),
            None => self.assess(board, values, stop)?,
        };
        let chances = verdicts.as_ref().filter(|verdicts| verdicts.goal().is_some()).or(table.as_ref());

        let mut ranked = values.moves.clone();
        if let (Judge::Model(_), Some(verdicts)) = (&self.judge, &verdicts) {
            ranked.sort_by_key(|rated| {
                verdicts.moves.iter().position(|judged| judged.direction == rated.direction)
            });
        }
        let advise = |&MoveValue { direction, value }: &MoveValue| {
            let judged =
                verdicts.as_ref().and_then(|verdicts| Some((verdicts, verdicts.value_of(direction)?)));
            let chance = chances.and_then(|chances| chances.value_of(direction));
            Some(Advice {
                direction,
                value,
                chance,
                afterstate: board.slide(direction)?,
                risk: 0.0,
                is_barred: chances.is_some() && chance.is_none(),
                loss: judged.map(|(verdicts, kept)| verdicts.loss(verdicts.top(), kept)),
                label: judged.and_then(|(verdicts, kept)| verdicts.label(kept)),
                reason: None,
            })
        };
        let mut moves: Vec<_> = ranked.iter().filter_map(advise).collect();
        self.give_reasons(board, &mut moves, verdicts.as_ref().and_then(Assessment::best));
        Ok(Hint {
            headline: headline(&moves, chances.or(verdicts.as_ref())),
            moves,
            level: self.level(),
            goal: chances.and_then(Assessment::goal),
            has_exact_chances: chances.is_some_and(Assessment::is_exact),
            risk_moves: 0,
            promises_points: self.recipe.scale_of(values) == Scale::PointsToCome,
            is_exact: values.exact.is_some(),
        })
    }

    fn assess(&self, board: &Board, values: &Decision, stop: Stop) -> Result<Option<Assessment>, SetupError> {
        Ok(match &self.judge {
            Judge::Model(model) => {
                let goal = self.next_goal(board);
                Some(play_out(model, board, &glance_by_model(model, board, goal), goal))
            }
            Judge::Network(network) => {
                let own = (network.deep != self.recipe)
                    .then(|| self.decide(&network.deep, board, stop))
                    .transpose()?;
                let decision = own.as_ref().unwrap_or(values);
                self.guiding_table(decision, board).or_else(|| {
                    let assessment = network.assess(decision, board, CAREFUL_RISK);
                    Some(assessment(self.doubtful_goal(board, |goal| assessment(goal).top())))
                })
            }
            Judge::Table | Judge::Nobody => self.guiding_table(values, board),
        })
    }

    /// The judge's `best` move is set against the first that has a label.
    fn give_reasons(&self, board: &Board, moves: &mut [Advice], best: Option<Direction>) {
        let mut merit = None;
        for advice in moves.iter_mut().filter(|advice| advice.label.is_some()) {
            let best = best.expect("a label is against a best move");
            let contrast = Contrast::new(board, self.recipe.rules.odds(), advice.direction, best);
            advice.reason = Some(contrast.fault);
            merit = merit.or(Some(contrast.merit));
        }
        // A player that the user named may put a bad move first.
        let praised =
            moves.first().filter(|first| first.label.is_none()).map(|first| first.direction).or(best);
        if let Some(advice) = moves.iter_mut().find(|advice| Some(advice.direction) == praised) {
            advice.reason =
                merit.filter(|_| best == praised).or_else(|| Some(describe(board, advice.direction)));
        }
    }
}

fn headline(moves: &[Advice], assessment: Option<&Assessment>) -> String {
    let Some(first) = moves.first() else { return String::new() };
    let Some((assessment, best)) = assessment.and_then(|assessment| Some((assessment, assessment.best()?)))
    else {
        return format!("{} is best.", capitalised(first.direction.name()));
    };
    // A player that the user named may prefer a move that the judge does not.
    let kept = assessment.value_of(first.direction).filter(|&kept| assessment.label(kept).is_none());
    let (best, top) = kept.map_or((best, assessment.top()), |kept| (first.direction, kept));
    let figures = |value| Figures { best: top, ..assessment.figures(value) };
    match assessment.moves.iter().find(|rated| assessment.label(rated.value).is_some()) {
        Some(bad) => figures(bad.value).contrast(best, bad.direction),
        None if moves.len() == 1 => format!("{}, and is the only move.", figures(top).keeping(best)),
        None if moves.len() > assessment.moves.len() => format!("{}.", figures(top).keeping(best)),
        None => format!("{}, and no other move is much worse.", figures(top).keeping(best)),
    }
}

impl Hint {
    /// They can take longer than all the rest.
    pub fn with_risks(mut self, coach: &Coach) -> Self {
        let slides: Vec<_> = self.moves.iter().map(|advice| advice.afterstate.board).collect();
        let risks = Risks::after(&slides, coach.recipe.rules.odds(), RISK_MOVES, RISK_BOARDS);
        self.moves.iter_mut().zip(risks.chances).for_each(|(advice, risk)| advice.risk = risk);
        Self { risk_moves: risks.moves, ..self }
    }

    /// Whose chances they are.
    pub fn footnote(&self) -> Option<String> {
        self.goal.map(|_| match self.has_exact_chances {
            true => "Exact chances are for perfect play, and come from a complete table.".into(),
            false => whose_chances(self.level),
        })
    }
}
