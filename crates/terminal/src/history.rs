//! The game on screen, with undo and redo.

use std::hash::{BuildHasher, RandomState};

use twenty48_game::{Game, Help, Record, Rules, Seed, Step};

const MOVES_BETWEEN_LANDMARKS: usize = 256;

pub fn deal(rules: Rules, seed: Option<Seed>) -> Record {
    let random = || Seed::new(RandomState::new().hash_one(0) >> 32).expect("32 bits are a seed");
    Record::new(Game::new(rules, seed.unwrap_or_else(random))).expect("a new game fits a record")
}

pub struct History {
    /// The record's header, with no moves.
    opening: Record,
    /// Those past `game.moves()` have been taken back.
    moves: Vec<(Step, Help)>,
    /// From these, any earlier position is a short replay.
    landmarks: Vec<Game>,
    game: Game,
}

impl History {
    pub fn of(record: &Record) -> Self {
        let start = *record.start();
        let opening = match record.seed() {
            Some(_) => Record::new(start),
            None => Record::unseeded(*start.rules(), *start.board(), start.score()),
        };
        let mut opening = opening.expect("a record has started so");
        opening.add_help(record.help());
        let mut history =
            Self { opening, moves: record.steps().collect(), landmarks: vec![start], game: start };
        while history.redo().is_some() {}
        history
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn record(&self) -> Record {
        let mut record = self.opening.clone();
        for &(step, help) in &self.moves[..self.made()] {
            record.push(step, help).expect("each was legal when it was made");
        }
        record
    }

    /// A dealt game in which nothing has happened.
    pub fn is_blank(&self) -> bool {
        self.moves.is_empty()
            && self.opening.seed().is_some_and(|seed| self.game == Game::new(*self.game.rules(), seed))
    }

    /// Marks the game as helped, and returns whether that changed the record's header.
    pub fn add_help(&mut self, help: Help) -> bool {
        let before = self.opening.help();
        self.opening.add_help(help);
        before != self.opening.help()
    }

    /// Makes a legal move, in place of any that were taken back.
    pub fn push(&mut self, step: Step, is_advised: bool) -> (Step, Help) {
        let help = Help { ai: is_advised, undo: self.made() < self.moves.len() };
        self.moves.truncate(self.made());
        self.moves.push((step, help));
        self.redo().expect("it has just been added")
    }

    pub fn redo(&mut self) -> Option<(Step, Help)> {
        let (step, help) = *self.moves.get(self.made())?;
        self.game.replay(step).expect("only legal moves are kept");
        if self.made().is_multiple_of(MOVES_BETWEEN_LANDMARKS) {
            self.landmarks.push(self.game);
        }
        Some((step, help))
    }

    /// Gives the move that was taken back.
    pub fn undo(&mut self) -> Option<(Step, Help)> {
        let target = self.made().checked_sub(1)?;
        self.landmarks.truncate(target / MOVES_BETWEEN_LANDMARKS + 1);
        self.game = self.landmarks[self.landmarks.len() - 1];
        while self.made() < target {
            self.redo();
        }
        Some(self.moves[target])
    }

    fn made(&self) -> usize {
        self.game.moves() as usize
    }
}
