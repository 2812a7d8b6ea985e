//! The game in a terminal. Internal to twenty48: anything here may change in any release.

mod app;
mod autosave;
mod board_view;
mod events;
mod history;
mod keys;
mod menu;
mod palette;
mod saves;
mod screen;
mod settings;
mod solving;
mod thinker;
mod view;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::Instant,
};

use anyhow::{Context, Result};
use twenty48_ai::{GUEST, Machine, PlayerKind, Recipe};
use twenty48_coach::import::{self, ImportError};
use twenty48_game::{Record, Rules, Seed};
use twenty48_system::{failure::bad_input, files, output::note, settings::data_folder};
use twenty48_tables::News;
use twenty48_theme::Theme;

use crate::{
    app::App,
    autosave::Autosave,
    events::Event,
    history::{History, deal},
    palette::Palette,
    saves::{Saves, Slot},
    screen::Screen,
    settings::SettingsFile,
    solving::Solving,
    thinker::Thinker,
};

/// What the command line asked for.
pub struct Options {
    /// A game to play on in a copy of.
    pub file: Option<PathBuf>,
    pub seed: Option<Seed>,
    pub rules: Option<Rules>,
    pub theme: Option<String>,
}

/// `choose` gives the command line's player, if it has one, for the rules of the first game.
pub fn run(
    options: &Options,
    machine: Machine,
    choose: impl Fn(Rules, &Machine) -> Result<Option<Recipe>>,
) -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
        return Err(bad_input("play needs a terminal. From a script, use hint or arena"));
    }
    let folder = data_folder()?;
    let mut notices = Vec::new();
    let settings = SettingsFile::load(folder.join("terminal.json"), &mut notices);
    let palette = match &options.theme {
        Some(name) => Palette::find(name).map_err(|cause| bad_input(format!("--theme {name:?}: {cause}")))?,
        None => Palette::find(&settings.values.theme).unwrap_or_else(|cause| {
            notices.push(format!("The theme {:?} is not used: {cause}.", settings.values.theme));
            Palette::of("classic", &Theme::classic())
        }),
    };
    let saves = Saves::in_folder(folder.join("games"));
    let (record, slot) = first_game(options, &saves, &mut notices)?;

    let (sender, events) = mpsc::channel();
    // Standard error is under the game.
    let damage = sender.clone();
    let report = Arc::new(move |news: News| {
        if let News::Damaged { path, cause, .. } = news {
            let _ = damage.send(Event::TableDamaged(format!("The table {path:?} was damaged: {cause}.")));
        }
    });
    let machine = Machine { report, ..machine };
    let given = choose(*record.start().rules(), &machine)?;
    let has_guest = machine.guest.is_some();
    // The command line outranks the saved choice, until another is made.
    let player = if has_guest { Some(&GUEST) } else { PlayerKind::named(&settings.values.player).ok() };
    let mut app = App {
        player: player.filter(|_| given.is_none()),
        has_guest,
        opinion: Vec::new(),
        history: History::of(&record),
        autosave: Autosave { saves, slot: None, warning: None },
        settings,
        palette,
        thinker: Thinker::start(machine.clone(), given, sender.clone()),
        solving: Solving::new(machine, sender.clone()),
        notice: notices.join(" "),
        hint: None,
        slide: None,
        panel: None,
        autoplay: None,
        fits: true,
        has_quit: false,
    };
    app.autosave.take_up(&app.history, slot);
    let mut screen = Screen::take(sender)?;
    let played = play(&mut app, &mut screen, &events);
    drop(screen);
    note(app.farewell()?);
    played
}

fn first_game(options: &Options, saves: &Saves, notices: &mut Vec<String>) -> Result<(Record, Option<Slot>)> {
    if let Some(path) = &options.file {
        if let Some(own) = saves.own_path(path) {
            return saves.open(&own).map_err(bad_input);
        }
        let refusal = |cause: String| bad_input(format!("{}: {cause}", files::name_of(path)));
        let file = files::read_input(path, import::MAX_BYTES, ImportError::TooLarge)?;
        let game = import::read(&file).map_err(|error| refusal(error.to_string()))?;
        notices.extend(game.note.map(|note| format!("Note: {note}.")));
        return game.fault.map_or(Ok((game.record, None)), |fault| Err(refusal(fault)));
    }
    if saves.bring_back_strays() {
        notices.push("What was saved in the temporary folder is back among your games.".into());
    }
    let rules = options.rules.unwrap_or_default();
    let is_wanted = |record: &Record| {
        let is_asked_for =
            *record.start().rules() == rules && options.seed.is_none_or(|seed| record.seed() == Some(seed));
        (options.rules.is_none() && options.seed.is_none())
            || (is_asked_for && !record.end().board().is_dead())
    };
    match saves.newest_first().first().map(|path| saves.open(path)) {
        Some(Ok((record, slot))) if is_wanted(&record) => return Ok((record, slot)),
        Some(Ok(_)) => notices.push("Your other game is kept: G lists it.".into()),
        Some(Err(cause)) => notices.push(format!("This is a new game, as {cause}.")),
        None => {}
    }
    Ok((deal(rules, options.seed), None))
}

/// It sleeps until something happens, or the next frame or AI move is due.
fn play(app: &mut App, screen: &mut Screen, events: &Receiver<Event>) -> Result<()> {
    while !app.has_quit {
        app.tick();
        screen.draw(|frame| app.fits = view::draw(app, frame)).context("the terminal is gone")?;
        let first = match app.next_wake() {
            Some(wake) => events.recv_timeout(wake.saturating_duration_since(Instant::now())),
            None => events.recv().map_err(RecvTimeoutError::from),
        };
        // Keys that came together are drawn once.
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Terminal(event) => keys::handle(app, &event),
                Event::Thought(reply) => app.take(reply),
                Event::Solving(percent) => app.solving.percent = percent,
                Event::SolverEnded(notice) => {
                    app.solving.end();
                    app.tell_of_table(notice);
                }
                Event::TableDamaged(notice) => app.tell_of_table(notice),
                Event::Stop => app.has_quit = true,
                Event::ThinkerFailed => anyhow::bail!("the AI has failed"),
            }
            if app.has_quit {
                break;
            }
        }
    }
    Ok(())
}
