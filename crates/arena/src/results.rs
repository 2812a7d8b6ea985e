//! Games' results as JSON lines that can be appended to, resumed and joined. `docs/formats.md` has the format.

use std::{collections::BTreeMap, iter::zip};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use twenty48_ai::{PlayerKind, Recipe};
use twenty48_game::{Board, Rules, Seed, Size, parse_tile, tile_value};
use twenty48_words::counted;

use crate::{Arena, Ending, OnIllegal, Outcome, milliseconds, possible};

const FORMAT: &str = "twenty48-results";
/// The second has illegal answers. A player for whom those stop the run is written as the first.
const VERSIONS: [u32; 2] = [1, 2];
pub(crate) const TIME: &str = "time_ms";
const MAX_NAME_BYTES: usize = 4096;

/// A player with its budget and rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub ai: String,
    pub settings: Map<String, Value>,
    pub time_ms: Option<f64>,
    /// The network's checksum.
    pub weights: Option<String>,
    /// What the network's file was called. It is for people, and is no part of [`Self::key`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights_name: Option<String>,
    /// The names of the user's tables that guided the network.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub full_tables: Vec<String>,
    pub size: String,
    pub spawn: String,
    pub goal: u64,
    /// Where every game starts, unless it is a new one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    pub max_moves: u64,
    pub stop_at: Option<u64>,
    /// Only a guest can give an illegal answer.
    #[serde(default, skip_serializing_if = "OnIllegal::is_stop")]
    pub on_illegal: OnIllegal,
    /// An AI may play differently in another release.
    pub release: String,
}

impl Entrant {
    pub fn built_in(arena: &Arena, recipe: &Recipe) -> Self {
        Self {
            settings: recipe.settings.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            time_ms: recipe.time.map(milliseconds),
            weights: recipe.network.as_ref().map(|network| format!("{:08x}", network.checksum())),
            weights_name: recipe.weights_name.clone(),
            full_tables: recipe
                .tables
                .iter()
                .filter(|_| recipe.network.is_some())
                .map(|problem| problem.name())
                .collect(),
            ..Self::named(arena, recipe.kind.name.into())
        }
    }

