//! All that the terminal game knows, and what each action does to it. It draws nothing.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use twenty48_ai::GUEST;
use twenty48_coach::Hint;
use twenty48_game::{Board, Direction, Game, Help, Record, Rules, Step, tile_value};
use twenty48_words::{capitalised, counted, printable};

use crate::{
    autosave::Autosave,
    history::{History, deal},
    palette::Palette,
    saves::Slot,
    settings::SettingsFile,
    solving::Solving,
    thinker::{Remark, Reply, Task, Thinker, Thought},
};

pub const SLIDE_TIME: Duration = Duration::from_millis(80);
const FRAME: Duration = Duration::from_millis(16);
const FASTEST_ANIMATED: u32 = 8;

/// A move that is still being shown. The game is already past it.
pub struct Slide {
    pub from: Board,
    pub direction: Direction,
    pub began: Instant,
}

/// A panel over the board, and where its cursor is.
pub enum Panel {
    Help,
    /// `rules` are for the next game.
    Settings {
        row: usize,
        rules: Rules,
    },
    Games {
        row: usize,
        games: Vec<(PathBuf, String)>,
    },
}

pub struct App {
    pub history: History,
    pub autosave: Autosave,
    pub settings: SettingsFile,
    pub palette: Palette,
    pub thinker: Thinker,
    pub solving: Solving,
    /// Shown until the next key.
    pub notice: String,
    pub hint: Option<Hint>,
    pub slide: Option<Slide>,
    pub panel: Option<Panel>,
    /// When the AI is to move next, while it plays.
    pub autoplay: Option<Instant>,
    /// Whether the last frame had room for the board.
    pub fits: bool,
    pub has_quit: bool,
    /// The command line chose the AI, which outranks the saved choice until another is made.
    pub has_given_player: bool,
    /// The user's own AI, if there is one, and whether it is the one that plays.
    pub guest: Option<bool>,
    /// On the guest's last move.
    pub opinion: Vec<String>,
}

impl App {
    pub fn game(&self) -> &Game {
        self.history.game()
    }

    pub fn slide(&mut self, direction: Direction) {
        let is_advised = self.hint.is_some();
        if let Some(step) = { *self.game() }.play(direction) {
            self.pause();
            self.advance(&[step], is_advised);
        }
    }

    pub fn undo(&mut self) {
        self.pause();
        let Some(last) = self.history.undo() else { return };
        let before = *self.game();
        (self.hint, self.slide, self.opinion) = (None, None, Vec::new());
        self.save(Help { ai: false, undo: true }, |slot| slot.remove_last(&before, last));
    }

    pub fn redo(&mut self) {
        self.pause();
        let before = *self.game();
        if let Some(made) = self.history.redo() {
            self.show(&before, &[made]);
        }
    }

    pub fn ask(&mut self, task: Task) {
        // A key that is held down must not cancel its own answer.
        if self.autoplay.take().is_some() || !self.thinker.is_busy {
            self.think(task);
        }
    }

    fn think(&mut self, task: Task) {
        let player = match self.guest {
            Some(true) => GUEST.name,
            _ if self.has_given_player => "",
            _ => &self.settings.values.player,
        };
        self.thinker.ask(task, *self.history.game(), player);
    }

    pub fn toggle_autoplay(&mut self) {
        let was_playing = self.autoplay.is_some();
        self.pause();
        self.autoplay = (!was_playing).then(Instant::now);
    }

    pub fn pause(&mut self) {
        self.autoplay = None;
        self.thinker.cancel();
    }

    pub fn new_game(&mut self, rules: Rules) {
        self.open(deal(rules, None), None);
    }

    pub fn open(&mut self, record: Record, slot: Option<Slot>) {
        self.pause();
        self.autosave.settle(|| self.history.record());
        self.notice = match (self.autosave.slot.take(), self.autosave.warning.as_ref()) {
            (left, _) if self.history.is_blank() => {
                left.into_iter().for_each(Slot::delete);
                String::new()
            }
            (Some(_), None) => "Your other game is kept: G lists it.".into(),
            (Some(left), Some(_)) => format!("Your other game is in {:?}.", left.path),
            (None, _) => {
                return self.notice = "This game stays on the board, as it could not be saved.".into();
            }
        };
        (self.history, self.hint, self.slide) = (History::of(&record), None, None);
        self.opinion.clear();
        self.autosave.take_up(&record, slot);
    }

    pub fn save_settings(&mut self) {
        if let Err(error) = self.settings.save() {
            self.notice = format!("The settings last only until you quit: {error:#}.");
        }
    }

