//! The terminal, taken over and given back.

use std::{io, mem::ManuallyDrop, sync::mpsc::Sender};

use anyhow::{Context, Result};
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::{event, terminal},
};

use super::Event;

/// The library's own clean-up would panic on a terminal that has been closed.
pub struct Screen(ManuallyDrop<DefaultTerminal>);

impl Screen {
    /// From now on keys and signals arrive as events, and a panic restores the terminal before it prints.
    pub fn take(events: Sender<Event>) -> Result<Self> {
        let signals = events.clone();
        ctrlc::set_handler(move || drop(signals.send(Event::Stop)))?;
        let screen = Self(ManuallyDrop::new(ratatui::try_init().context("cannot use the terminal")?));
        #[cfg(target_os = "linux")]
        watch_for_hang_up(events.clone());
        std::thread::spawn(move || {
            while event::read().is_ok_and(|event| events.send(Event::Terminal(event)).is_ok()) {}
            drop(events.send(Event::Stop));
        });
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(draw).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.0.show_cursor();
        // After a panic that is done, and doing it again would put the cursor above the message.
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            let _ = ratatui::try_restore();
        }
    }
}

/// A terminal that is not this process's own closes with no signal, and the key reader would then spin for ever.
#[cfg(target_os = "linux")]
fn watch_for_hang_up(events: Sender<Event>) {
    use rustix::event::{PollFd, PollFlags, poll};
    std::thread::spawn(move || {
        while poll(&mut [PollFd::new(&io::stdin(), PollFlags::HUP)], None) == Err(rustix::io::Errno::INTR) {}
        drop(events.send(Event::Stop));
    });
}
