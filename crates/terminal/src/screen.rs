//! The terminal, taken over and given back.

use std::{io, mem::ManuallyDrop, sync::mpsc::Sender};

use anyhow::{Context, Result};
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::{event, terminal},
};

use crate::events::Event;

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

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// No input is known to make the game panic, so this test runs itself again, in a terminal, to do so.
    #[test]
    fn a_panic_restores_the_terminal_and_can_be_read() {
        const INSIDE: &str = "TWENTY48_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let mut screen = Screen::take(std::sync::mpsc::channel().0).unwrap();
            screen.draw(|frame| frame.render_widget("the board", frame.area())).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize { rows: 60, ..Default::default() }).unwrap();
        let modes = || pty.master.get_termios().unwrap().local_flags;
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores", "--nocapture"]);
        [(INSIDE, "1"), ("RUST_BACKTRACE", "0")].iter().for_each(|(name, value)| command.env(name, value));
        let (before, mut child, mut output) =
            (modes(), pty.slave.spawn_command(command).unwrap(), Vec::new());
        drop(pty.slave);
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success() && String::from_utf8_lossy(&output).contains("board"));

        let mut terminal = vt100::Parser::new(60, 80, 0);
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(
            screen.contents().contains("on purpose") && !screen.alternate_screen() && !screen.hide_cursor()
        );
        assert_eq!(modes(), before);
    }
}
