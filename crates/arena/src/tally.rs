//! The progress bar of one player's games.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use twenty48_words::{counted, rounded};

use crate::Entrant;

pub struct Tally {
    /// `None` unless standard error is a terminal.
    bar: Option<ProgressBar>,
    moves: AtomicU64,
    /// The games that were played before it began.
    earlier: u64,
    points: AtomicU64,
}

impl Tally {
    pub fn new(entrant: &Entrant, games: u64, earlier: u64) -> Result<Self> {
        let template = "{prefix} {bar:24.yellow} {human_pos}/{human_len} games  {elapsed}  {wide_msg}";
        let bar = ProgressBar::new(games)
            .with_style(ProgressStyle::with_template(template)?)
            .with_prefix(entrant.ai.clone())
            .with_position(earlier)
            .with_finish(ProgressFinish::AndClear);
        let bar = Some(bar).filter(|bar| !bar.is_hidden());
        bar.iter().for_each(|bar| bar.enable_steady_tick(Duration::from_millis(200)));
        Ok(Self { bar, moves: 0.into(), earlier, points: 0.into() })
    }

    pub fn add_moves(&self, moves: u64) {
        let Some(bar) = &self.bar else { return };
        let moves = counted(self.moves.fetch_add(moves, Relaxed) + moves, "move");
        bar.set_message(match bar.position() - self.earlier {
            0 => moves,
            games => {
                format!("{moves}, mean score {}", rounded(self.points.load(Relaxed) as f64 / games as f64))
            }
        });
    }

    pub fn add_game(&self, score: u64) {
        let Some(bar) = &self.bar else { return };
        self.points.fetch_add(score, Relaxed);
        bar.inc(1);
        self.add_moves(0);
    }
}
