//! The panels over the board: help, settings and saved games.

use std::path::PathBuf;

use twenty48_ai::{GUEST, PLAYERS, PlayerKind};
use twenty48_coach::Level;
use twenty48_game::{Direction, Rules, Size, SpawnOdds, tile_value};
use twenty48_theme::BUILT_IN;
use twenty48_words::counted;

use crate::{
    app::{App, Panel},
    palette::Palette,
    saves::{Saves, last_played},
};

/// Moves a second; 0 is as fast as it can.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 30, 100, 1000, 0];
const ODDS: [&str; 5] = ["2:100", "2:90,4:10", "2:80,4:20", "2:50,4:50", "2:70,4:20,8:10"];
const SETTINGS: [&str; 8] =
    ["Rows", "Columns", "New tiles", "Theme", "Animation", "AI", "AI's speed", "Your level"];
const LISTED_GAMES: usize = 12;
const HELP: [(&str, &str); 10] = [
    ("Arrows, WASD, HJKL", "slide the tiles"),
    ("U or Z, Y", "undo, redo"),
    ("T", "hint"),
    ("P, N", "AI plays, or steps"),
    ("+, -", "the AI's speed"),
    ("X", "solve, if offered"),
    ("R", "new game, keep this"),
    ("G", "saved games"),
    ("O", "settings"),
    ("Q, Ctrl-C", "save and quit"),
];

pub struct Text {
    pub title: &'static str,
    pub lines: Vec<String>,
    pub selected: Option<usize>,
    pub footer: &'static str,
}

pub fn games(app: &App) -> Panel {
    let describe = |path: PathBuf| {
        let text = Saves::read(&path).map_or("a damaged game".into(), |record| {
            let (game, board) = (record.end(), record.end().board());
            let (points, largest) = (counted(game.score(), "point"), tile_value(board.max_rank()));
            let ending = if board.is_dead() {
                ", over"
            } else if game.is_won() {
                ", won"
            } else {
                ""
            };
            let age = last_played(&path).and_then(|time| time.elapsed().ok());
            let age = age.map(|age| format!(", {} ago", indicatif::HumanDuration(age))).unwrap_or_default();
            format!("{}, {points}, largest tile {largest}{ending}{age}", board.size())
        });
        (path, text)
    };
    let is_shown = |path: &PathBuf| app.autosave.slot.as_ref().is_some_and(|slot| slot.path == *path);
    let others = app.autosave.saves.newest_first().into_iter().filter(|path| !is_shown(path));
    Panel::Games { row: 0, games: others.take(LISTED_GAMES).map(describe).collect() }
}

pub fn speed(app: &App) -> String {
    match app.settings.values.moves_per_second {
        0 => "full speed".into(),
        rate => format!("{} a second", counted(rate.into(), "move")),
    }
}

pub fn text(app: &App, panel: &Panel) -> Text {
    match panel {
        Panel::Help => Text {
            title: "Two equal tiles that meet become one",
            lines: HELP.iter().map(|(keys, action)| format!("{keys:<19}{action}")).collect(),
            selected: None,
            footer: "Esc closes",
        },
        Panel::Settings { row, rules } => {
            let (size, chosen) = (rules.size(), &app.settings.values);
            let values = [
                size.rows().to_string(),
                size.columns().to_string(),
                rules.odds().to_string(),
                app.palette.name.escape_debug().to_string(),
                if chosen.animation { "on" } else { "off" }.into(),
                app.player.map_or("usual", |kind| kind.title).into(),
                speed(app),
                chosen.level.to_string(),
            ];
            let lines = SETTINGS.iter().zip(values).map(|(name, value)| format!("{name:<12}< {value:^20} >"));
            let is_new = rules != app.game().rules();
            let footer =
                if is_new { "Enter starts this game, Esc does not" } else { "Arrows change, Esc closes" };
            Text { title: "Settings", lines: lines.collect(), selected: Some(*row), footer }
        }
        Panel::Games { row, games } => Text {
            title: if games.is_empty() { "There is no other game yet" } else { "Your latest other games" },
            lines: games.iter().map(|(_, text)| text.clone()).collect(),
            selected: Some(*row),
            footer: "Enter resumes, Esc closes",
        },
    }
}

