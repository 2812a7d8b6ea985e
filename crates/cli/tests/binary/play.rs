use std::{
    fs,
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use tempfile::{TempDir, tempdir};
use twenty48_game::{Direction, Game, Record, Rules, Seed};

use crate::{common::run, terminal::Terminal};

fn games(home: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(home.join("twenty48/games")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "2048")).collect()
}

fn tiles(game: &Game) -> Vec<u64> {
    game.board().rows().concat().into_iter().filter(|&tile| tile > 0).collect()
}

/// With the frozen settings: `weighted` at 100 moves a second.
fn home_with_settings() -> TempDir {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("twenty48")).unwrap();
    fs::write(home.path().join("twenty48/terminal.json"), include_bytes!("../data/terminal-v1.json"))
        .unwrap();
    home
}

#[test]
fn a_hint_on_a_large_board_is_at_a_level_that_could_have_reached_it() {
    for (board, expected) in [("edcb789a21000010", "% as best"), ("hdc4ba9400010001", "is the AI's choice")] {
        let home = tempfile::tempdir().unwrap();
        let games = home.path().join("set-up");
        run("arena --games 1 --max-moves 1 --board", &[board, "--record", games.to_str().unwrap()]);
        let file = fs::read_dir(games).unwrap().next().unwrap().unwrap().path();
        let mut terminal = Terminal::ready(home.path(), &[file.to_str().unwrap()]);
        terminal.press("t").expect(expected);
        terminal.expect("down");
    }
}

#[test]
fn keys_play_undo_and_redo_and_the_game_resumes_and_can_be_reviewed() {
    use Direction::*;
    let home = tempdir().unwrap();
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7"]);
    let mut positions = vec![Game::new(Rules::default(), Seed::new(7).unwrap())];
    for keys in [
        ["\x1b[A", "\x1b[C", "\x1b[B", "\x1b[D"],
        ["w", "d", "s", "a"],
        ["W", "D", "S", "A"],
        ["k", "l", "J", "H"],
    ] {
        for (key, direction) in keys.into_iter().zip([Up, Right, Down, Left]) {
            let mut game = positions[positions.len() - 1];
            positions.extend(game.play(direction).map(|_| game));
            terminal
                .press(key)
                .wait_until(|shown| shown.moves() == game.moves() && shown.tiles() == tiles(&game));
        }
    }
    let game = positions[positions.len() - 3];
    terminal.press("uuUy").wait_until(|shown| shown.moves() == game.moves() && shown.tiles() == tiles(&game));
    terminal.press("t").expect("keeps the chance of 2048 at");
    terminal.press("q").expect_restored();

    let [file] = &games(home.path())[..] else { panic!("one game is saved") };
    let record: Record = fs::read_to_string(file).unwrap().parse().unwrap();
    assert!(*record.end() == game && record.help().undo && record.help().ai);
    assert_eq!(run("review --json", &[file.to_str().unwrap()]).json()["score"], game.score());
    Terminal::ready(home.path(), &[]).wait_until(|shown| shown.tiles() == tiles(&game));
}

#[test]
fn a_win_stays_on_show_and_the_help_fits_a_small_window() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7", "--goal", "8"]);
    terminal.expect("Merge your way to 8");
    terminal.press(&"asds".repeat(4)).expect("you have won");
    terminal.resize(12, 40);
    terminal.press("?").expect("save and quit");
    terminal.expect("new game, keep this");
}

#[test]
fn the_ai_plays_to_2048_through_a_resize() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7", "--depth", "4"]);
    terminal.press("p").wait_until(|shown| shown.moves() > 1);
    terminal.press("o").expect("Settings");
    terminal.resize(3, 4);
    terminal.expect("┘");
    terminal.press("x").resize(9, 20);
    terminal.expect("too small: 4x4 needs 29 columns and 11 lines");
    terminal.resize(40, 120);
    terminal.expect("O settings");
    terminal.press("+++++").wait_until(|shown| shown.tiles().iter().any(|&tile| tile >= 2048));
    terminal.press("\x03").expect_restored();
}

