//! The request for the engine's limits, players and levels.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use twenty48_ai::{GUEST, Needs, PLAYERS, PlayerKind};
use twenty48_coach::Level;
use twenty48_game::{Record, Size};

use crate::{Engine, Error};

#[derive(Deserialize, TS)]
pub(crate) struct BoardSize {
    rows: usize,
    columns: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Description {
    instructions: &'static str,
    threads: usize,
    max_moves: u64,
    max_record_bytes: usize,
    /// Those that play this size, strongest first, and then any guest.
    players: Vec<Player>,
    /// Weakest first.
    levels: Vec<LevelFacts>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Player {
    name: &'static str,
    title: &'static str,
    summary: String,
    settings: Vec<PlayerSetting>,
    budget: Option<&'static str>,
    needs: Needs,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct LevelFacts {
    name: Level,
    summary: &'static str,
    least_usual_score: u64,
    /// No weaker level is likely to have made a tile of this rank.
    telling_rank: u8,
}

#[derive(Serialize, TS)]
struct PlayerSetting {
    name: &'static str,
    help: &'static str,
    min: f64,
    max: f64,
    whole: bool,
    default: f64,
}

pub(crate) fn describe(
    BoardSize { rows, columns }: BoardSize,
    engine: &Engine,
) -> Result<Description, Error> {
    let (size, machine) = (Size::new(rows, columns)?, &engine.adviser.machine);
    let setting = |&twenty48_ai::Setting { name, help, min, max, whole, default, .. }| {
        Some(PlayerSetting { name, help, min, max, whole, default: default(size)? })
    };
    let player = |&PlayerKind { name, title, summary, settings, budget, needs, .. }| Player {
        name,
        title,
        summary: match &machine.guest {
            Some(guest) if needs == Needs::Guest => guest.name.clone(),
            _ => summary.into(),
        },
        settings: settings.iter().filter_map(setting).collect(),
        budget,
        needs,
    };
    let has_weights = |kind: &PlayerKind| kind.needs == Needs::Network && (machine.network)(size).is_some();
    Ok(Description {
        instructions: machine.instructions.name(),
        threads: machine.workers.threads(),
        max_moves: Record::MAX_MOVES,
        max_record_bytes: twenty48_coach::import::MAX_BYTES,
        players: PLAYERS
            .iter()
            .filter(|kind| kind.plays(size) || has_weights(kind))
            .chain(machine.guest.as_ref().map(|_| &GUEST))
            .map(player)
            .collect(),
        levels: Level::ALL
            .map(|name| LevelFacts {
                name,
                summary: name.summary(),
                least_usual_score: name.least_usual_score(),
                telling_rank: name.telling_rank(),
            })
            .into(),
    })
}