pub fn steer(app: &mut App, mut panel: Panel, direction: Direction) -> Panel {
    let step = if matches!(direction, Direction::Up | Direction::Left) { -1 } else { 1 };
    let is_vertical = matches!(direction, Direction::Up | Direction::Down);
    match &mut panel {
        Panel::Settings { row, .. } if is_vertical => *row = stepped(*row, step, SETTINGS.len()),
        Panel::Settings { row, rules } => change(app, SETTINGS[*row], rules, step),
        Panel::Games { row, games } => *row = stepped(*row, step, games.len()),
        Panel::Help => {}
    }
    panel
}

pub fn confirm(app: &mut App, panel: Panel) {
    match panel {
        Panel::Settings { rules, .. } if rules != *app.game().rules() => app.new_game(rules),
        Panel::Games { row, games } if row < games.len() => match app.autosave.saves.open(&games[row].0) {
            Ok((record, slot)) => app.open(record, slot),
            Err(cause) => app.notice = format!("It is not resumed, as {cause}."),
        },
        _ => {}
    }
}

pub fn change_speed(app: &mut App, step: isize) {
    app.settings.values.moves_per_second = neighbour(&SPEEDS, &app.settings.values.moves_per_second, step);
    app.notice = format!("The AI plays at {}.", speed(app));
    app.save_settings();
}

fn change(app: &mut App, setting: &str, rules: &mut Rules, step: isize) {
    let (size, odds, chosen) = (rules.size(), *rules.odds(), &mut app.settings.values);
    let resized = |rows: isize, columns: isize| {
        let new =
            Size::new(size.rows().wrapping_add_signed(rows), size.columns().wrapping_add_signed(columns));
        Rules::new(new.unwrap_or(size), odds)
    };
    match setting {
        "Rows" => return *rules = resized(step, 0),
        "Columns" => return *rules = resized(0, step),
        "New tiles" => {
            let choices = ODDS.map(|text| text.parse::<SpawnOdds>().expect("sound odds"));
            return *rules = Rules::new(size, neighbour(&choices, &odds, step));
        }
        "Theme" => {
            chosen.theme =
                neighbour(&BUILT_IN.map(|(name, _)| name), &app.palette.name.as_str(), step).into();
            app.palette = Palette::find(&chosen.theme).expect("the built-in themes are sound");
        }
        "Animation" => chosen.animation ^= true,
        "Your level" => chosen.level = neighbour(&Level::ALL, &chosen.level, step),
        "AI" => {
            let able = PLAYERS.iter().filter(|kind| kind.plays(size)).map(|kind| kind.name);
            let names: Vec<_> =
                app.has_guest.then_some(GUEST.name).into_iter().chain([""]).chain(able).collect();
            let before = app.player.map_or("", |kind| kind.name);
            let after = neighbour(&names, &before, step);
            app.player = if after == GUEST.name { Some(&GUEST) } else { PlayerKind::named(after).ok() };
            // The guest stands before the usual player. A step to it or from it is not saved as a choice.
            if [before, after].contains(&GUEST.name) {
                return;
            }
            chosen.player = after.into();
        }
        _ => return change_speed(app, step),
    }
    app.save_settings();
}

fn stepped(index: usize, step: isize, length: usize) -> usize {
    index.saturating_add_signed(step).min(length.saturating_sub(1))
}

/// The first, for a value that is not on the list.
fn neighbour<T: Copy + PartialEq>(choices: &[T], now: &T, step: isize) -> T {
    let place = choices.iter().position(|choice| choice == now);
    choices[place.map_or(0, |index| stepped(index, step, choices.len()))]
}
