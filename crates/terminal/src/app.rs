//! All that the terminal game knows, and what each action does to it. It draws nothing.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use twenty48_ai::PlayerKind;
use twenty48_coach::Hint;
use twenty48_game::{Board, Direction, Game, Help, Record, Rules, Step, tile_value};
use twenty48_words::{capitalised, counted, printable};

use crate::{
    autosave::Autosave,
    events::{Reply, Thought},
    history::{History, deal},
    palette::Palette,
    saves::Slot,
    settings::SettingsFile,
    solving::Solving,
    thinker::{Job, Task, Thinker},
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
    /// `None` for the command line's player, or else the strongest.
    pub player: Option<&'static PlayerKind>,
    /// Whether the user's own AI is among the players.
    pub has_guest: bool,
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
        self.clear_position();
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
        self.thinker.ask(Job {
            task,
            game: *self.game(),
            level: self.settings.values.level,
            player: self.player,
        });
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
        self.notice = match (self.autosave.leave(&self.history), &self.autosave.warning) {
            _ if self.history.is_blank() => String::new(),
            (Some(_), None) => "Your other game is kept: G lists it.".into(),
            (Some(left), Some(_)) => format!("Your other game is in {:?}.", left.path),
            (None, _) => {
                return self.notice = "This game stays on the board, as it could not be saved.".into();
            }
        };
        self.history = History::of(&record);
        self.clear_position();
        self.autosave.take_up(&self.history, slot);
    }

    pub fn save_settings(&mut self) {
        if let Err(error) = self.settings.save() {
            self.notice = format!("The settings last only until you quit: {error:#}.");
        }
    }

    pub fn take(&mut self, reply: Reply) {
        reply.recipe.iter().for_each(|recipe| self.solving.notice(recipe));
        let Some(thought) = self.thinker.accept(reply) else { return };
        match thought {
            Ok(Thought::Hint(hint)) if hint.moves.is_empty() => {}
            Ok(Thought::Hint(hint)) => {
                self.hint = Some(hint);
                self.save(Help { ai: true, undo: false }, |_| Ok(()));
            }
            Ok(Thought::Played { steps, opinion, fault }) => {
                if steps.is_empty() {
                    self.pause();
                } else {
                    let rate = self.settings.values.moves_per_second;
                    let pause =
                        (Duration::from_secs(1) * steps.len() as u32).checked_div(rate).unwrap_or_default();
                    // Time lost to slow thinking is not made up with a burst.
                    self.autoplay = self.autoplay.map(|due| (due + pause).max(Instant::now()));
                    self.advance(&steps, true);
                    self.opinion = opinion;
                }
                if let Some(cause) = fault {
                    self.halt(format!("{}.", printable(&capitalised(&cause))));
                }
            }
            Err(cause) => self.halt(format!("The AI cannot play: {cause}.")),
        }
    }

    pub fn tell_of_table(&mut self, notice: String) {
        self.notice = notice;
        // A hint on the screen may be a stand-in's.
        self.hint = None;
    }

    fn halt(&mut self, notice: String) {
        self.pause();
        self.notice = notice;
    }

    /// Does what has fallen due.
    pub fn tick(&mut self) {
        self.slide.take_if(|slide| slide.began.elapsed() >= SLIDE_TIME);
        if !self.thinker.is_busy && self.autoplay.is_some_and(|due| due <= Instant::now()) {
            let rate = self.settings.values.moves_per_second;
            let max_moves = if rate == 0 { 10_000 } else { rate.div_ceil(30).into() };
            self.think(Task::Play { max_moves });
        }
    }

    pub fn next_wake(&self) -> Option<Instant> {
        let frame = self.slide.as_ref().map(|_| Instant::now() + FRAME);
        frame.into_iter().chain(self.autoplay.filter(|_| !self.thinker.is_busy)).min()
    }

    /// What to print once the terminal is restored.
    pub fn farewell(mut self) -> Result<String> {
        let slot = self.autosave.leave(&self.history);
        let state =
            format!("{} in {}", counted(self.game().score(), "point"), counted(self.game().moves(), "move"));
        let warning = self.autosave.warning.take().map(|warning| format!("\n{warning}")).unwrap_or_default();
        match slot {
            _ if self.history.is_blank() => Ok("No move was made, so nothing is saved.".into()),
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
        let before = *self.game();
        let room = (Record::MAX_MOVES - before.moves()) as usize;
        let made: Vec<_> = steps.iter().take(room).map(|&step| self.history.push(step, is_advised)).collect();
        self.show(&before, &made);
        if made.len() < steps.len() {
            let most = counted(Record::MAX_MOVES, "move");
            self.halt(format!("This game has {most}, the most that a record holds."));
        } else if self.game().is_won() && !before.is_won() && self.autoplay.is_some() {
            self.notice = format!("The AI has made {}.", tile_value(before.rules().goal_rank()));
        }
    }

    fn show(&mut self, before: &Game, made: &[(Step, Help)]) {
        let is_slow = self.autoplay.is_none()
            || (1..=FASTEST_ANIMATED).contains(&self.settings.values.moves_per_second);
        let animated = made.first().filter(|_| made.len() == 1 && is_slow && self.settings.values.animation);
        self.clear_position();
        self.slide = animated.map(|(step, _)| Slide {
            from: *before.board(),
            direction: step.direction,
            began: Instant::now(),
        });
        self.save(made.last().map(|&(_, help)| help).unwrap_or_default(), |slot| slot.append(before, made));
    }

    /// Drops what was shown about the position that is being left.
    fn clear_position(&mut self) {
        self.hint = None;
        self.slide = None;
        self.opinion.clear();
    }

    /// The first help of each kind changes the record's header, so the file is written anew.
    fn save(&mut self, help: Help, quick: impl FnOnce(&mut Slot) -> std::io::Result<()>) {
        if self.history.add_help(help) {
            self.autosave.save_whole(&self.history);
        } else {
            self.autosave.save(&self.history, quick);
        }
    }
}
