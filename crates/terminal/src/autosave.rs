//! Keeps the game on screen saved, whatever becomes of its file.

use std::io;

use crate::{
    history::History,
    saves::{Saves, Slot},
};

pub struct Autosave {
    pub saves: Saves,
    /// `None` while the game is in no file.
    pub slot: Option<Slot>,
    /// What the user must know, while the game is not saved where it belongs.
    pub warning: Option<String>,
}

impl Autosave {
    /// Starts to keep another game, which is in `slot` if it has one.
    pub fn take_up(&mut self, history: &History, slot: Option<Slot>) {
        let is_stray = slot.as_ref().is_some_and(|slot| self.saves.is_stray(&slot.path));
        self.warning = is_stray.then(|| "Saved only in the temporary folder.".into());
        self.slot = slot;
        self.save_whole(history);
    }

    /// Tries `quick` on the game's file, then writing all of it there, then anywhere.
    pub fn save(&mut self, history: &History, quick: impl FnOnce(&mut Slot) -> io::Result<()>) {
        if self.slot.as_mut().is_none_or(|slot| quick(slot).is_err()) {
            self.save_whole(history);
        }
    }

    pub fn save_whole(&mut self, history: &History) {
        if self.slot.as_mut().is_none_or(|slot| slot.write_whole(&history.record()).is_err()) {
            (self.slot, self.warning) = self.saves.create(&history.record());
        }
    }

    /// Lets go of the game, and gives the file that it is in.
    pub fn leave(&mut self, history: &History) -> Option<Slot> {
        if history.is_blank() {
            // It must not take the place of the game that is resumed.
            self.slot.take()?.delete();
        } else if self.warning.is_some() {
            // Its folder may work again.
            let (slot, warning) = self.saves.create(&history.record());
            if slot.is_some() || self.slot.is_none() {
                self.warning = warning;
                std::mem::replace(&mut self.slot, slot).into_iter().for_each(Slot::delete);
            }
        }
        self.slot.take()
    }
}
