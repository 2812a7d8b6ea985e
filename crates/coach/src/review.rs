//! Judges the moves of a game. Each gets a quick look, and only those that seem to cost something get a careful one.

use twenty48_ai::{Scale, SetupError, Stop};
use twenty48_boards::spawns;
use twenty48_game::{Board, Game, GameError, Step, tile_value};

use crate::{
    Accuracy, BadLuck, Basis, Coach, Gamble, Label, Lessons, Mistake, Tally, Verdict,
    assessment::{Assessment, Measure},
    capitalised,
    coach::Glance,
    judge::{Judge, is_suspect},
    percent,
    reason::Contrast,
    risk::Risks,
    verdict::Notes,
};

/// The moves that a thread takes at a time.
const PIECE: usize = 16;
/// A tile that comes more often than this is no bad luck, however much it costs.
const UNLUCKY_CHANCE: f64 = 0.4;
/// Nor is one that takes less than this from an estimated chance.
const LEAST_UNLUCKY_FALL: f64 = 0.08;
const GAMBLE_MOVES: u8 = 4;
const GAMBLE_BOARDS: u32 = 3_000;
const LEAST_GAMBLE: f64 = 0.05;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReviewError {
    #[error("{0} cannot review a game, since its values do not say what losing is worth")]
    Unfit(&'static str),
    #[error(transparent)]
    Player(#[from] SetupError),
    #[error(transparent)]
    Move(#[from] GameError),
}

struct Move {
    before: Game,
    step: Step,
    after: Game,
}

impl Coach {
    /// A number of moves that keeps every thread busy, and is soon done.
    pub fn batch(&self) -> usize {
        4 * PIECE * self.adviser.machine.workers.threads()
    }

    /// A verdict on each of `steps`, which `game` makes next and is moved past. None once `stop` is true.
    pub fn review(&self, game: &mut Game, steps: &[Step], stop: Stop) -> Result<Vec<Verdict>, ReviewError> {
        if self.recipe.scale == Scale::Order {
            return Err(ReviewError::Unfit(self.recipe.kind.name));
        }
        let mut moves = Vec::with_capacity(steps.len());
        for &step in steps {
            let before = *game;
            game.replay(step)?;
            moves.push(Move { before, step, after: *game });
        }
        let pieces = self
            .adviser
            .machine
            .workers
            .map(&Vec::from_iter(moves.chunks(PIECE)), |piece| self.judge_all(piece, stop));
        if stop() {
            return Ok(Vec::new());
        }
        Ok(pieces.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The coach's own player's value of each board, in its own unit. A heuristic's is scaled so that a lost game is 0,
    /// and a board no worse than the present one is 1.
    pub fn evaluate(&self, boards: &[Board]) -> Result<Vec<f64>, SetupError> {
        let value = |board: &Board| {
            let decision = self.decide(&self.quick, board, &|| false)?;
            let best = decision.moves.first().map_or(decision.value_of_losing, |best| best.value);
            let is_safety = self.recipe.scale_of(&decision) == Scale::Safety;
            Ok(if is_safety { (1.0 - best / decision.value_of_losing).clamp(0.0, 1.0) } else { best })
        };
        let values = |piece: &&[Board]| Vec::from_iter(piece.iter().map(value));
        self.adviser
            .machine
            .workers
            .map(&Vec::from_iter(boards.chunks(PIECE)), values)
            .into_iter()
            .flatten()
            .collect()
    }

    /// A player that is stopped still does the least work that gives an answer, so it is not even asked.
    fn judge_all(&self, moves: &[Move], stop: Stop) -> Result<Vec<Verdict>, SetupError> {
        let glance = |game: &Game| self.glance(game.board(), self.steady_goal(game.board()), stop);
        let (mut verdicts, mut known) = (Vec::new(), None);
        for made in moves.iter().take_while(|_| !stop()) {
            let now = known.take().map_or_else(|| glance(&made.before), Ok)?;
            let next = known.insert(glance(&made.after)?);
            verdicts.push(self.judge_move(made, &now, next, stop)?);
        }
        Ok(verdicts)
    }

    fn judge_move(
        &self,
        made: &Move,
        now: &Glance,
        next: &Glance,
        stop: Stop,
    ) -> Result<Verdict, SetupError> {
        let (board, played) = (made.before.board(), made.step.direction);
        let empty_cells = board.empty_cells().count();
        let mut verdict = Verdict {
            played,
            best: played,
            height: empty_cells as f64 / board.size().cells() as f64,
            skill: 0.0,
            luck: 0.0,
            figures: None,
            mistake: None,
            bad_luck: None,
            gamble: None,
            notes: Notes {
                empty_cells,
                largest: [board.max_rank(), made.after.board().max_rank()],
                ends_game: made.after.board().is_dead(),
                ..Notes::default()
            },
        };
        if let Some(own) = &now.own {
            (verdict.height, verdict.notes.goal) = (own.usual, own.goal());
            self.weigh_luck(made, own, next, &mut verdict, stop)?;
        } else if self.basis() != Basis::Facts {
            verdict.height = 0.0;
        }
        match self.ruling(made, now, stop)? {
            Some(ruling) => self.pass_verdict(made, &ruling, &mut verdict),
            None => verdict.gamble = self.gamble(made).map(Box::new),
        }
        Ok(verdict)
    }

    /// The assessment that judges the move: a table's, unless the move leaves its formation.
    fn ruling(&self, made: &Move, now: &Glance, stop: Stop) -> Result<Option<Assessment>, SetupError> {
        let (board, played) = (made.before.board(), made.step.direction);
        let table =
            self.tables.as_ref().and_then(|tables| Assessment::exact(&tables.decide(board, stop)?, board));
        if let Some(exact) = table.or(now.exact.clone()).filter(|exact| exact.value_of(played).is_some()) {
            return Ok(Some(exact));
        }
        let Some((glance, kept)) = now.own.as_ref().and_then(|own| Some((own, own.value_of(played)?))) else {
            return Ok(None);
        };
        // The network's quick look is shallower than its advice, which it must not charge for.
        let is_charged =
            matches!(self.judge, Judge::Network(_)) && Accuracy::of(glance, kept).share() < Some(1.0);
        let needs_care = is_charged || is_suspect(glance, kept);
        Ok(Some(if needs_care {
            self.examine(board, glance, self.steady_goal(board), stop)?
        } else {
            glance.clone()
        }))
    }

    fn pass_verdict(&self, made: &Move, ruling: &Assessment, verdict: &mut Verdict) {
        let (board, played) = (made.before.board(), made.step.direction);
        verdict.notes.is_exact = ruling.is_exact();
        let (Some(kept), Some(best), 2..) =
            (ruling.value_of(played), ruling.best(), board.legal_moves().count())
        else {
            return;
        };
        let figures = ruling.figures(kept);
        (verdict.figures, verdict.notes.accuracy) = (Some(figures), Accuracy::of(ruling, kept));
        if kept >= ruling.top() {
            return;
        }
        verdict.best = best;
        verdict.mistake = ruling.label(kept).map(|label| {
            let Contrast { fault, merit, habit } =
                Contrast::new(board, self.recipe.rules.odds(), played, best);
            Box::new(Mistake {
                number: made.after.moves(),
                board: *board,
                played,
                best,
                loss: ruling.loss(ruling.top(), kept),
                label,
                figures,
                headline: figures.contrast(best, played),
                reason: fault,
                merit,
                habit,
            })
        });
    }

    fn weigh_luck(
        &self,
        made: &Move,
        own: &Assessment,
        next: &Glance,
        verdict: &mut Verdict,
        stop: Stop,
    ) -> Result<(), SetupError> {
        let Some(kept) = own.value_of(made.step.direction) else { return Ok(()) };
        verdict.skill = kept - own.usual;
        // Once the goal is made, the next board's chance is that of another.
        let Some(next) = next.own.as_ref().filter(|next| next.measure == own.measure) else { return Ok(()) };
        let gained =
            if own.measure == Measure::Points { made.after.score() - made.before.score() } else { 0 };
        verdict.luck = next.usual + gained as f64 - kept;
        let is_telling = |from: f64, to: f64, share: f64| {
            own.loss(from, to) >= share * Label::Mistake.least_loss()
                && (own.is_exact() || from - to >= share * LEAST_UNLUCKY_FALL)
        };
        if !is_telling(kept, kept + verdict.luck, 0.7) {
            return Ok(());
        }
        // The tile that came is set against all that could have, each rated alike.
        let afterstate = made.before.board().slide(made.step.direction).expect("the move was made").board;
        let (mut mean, mut chance) = (0.0, 0.0);
        for (board, its_chance) in spawns(&afterstate, self.recipe.rules.odds()) {
            let value =
                self.glance(&board, self.steady_goal(&board), stop)?.own.map_or(0.0, |other| other.usual);
            mean += its_chance * value;
            if own.loss(value, next.usual) < Label::Inaccuracy.least_loss() {
                chance += its_chance;
            }
        }
        verdict.bad_luck = (is_telling(mean, next.usual, 1.0) && chance <= UNLUCKY_CHANCE).then(|| {
            let (board, cell, figures) = (*made.after.board(), made.step.spawn.cell, own.figures(next.usual));
            let (tile, columns) = (tile_value(made.step.spawn.rank), board.size().columns());
            let what = figures.goal.map_or("points to come".into(), |goal| format!("chance of {goal}"));
            let text = format!(
                "The new {tile} at row {}, column {} took the {what} from {} to {}. Only {} of new tiles were as bad.",
                cell / columns + 1,
                cell % columns + 1,
                figures.show(mean),
                figures.show(next.usual),
                percent(chance),
            );
            Box::new(BadLuck { number: made.after.moves(), board, cell, loss: own.loss(mean, next.usual), chance, text })
        });
        Ok(())
    }

    fn gamble(&self, made: &Move) -> Option<Gamble> {
        let (board, played) = (made.before.board(), made.step.direction);
        if made.after.board().empty_cells().count() >= GAMBLE_MOVES.into() {
            return None;
        }
        let Risks { moves: risk_moves, chances } =
            Risks::of_moves(board, self.recipe.rules.odds(), GAMBLE_MOVES, GAMBLE_BOARDS);
        let risks = || board.legal_moves().map(|(way, _)| way).zip(chances.iter().copied());
        let (safest, least_risk) = risks().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (_, risk) = risks().find(|&(way, risk)| way == played && risk - least_risk >= LEAST_GAMBLE)?;
        let text = format!(
            "{} had a {} risk of losing within {risk_moves} moves, against {} after {safest}.",
            capitalised(played.name()),
            percent(risk),
            percent(least_risk),
        );
        Some(Gamble {
            number: made.after.moves(),
            board: *board,
            played,
            safest,
            risk,
            least_risk,
            risk_moves,
            text,
        })
    }
}

/// The verdicts on a whole game, or on its first moves, and what they add up to.
pub struct Review {
    pub verdicts: Vec<Verdict>,
    pub tally: Tally,
    pub lessons: Lessons,
}

impl Review {
    /// `report` is told of the tally after each batch. Once `stop` is true, it ends with the moves that are done.
    pub fn of(
        coach: &Coach,
        mut game: Game,
        steps: &[Step],
        stop: Stop,
        report: impl Fn(&Tally),
    ) -> Result<Self, ReviewError> {
        let (mut verdicts, mut tally) = (Vec::new(), Tally::default());
        coach.review(&mut game, &[], stop)?;
        for batch in steps.chunks(coach.batch()).take_while(|_| !stop()) {
            let judged = coach.review(&mut game, batch, stop)?;
            judged.iter().for_each(|verdict| tally.add(verdict));
            verdicts.extend(judged);
            report(&tally);
        }
        Ok(Self { lessons: Lessons::new(&tally, coach), verdicts, tally })
    }

    /// `number` counts from 1.
    pub fn mistake(&self, number: u64) -> Option<&Mistake> {
        self.verdicts.get(number.checked_sub(1)? as usize)?.mistake.as_deref()
    }

    /// Costliest first. The final collapse is one of them.
    pub fn mistakes(&self) -> Vec<&Mistake> {
        let folded = self.lessons.collapse.as_ref().map_or(&[][..], |collapse| &collapse.folded);
        self.costliest(
            |verdict| verdict.mistake.as_deref().filter(|made| !folded.contains(&made.number)),
            |made| made.loss,
        )
    }

    pub fn bad_luck(&self) -> Vec<&BadLuck> {
        self.costliest(|verdict| verdict.bad_luck.as_deref(), |luck| luck.loss)
    }

    pub fn gambles(&self) -> Vec<&Gamble> {
        self.costliest(|verdict| verdict.gamble.as_deref(), Gamble::added_risk)
    }

    fn costliest<'a, T>(
        &'a self,
        find: impl Fn(&'a Verdict) -> Option<&'a T>,
        cost: fn(&T) -> f64,
    ) -> Vec<&'a T> {
        let mut found: Vec<_> = self.verdicts.iter().filter_map(find).collect();
        found.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        found
    }
}