    /// A player from outside. Its name starts with `kind`, such as `engine`, so it is never taken for a built-in one.
    pub fn guest(arena: &Arena, kind: &str, name: &str) -> Result<Self, String> {
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
            return Err(format!("a player is named by one line of 1 to {MAX_NAME_BYTES} bytes"));
        }
        Ok(Self { on_illegal: arena.on_illegal, ..Self::named(arena, format!("{kind} {name}")) })
    }

    /// The rules and limits of its games, with neither seeds nor a number of games.
    pub(crate) fn arena(&self) -> anyhow::Result<Arena> {
        let rules = Rules::new(self.size.parse()?, self.spawn.parse()?);
        let start = self.board.as_deref().map(str::parse).transpose()?;
        let stop_at_rank = self.stop_at.map(|tile| parse_tile(&tile.to_string())).transpose()?;
        let (max_moves, on_illegal) = (self.max_moves, self.on_illegal);
        Arena { start, max_moves, stop_at_rank, on_illegal, ..Arena::new(rules, Seed::default(), 1) }
            .checked()
    }

    pub fn is_guest(&self) -> bool {
        self.ai.contains(' ')
    }

    fn named(arena: &Arena, ai: String) -> Self {
        Self {
            ai,
            settings: Map::new(),
            time_ms: None,
            weights: None,
            weights_name: None,
            full_tables: Vec::new(),
            size: arena.rules.size().to_string(),
            spawn: arena.rules.odds().to_string(),
            goal: tile_value(arena.rules.goal_rank()),
            board: arena.start.map(|board| board.to_string()),
            max_moves: arena.max_moves,
            stop_at: arena.stop_at_rank.map(tile_value),
            on_illegal: OnIllegal::Stop,
            release: env!("CARGO_PKG_VERSION").into(),
        }
    }

    /// The first rule in which the two differ, so that their scores cannot be compared.
    pub(crate) fn other_rule(&self, other: &Self) -> Option<String> {
        let rules = |entrant: &Self| {
            [
                ("size", entrant.size.clone()),
                ("spawn", entrant.spawn.clone()),
                ("board", entrant.board.as_ref().map_or("none".into(), |board| format!("{board:?}"))),
                ("max-moves", entrant.max_moves.to_string()),
                ("stop-at", entrant.stop_at.map_or("none".into(), |tile| tile.to_string())),
            ]
        };
        let ((name, ours), (_, theirs)) = zip(rules(self), rules(other)).find(|(a, b)| a != b)?;
        Some(format!("--{name} {ours} and {theirs}"))
    }

    /// How hard it thinks: `depth 3` or `0.5 ms a move`.
    pub(crate) fn budget(&self) -> Option<String> {
        if let Some(time) = self.time_ms {
            return Some(format!("{time} ms a move"));
        }
        let name = PlayerKind::named(&self.ai).ok()?.budget?;
        Some(format!("{name} {}", self.setting(name)?))
    }

    /// The value of a setting, or of `time_ms`.
    pub(crate) fn setting(&self, name: &str) -> Option<f64> {
        if name == TIME { self.time_ms } else { self.settings.get(name)?.as_f64() }
    }

    /// Its name, and the settings beside its budget that are worth showing.
    pub(crate) fn player_without(&self, left_out: &str) -> String {
        let Ok(kind) = PlayerKind::named(&self.ai) else { return self.ai.clone() };
        let size: Size = self.size.parse().unwrap_or_default();
        let shown = kind
            .settings
            .iter()
            .filter(|setting| Some(setting.name) != kind.budget && setting.name != left_out)
            .filter_map(|setting| {
                let value = self.setting(setting.name)?;
                // A limit that only some sizes have is shown even at its default.
                let is_usual = (setting.default)(size) == Some(value)
                    && (!setting.whole || (setting.default)(Size::CLASSIC).is_some());
                (!is_usual).then(|| format!(", {} {value}", setting.name))
            });
        let tables = (!self.full_tables.is_empty())
            .then(|| format!(", {}", counted(self.full_tables.len() as u64, "full table")));
        self.ai.clone() + &shown.chain(tables).collect::<String>()
    }

    /// The player, its weights and its budget.
    pub(crate) fn description(&self) -> String {
        let parts = [Some(self.player_without("")), self.weights_name.clone(), self.budget()];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// Two entrants have the same key if their games belong in one sample.
    pub fn key(&self) -> String {
        let mut unnamed = Self { weights_name: None, ..self.clone() };
        unnamed.settings.sort_keys();
        line(&unnamed)
    }

    /// Ties a game's line to this entrant, in whichever file.
    fn id(&self) -> String {
        format!("{:08x}", crc32fast::hash(serde_json::to_string(self).unwrap_or_default().as_bytes()))
    }

    /// Must come before its games' lines.
    pub fn line(&self) -> String {
        let version = VERSIONS[usize::from(!self.on_illegal.is_stop())];
        line(&Head { label: Label { format: FORMAT.into(), version, id: self.id() }, entrant: self })
    }

    pub fn game_line(&self, outcome: &Outcome) -> String {
        line(&GameLine { id: self.id(), outcome })
    }
}

fn line(fields: &impl Serialize) -> String {
    serde_json::to_string(fields).expect("plain data") + "\n"
}

/// An error names its field.
fn read<'a, T: Deserialize<'a>>(fields: &'a Value) -> Result<T, String> {
    serde_path_to_error::deserialize(fields).map_err(|error| error.to_string())
}

/// pandas and others write 1368 back as 1368.0.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(whole) =
                value.as_f64().filter(|&number| value.is_f64() && number == number as u64 as f64)
            {
                *value = (whole as u64).into();
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
    id: String,
}

