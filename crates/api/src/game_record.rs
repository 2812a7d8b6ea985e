//! A game from its start, as the page holds it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_game::{Game, Help, Record};

use crate::{
    Error,
    position::{HelpFlags, Position},
    steps,
};

#[derive(Serialize, Deserialize, TS)]
pub(crate) struct GameRecord {
    position: Position,
    /// The start is not the one that the seed deals, so the score cannot be compared with others.
    custom: bool,
    steps: String,
    help: HelpFlags,
    /// What each move took, up to the last for which that is known.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    milliseconds: Vec<Option<u32>>,
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    variations: Vec<Variation>,
}

/// Moves that were tried after the game's first `from`.
#[derive(Serialize, Deserialize, TS)]
struct Variation {
    from: u64,
    steps: String,
}

impl GameRecord {
    pub fn of(record: &Record) -> Self {
        let start = record.start();
        let mut position = Position::of(start);
        position.setup.seed = record.seed().map(|seed| seed.get());
        let mut steps = String::new();
        record.steps().for_each(|(step, help)| steps::encode(step, help, &mut steps));
        let custom = record.seed().is_none_or(|seed| *start != Game::new(*start.rules(), seed));
        let variation = |tried: &twenty48_game::Variation| {
            let mut steps = String::new();
            tried.steps.iter().for_each(|&step| steps::encode(step, Help::default(), &mut steps));
            Variation { from: tried.from, steps }
        };
        let (milliseconds, variations) =
            (record.milliseconds().into(), record.variations().iter().map(variation).collect());
        Self { position, custom, steps, help: record.help().into(), milliseconds, variations }
    }

    pub fn record(&self) -> Result<Record, Error> {
        let start = self.position.game()?;
        let mut record = match self.position.setup.seed {
            Some(_) => Record::new(start)?,
            None => Record::unseeded(*start.rules(), *start.board(), start.score())?,
        };
        record.add_help(self.help.into());
        for (index, step) in steps::decode(&self.steps).enumerate() {
            let (step, help) = step?;
            record.push(step, help)?;
            record.time_last_move(self.milliseconds.get(index).copied().flatten());
        }
        let variation = |tried: &Variation| {
            Ok(twenty48_game::Variation { from: tried.from, steps: steps::decoded(&tried.steps)? })
        };
        record.set_variations(self.variations.iter().map(variation).collect::<Result<_, Error>>()?)?;
        Ok(record)
    }
}
