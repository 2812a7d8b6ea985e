//! The review of a game, a batch of moves at a time.

use twenty48_ai::{Scale, SetupError, Stop};
use twenty48_game::{Board, Game, GameError, Step};

use crate::{BadLuck, Coach, Gamble, Lessons, Mistake, Tally, Verdict, verdict::Move};

/// The moves that a thread takes at a time.
const PIECE: usize = 16;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReviewError {
    #[error("{0} cannot review a game, since its values do not say what losing is worth")]
    Unfit(&'static str),
    #[error(transparent)]
    Player(#[from] SetupError),
    #[error(transparent)]
    Move(#[from] GameError),
}

impl Coach {
    pub fn check_fit_to_review(&self) -> Result<(), ReviewError> {
        if self.recipe.scale == Scale::Order {
            Err(ReviewError::Unfit(self.recipe.kind.name))
        } else {
            Ok(())
        }
    }

    /// A number of moves that keeps every thread busy, and is soon done.
    pub fn batch(&self) -> usize {
        4 * PIECE * self.adviser.machine.workers.threads()
    }

    /// A verdict on each of `steps`, which `game` makes next and is moved past. None once `stop` is true.
    pub fn review(&self, game: &mut Game, steps: &[Step], stop: Stop) -> Result<Vec<Verdict>, ReviewError> {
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

    /// The coach's own player's value before each of `steps`, in its own unit, until `stop` is true. A heuristic's is scaled
    /// so that a lost game is 0, and a board no worse than the present one is 1.
    pub fn evaluate(&self, mut game: Game, steps: &[Step], stop: Stop) -> Result<Vec<f64>, ReviewError> {
        let mut values = Vec::new();
        for batch in steps.chunks(self.batch()).take_while(|_| !stop()) {
            let mut boards = Vec::new();
            for &step in batch {
                boards.push(*game.board());
                game.replay(step)?;
            }
            values.extend(self.evaluate_boards(&boards)?);
        }
        if self.recipe.scale == Scale::Rating {
            let highest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            values.iter_mut().for_each(|value| *value /= highest);
        }
        Ok(values)
    }

    fn evaluate_boards(&self, boards: &[Board]) -> Result<Vec<f64>, SetupError> {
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
        let glance = |game: &Game| self.glance(game.board(), stop);
        let (mut verdicts, mut known) = (Vec::new(), None);
        for made in moves.iter().take_while(|_| !stop()) {
            let now = known.take().map_or_else(|| glance(&made.before), Ok)?;
            let next = known.insert(glance(&made.after)?);
            verdicts.push(self.judge_move(made, &now, next, stop)?);
        }
        Ok(verdicts)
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
        coach.check_fit_to_review()?;
        for batch in steps.chunks(coach.batch()).take_while(|_| !stop()) {
            let judged = coach.review(&mut game, batch, stop)?;
            judged.iter().for_each(|verdict| tally.add(verdict));
            verdicts.extend(judged);
            report(&tally);
        }
        Ok(Self { lessons: Lessons::new(&tally, coach), verdicts, tally })
    }

    /// The mistake or the slip of the move with this number, counted from 1.
    pub fn mistake(&self, number: u64) -> Option<&Mistake> {
        let verdict = self.verdicts.get(number.checked_sub(1)? as usize)?;
        verdict.mistake.as_deref().or(verdict.slip.as_deref())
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