#[derive(Serialize)]
struct Head<'a> {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    entrant: &'a Entrant,
}

#[derive(Serialize)]
struct GameLine<'a> {
    id: String,
    #[serde(flatten)]
    outcome: &'a Outcome,
}

/// Finished games, by entrant and seed.
#[derive(Default)]
pub struct Results {
    entrants: Vec<(Entrant, Arena, BTreeMap<u64, Outcome>)>,
    /// Each entrant's place in that list, by the ids that files give it.
    places: BTreeMap<String, usize>,
    places_by_key: BTreeMap<String, usize>,
}

impl Results {
    /// The entrants that have finished a game, each with its games.
    pub fn played(self) -> impl Iterator<Item = (Entrant, Vec<Outcome>)> {
        let played = self.entrants.into_iter().filter(|(.., games)| !games.is_empty());
        played.map(|(entrant, _, games)| (entrant, games.into_values().collect()))
    }

    pub(crate) fn games_of(&self, wanted: &Entrant) -> Option<&BTreeMap<u64, Outcome>> {
        self.places_by_key.get(&wanted.key()).map(|&place| &self.entrants[place].2)
    }

    /// Adds one line of a file. A game that is there already counts once, and must have gone the same way.
    pub fn read_line(&mut self, line: &str) -> Result<(), String> {
        let line = line.trim().trim_start_matches('\u{feff}');
        if line.is_empty() || line.starts_with('#') || line.starts_with("//") {
            return Ok(());
        }
        let foreign = || "it is not from `twenty48 arena --results`".to_string();
        let mut fields: Value = serde_json::from_str(line).map_err(|_| {
            if self.places.is_empty() {
                foreign()
            } else {
                "it is damaged, and not one JSON object: mend or remove it".into()
            }
        })?;
        make_whole(&mut fields);
        match (&fields["format"], fields["version"].as_u64()) {
            (Value::Null, _) if !self.places.is_empty() => self.add_game(fields),
            (format, _) if format != FORMAT => Err(foreign()),
            (_, Some(version)) if version > VERSIONS[1].into() => {
                Err(format!("it has version {version}, which needs a newer twenty48"))
            }
            _ => self.add_entrant(fields),
        }
    }

    fn add_entrant(&mut self, fields: Value) -> Result<(), String> {
        let (Label { id, .. }, mut entrant): (_, Entrant) = (read(&fields)?, read(&fields)?);
        // They are part of its key, and were written with a point.
        entrant.settings.values_mut().for_each(|value| *value = value.as_f64().into());
        let arena = entrant.arena().map_err(|cause| cause.to_string())?;
        let place = *self.places_by_key.entry(entrant.key()).or_insert_with(|| {
            self.entrants.push((entrant, arena, BTreeMap::new()));
            self.entrants.len() - 1
        });
        self.places.insert(id, place);
        Ok(())
    }

    fn add_game(&mut self, fields: Value) -> Result<(), String> {
        let game: Outcome = read(&fields)?;
        let place = fields["id"].as_str().and_then(|id| self.places.get(id));
        let place = *place.ok_or("no earlier line says who played this game")?;
        let is_sound = game.seed <= Seed::MAX
            && game.max_tile.is_power_of_two()
            && (2..=tile_value(Board::MAX_RANK)).contains(&game.max_tile)
            && game.ending != Ending::Interrupted;
        if !is_sound {
            return Err("a number in it is out of range".into());
        }
        let Outcome { seed, score, moves, .. } = game;
        let (_, arena, games) = &mut self.entrants[place];
        possible::check(arena, &game).map_err(|cause| format!("no game of seed {seed} {cause}"))?;
        let known = games.entry(seed).or_insert(game);
        if (known.score, known.moves) == (score, moves) {
            return Ok(());
        }
        Err(format!(
            "seed {seed} was played twice, for {} and {score} points, and neither may be dropped: use separate seed ranges",
            known.score
        ))
    }
}