#[test]
fn a_key_does_not_wait_for_the_ai_and_signals_restore_the_terminal() {
    for signal in ["TERM", "INT", "HUP"] {
        // At this level a hint waits for the slow player too.
        let home = home_with_settings();
        let path = home.path().join("twenty48/terminal.json");
        fs::write(&path, fs::read_to_string(&path).unwrap().replace('}', r#","level":"best"}"#)).unwrap();
        let mut terminal = Terminal::ready(home.path(), &["--seed", "7", "--ai", "weighted", "--depth", "8"]);
        terminal.press("p").expect("The AI is playing");
        terminal.press("w").expect("Score 4 Moves 1");
        terminal.press("t").expect("Thinking");
        terminal.signal(signal);
        terminal.expect_restored();
    }
}

#[test]
fn fifty_kills_lose_no_move_that_was_shown() {
    let home = home_with_settings();
    let mut shown = 0;
    for round in 0..=50u64 {
        let mut terminal = Terminal::ready(home.path(), &["--size", "6"]);
        let resumed = terminal.moves();
        assert!(resumed >= shown, "round {round}: {resumed} after {shown}");
        terminal.press("p").wait_until(|terminal| terminal.moves() > resumed);
        sleep(Duration::from_micros(round.wrapping_mul(0x9e37_79b9) % 60_000));
        // Some kills come during an undo, which may then have been saved and not yet shown.
        let undos = u64::from(round % 4 == 1);
        terminal.press(&"u".repeat(undos as usize)).signal("KILL");
        terminal.child.wait().unwrap();
        shown = terminal.moves().saturating_sub(undos);
        // Others come while it starts, and writes the file anew.
        let starting = Terminal::start(home.path(), &[], &[]);
        sleep(Duration::from_micros(round * 150));
        starting.signal("KILL");
    }
    assert!(shown > 50 && games(home.path()).len() == 1);
}

#[test]
fn settings_start_a_game_and_the_old_one_can_be_resumed() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7"]);
    terminal.press("w?").expect("undo, redo");
    terminal.press("xoddddsddddssd").expect("tokyo-night");
    terminal.press("\r").expect("Your other game is kept");
    terminal.press("ng").expect("4x4, 4 points");
    terminal.expect("Moves 1");
    terminal.press("\rg").expect("8x8");
    terminal.press("xq").expect_restored();
    Terminal::ready(home.path(), &[]).press("o").expect("tokyo-night");
    Terminal::ready(home.path(), &[]).expect("Score 4 Moves 1");
}

#[test]
fn a_second_play_a_damaged_file_and_a_bad_folder_lose_nothing() {
    let home = tempdir().unwrap();
    let mut first = Terminal::ready(home.path(), &["--seed", "7"]);
    first.press("w").expect("Moves 1");
    let file = games(home.path()).remove(0);
    let mut second = Terminal::ready(home.path(), &[]);
    second.expect("This is a new game, as another twenty48 is running");
    second.press("q").expect_restored();
    first.press("dq").expect_restored();
    assert_eq!(games(home.path()).len(), 1);

    let whole = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("{whole}L b")).unwrap();
    let mut terminal = Terminal::ready(home.path(), &[file.to_str().unwrap()]);
    terminal.expect("Moves 2");
    terminal.press("q").expect_restored();
    assert_eq!(fs::read_to_string(&file).unwrap(), whole);

    let settings = home.path().join("twenty48/terminal.json");
    for path in [&file, &settings] {
        fs::write(path, "my own words\n").unwrap();
    }
    let mut terminal = Terminal::ready(home.path(), &[]);
    terminal.expect("left unread");
    terminal.press("+q").expect_restored();
    assert!([&file, &settings].iter().all(|path| fs::read(path).unwrap() == b"my own words\n"));

    let blocked = tempdir().unwrap();
    fs::write(blocked.path().join("twenty48"), "").unwrap();
    let mut terminal = Terminal::ready(blocked.path(), &["--seed", "7"]);
    terminal.expect("Saved only in the temporary folder: cannot write");
    terminal.press("wq").expect_restored();
    let kept = fs::read_dir(&blocked)
        .unwrap()
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()?.parse().ok());
    assert_eq!(kept.map(|record: Record| record.end().score()).collect::<Vec<_>>(), [4]);

    let nowhere = blocked.path().join("twenty48");
    let mut terminal = Terminal::ready(&nowhere, &["--seed", "7"]);
    terminal.press("w").expect("The game is NOT saved");
    terminal.press("q").expect("U d4 2");
    assert_eq!(terminal.child.wait().unwrap().exit_code(), 1);
}

