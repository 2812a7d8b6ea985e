//! `twenty48 play` in a real pseudo-terminal, as a terminal emulator shows it.

use std::{
    io::{Read, Write},
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty>,
    keys: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
    modes_before: String,
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap().local_flags)
}

impl Terminal {
    /// At 80×24, with `home` for its data and its temporary files.
    pub fn start(home: &Path, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..Default::default() }).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_twenty48"));
        command.env_clear();
        command.cwd("/");
        command.arg("play");
        command.args(arguments);
        ["HOME", "XDG_DATA_HOME", "TMPDIR"].iter().for_each(|name| command.env(name, home));
        [("TERM", "xterm-256color")]
            .iter()
            .chain(variables)
            .for_each(|(name, value)| command.env(name, value));
        let modes_before = modes(&*pty.master);
        let child = pty.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, fed, mut bytes) =
            (pty.master.try_clone_reader().unwrap(), parser.clone(), [0; 16384]);
        std::thread::spawn(move || {
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                fed.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { child, keys: pty.master.take_writer().unwrap(), master: pty.master, parser, modes_before }
    }

    pub fn ready(home: &Path, arguments: &[&str]) -> Self {
        let terminal = Self::start(home, arguments, &[]);
        terminal.expect("O settings");
        terminal
    }

    pub fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_until(&self, condition: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(40);
        while !condition(self) {
            assert!(Instant::now() < deadline, "it never happened:\n{}", self.screen().contents());
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    /// Lines may break anywhere, so white space is not compared.
    #[track_caller]
    pub fn expect(&self, text: &str) {
        let packed = |text: &str| text.split_whitespace().collect::<String>();
        self.wait_until(|terminal| packed(&terminal.screen().contents()).contains(&packed(text)));
    }

    pub fn moves(&self) -> u64 {
        let text = self.screen().contents().replace(',', "");
        text.split_once("Moves")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok())
            .unwrap_or(0)
    }

    /// The numbers on the board, in reading order.
    pub fn tiles(&self) -> Vec<u64> {
        let rows: Vec<_> = self.screen().rows(0, 200).collect();
        let board = rows[2..rows.len() - 5].join(" ");
        board.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    }

    pub fn resize(&self, rows: u16, cols: u16) {
        self.parser.lock().unwrap().screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..Default::default() }).unwrap();
    }

    pub fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    /// Waits for it to end well, with the terminal as it found it.
    #[track_caller]
    pub fn expect_restored(&mut self) {
        self.wait_until(|shown| !shown.screen().alternate_screen());
        self.expect("saved");
        assert!(self.child.wait().unwrap().success());
        assert!(!self.screen().hide_cursor());
        assert_eq!(modes(&*self.master), self.modes_before);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn an_engine_plays_beside_the_coach_until_its_illegal_move() {
    let home = tempfile::tempdir().unwrap();
    let engine = "/bin/sh -c 'while read board; do echo right right=0.25; done'";
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7", "--engine", engine]);
    terminal.press("n").expect("Played right (0.25). Coach:");
    terminal.press("p").expect("Your AI chose right, which moves nothing.");
}