    pub fn take(&mut self, reply: Reply) {
        reply.recipe.iter().for_each(|recipe| self.solving.notice(recipe));
        match self.thinker.accept(reply) {
            Some(Thought::Hint(hint)) if !hint.moves.is_empty() => {
                self.hint = Some(hint);
                self.save(Help { ai: true, undo: false }, |_| Ok(()));
            }
            Some(Thought::Played(steps, Some(Remark::Fault(cause)))) => {
                if !steps.is_empty() {
                    self.advance(&steps, true);
                }
                (self.autoplay, self.notice) = (None, format!("{}.", printable(&capitalised(&cause))));
            }
            Some(Thought::Played(steps, remark)) if !steps.is_empty() => {
                let rate = self.settings.values.moves_per_second;
                let pause =
                    (Duration::from_secs(1) * steps.len() as u32).checked_div(rate).unwrap_or_default();
                // Time lost to slow thinking is not made up with a burst.
                self.autoplay = self.autoplay.map(|due| (due + pause).max(Instant::now()));
                self.advance(&steps, true);
                if let Some(Remark::Opinion(lines)) = remark {
                    self.opinion = lines;
                }
            }
            Some(Thought::Failed(cause)) => {
                (self.autoplay, self.notice) = (None, format!("The AI cannot play: {cause}."))
            }
            Some(_) => self.autoplay = None,
            None => {}
        }
    }

    /// Does what has fallen due.
    pub fn tick(&mut self) {
        self.slide.take_if(|slide| slide.began.elapsed() >= SLIDE_TIME);
        if !self.thinker.is_busy && self.autoplay.is_some_and(|due| due <= Instant::now()) {
            let rate = self.settings.values.moves_per_second;
            let max_moves = if rate == 0 { 10_000 } else { rate.div_ceil(30).into() };
            self.think(Task::Play { max_moves, level: self.settings.values.level });
        }
    }

    pub fn next_wake(&self) -> Option<Instant> {
        let frame = self.slide.as_ref().map(|_| Instant::now() + FRAME);
        frame.into_iter().chain(self.autoplay.filter(|_| !self.thinker.is_busy)).min()
    }

    /// What to print once the terminal is restored.
    pub fn farewell(mut self) -> Result<String> {
        self.autosave.settle(|| self.history.record());
        let state =
            format!("{} in {}", counted(self.game().score(), "point"), counted(self.game().moves(), "move"));
        let warning = self.autosave.warning.take().map(|warning| format!("\n{warning}")).unwrap_or_default();
        match self.autosave.slot.take() {
            // It must not take the place of the game that is resumed.
            slot if self.history.is_blank() => {
                slot.into_iter().for_each(Slot::delete);
                Ok("No move was made, so nothing is saved.".into())
            }
            Some(slot) => {
                Ok(format!("{state}, saved in {:?}. `play` and `review` take that file.{warning}", slot.path))
            }
            None => Err(anyhow!(
                "{state} could not be saved.{warning} Here is its record:\n{}",
                self.history.record()
            )),
        }
    }

    fn advance(&mut self, steps: &[Step], is_advised: bool) {
        let (before, room) = (*self.game(), self.history.room() as usize);
        let made: Vec<_> = steps.iter().take(room).map(|&step| self.history.push(step, is_advised)).collect();
        self.show(&before, &made);
        if made.len() < steps.len() {
            self.pause();
            self.notice = format!(
                "This game has {}, the most that a record holds.",
                counted(Record::MAX_MOVES, "move")
            );
        } else if self.game().is_won() && !before.is_won() && self.autoplay.is_some() {
            self.notice = format!("The AI has made {}.", tile_value(before.rules().goal_rank()));
        }
    }

    fn show(&mut self, before: &Game, made: &[(Step, Help)]) {
        let is_slow = self.autoplay.is_none()
            || (1..=FASTEST_ANIMATED).contains(&self.settings.values.moves_per_second);
        let animated = made.first().filter(|_| made.len() == 1 && is_slow && self.settings.values.animation);
        self.slide = animated.map(|(step, _)| Slide {
            from: *before.board(),
            direction: step.direction,
            began: Instant::now(),
        });
        (self.hint, self.opinion) = (None, Vec::new());
        self.save(made.last().map(|&(_, help)| help).unwrap_or_default(), |slot| slot.append(before, made));
    }

    /// The first help of each kind changes the record's header, so the file is written anew.
    fn save(&mut self, help: Help, quick: impl FnOnce(&mut Slot) -> std::io::Result<()>) {
        if self.history.add_help(help) {
            self.autosave.save_whole(&self.history.record());
        } else {
            self.autosave.save(|| self.history.record(), quick);
        }
    }
}