/// WCAG's relative luminance, in xterm's palette.
fn luminance(colour: vt100::Color) -> f64 {
    const BASIC: [u32; 16] = [
        0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000,
        0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
    ];
    let channels = match colour {
        vt100::Color::Rgb(r, g, b) => [r, g, b],
        vt100::Color::Idx(basic @ ..16) => [16, 8, 0].map(|shift| (BASIC[usize::from(basic)] >> shift) as u8),
        vt100::Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        vt100::Color::Idx(cube) => {
            [36, 6, 1].map(|place| (cube - 16) / place % 6).map(|level| level.min(1) * 55 + level * 40)
        }
        vt100::Color::Default => panic!("a number on a coloured tile has the terminal's own colour"),
    };
    let [r, g, b] = channels.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

#[test]
fn every_number_is_legible_in_every_theme_and_depth_of_colour() {
    let home = tempdir().unwrap();
    let (file, board) = (home.path().join("board.2048"), "1234 5678 9abc defg".parse().unwrap());
    fs::write(&file, Record::unseeded(Rules::default(), board, 0).unwrap().to_string()).unwrap();
    let from_file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/theme-v1.json");
    for theme in ["classic", "Tokyo Night", "dracula", "tortoise", "high-contrast", from_file] {
        for depth in
            [("TERM", "xterm"), ("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("NO_COLOR", "1")]
        {
            let terminal =
                Terminal::start(home.path(), &[file.to_str().unwrap(), "--theme", theme], &[depth]);
            terminal.wait_until(|shown| shown.tiles().into_iter().eq((1..=16).map(|rank| 1 << rank)));
            let screen = terminal.screen();
            let cells = (2..19)
                .flat_map(|row| (0..80).map(move |column| (row, column)))
                .filter_map(|(row, column)| screen.cell(row, column));
            for cell in cells.filter(|cell| cell.contents().starts_with(|c: char| c.is_ascii_digit())) {
                let colours = [cell.fgcolor(), cell.bgcolor()];
                let is_right = match (depth.1, colours[1]) {
                    ("1", _) => colours == [vt100::Color::Default; 2],
                    ("xterm", vt100::Color::Idx(..16))
                    | ("xterm-256color", vt100::Color::Idx(16..))
                    | ("truecolor", vt100::Color::Rgb(..)) => {
                        let [a, b] = colours.map(|colour| luminance(colour) + 0.05);
                        a.max(b) / a.min(b) >= 4.4
                    }
                    _ => false,
                };
                assert!(is_right, "{theme} with {depth:?}: {colours:?}");
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_key_wakes_no_thread() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7"]);
    terminal.press("wt").expect("Best:");
    let threads = format!("/proc/{}/task", terminal.child.process_id().unwrap());
    let switches_and_ticks = || -> Vec<String> {
        let files = fs::read_dir(&threads).unwrap().map(|thread| thread.unwrap().path());
        files
            .map(|thread| {
                fs::read_to_string(thread.join("status")).unwrap()
                    + &fs::read_to_string(thread.join("stat")).unwrap()
            })
            .collect()
    };
    terminal.wait_until(|_| {
        let before = switches_and_ticks();
        sleep(Duration::from_secs(1));
        before == switches_and_ticks()
    });
}

#[test]
fn without_a_terminal_it_says_so() {
    run("play", &[]).assert_refused("needs a terminal");
}

#[test]
fn settings_show_a_player_by_its_title_and_store_its_id() {
    let home = home_with_settings();
    let mut terminal = Terminal::ready(home.path(), &[]);
    terminal.press("o").expect("< Weighted >");
    terminal.press("sssssa").expect("< Monte Carlo >");
    assert!(fs::read_to_string(home.path().join("twenty48/terminal.json")).unwrap().contains("monte-carlo"));
}

#[test]
fn a_long_paste_is_played_to_its_end_and_ctrl_c_after_one_quits() {
    use Direction::*;
    let home = tempdir().unwrap();
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7", "--size", "8"]);
    let mut game = Game::new(Rules::new("8".parse().unwrap(), Default::default()), Seed::new(7).unwrap());
    let mut moves_after_a_paste = || {
        for direction in [Up, Left, Down, Right].repeat(1000) {
            game.play(direction);
        }
        game.moves()
    };
    let (paste, moves) = ("wasd".repeat(1000), moves_after_a_paste());
    terminal.press(&paste).wait_until(|shown| shown.moves() == moves);
    terminal.press(&format!("{paste}\x03uuu")).expect_restored();
    let record: Record = fs::read_to_string(&games(home.path())[0]).unwrap().parse().unwrap();
    assert_eq!(record.end().moves(), moves_after_a_paste());
}

#[test]
fn a_game_that_went_to_the_temporary_folder_is_resumed_and_brought_back() {
    let (home, other_home) = (tempdir().unwrap(), tempdir().unwrap());
    let [folder, aside] = ["twenty48/games", "aside"].map(|name| home.path().join(name));
    let mut terminal = Terminal::ready(home.path(), &["--seed", "7"]);
    terminal.press("w").expect("Moves 1");
    // As on a full disk, nothing can be written there.
    fs::rename(&folder, &aside).and_then(|()| fs::write(&folder, "")).unwrap();
    terminal.press("d").expect("Saved only in the temporary folder");
    terminal.press("q").expect_restored();

    Terminal::start(other_home.path(), &[], &[("TMPDIR", home.path().to_str().unwrap())]).expect("Moves 0");
    let mut terminal = Terminal::ready(home.path(), &[]);
    terminal.expect("Moves 2");
    terminal.expect("Saved only in the temporary folder");
    terminal.press("sq").expect_restored();

    fs::remove_file(&folder).and_then(|()| fs::rename(&aside, &folder)).unwrap();
    let mut terminal = Terminal::ready(home.path(), &[]);
    terminal.expect("back among your games");
    terminal.expect("Moves 3");
    terminal.press("q").expect_restored();
    terminal.expect(folder.to_str().unwrap());
    let left: Vec<_> = fs::read_dir(&home).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["twenty48"]);
}
