//! The real app on an X display, with real key events and the system's dialogs.

#![cfg(target_os = "linux")]

mod display;

use std::{
    fs,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use twenty48_game::{Direction, Game, Record, Rules};

use crate::display::{Display, app_path, eventually};

/// The classic theme's.
const COLOUR_OF_256: u32 = 0xedcc61;
const EMPTY_COLOUR: u32 = 0xcdc1b4;
const CELL_PIXELS: usize = 106 * 106;

#[test]
fn keys_and_the_ai_play_and_the_game_and_the_size_outlive_a_close() {
    use Direction::*;
    let display = Display::start();
    let app = display.open_app();
    display.press("Up Right Down Left w d s a");
    let typed = display.export();
    let mut expected = Game::new(Rules::default(), typed.seed().unwrap());
    for direction in [Up, Right, Down, Left].repeat(2) {
        expected.play(direction);
    }
    assert_eq!(*typed.end(), expected);

    // The game has been played alone, so the page asks first.
    display.press("p Return");
    eventually("the AI makes a 256", || (display.pixels_of(COLOUR_OF_256) > 5000).then_some(()));
    display.press("p");
    let played = display.export();
    assert!(played.help().ai && played.end().board().max_rank() >= 8);

    // The sleep is the span over which the CPU is watched. A busy span is tried again.
    app.expect_rest("it waits for a key", || sleep(Duration::from_secs(2)));

    display.xdotool("getwindowfocus windowsize --sync 1000 800");
    display.press("u alt+F4");
    app.expect_success();
    let app = display.open_app();
    assert_eq!(display.window_size(), [1000, 800]);
    let steps = |record: &Record| record.steps().map(|(step, _)| step).collect::<Vec<_>>();
    let resumed = display.export();
    assert_eq!(
        (resumed.start(), steps(&resumed)),
        (played.start(), steps(&played).split_last().unwrap().1.into())
    );
    display.press("ctrl+q");
    app.expect_success();
}

#[test]
fn an_import_outlives_a_second_launch_a_signal_and_a_kill() {
    let display = Display::start();
    let board = "8123 2341 1412 3000".parse().unwrap();
    let record = Record::unseeded(Rules::default(), board, 1234).unwrap();
    fs::write(display.path("brought.2048"), record.to_string()).unwrap();
    let app = display.open_app();
    display.press("ctrl+o");
    display.answer("Select File", "brought.2048");
    eventually("the board is shown", || (display.pixels_of(COLOUR_OF_256) > 5000).then_some(()));

    display.xdotool("getwindowfocus windowminimize --sync");
    app.expect_rest("keys go elsewhere", || display.press("--repeat 2000 --delay 1 z"));
    display.launch().expect_success();
    display.expect_focus("twenty48");
    let has_empty_cells =
        |count| ((display.pixels_of(EMPTY_COLOUR) + CELL_PIXELS / 2) / CELL_PIXELS == count).then_some(());
    eventually("the board is back", || has_empty_cells(3));
    display.press("Right");
    eventually("a tile appears", || has_empty_cells(2));
    app.signal("TERM", "");
    app.expect_success();

    let app = display.open_app();
    eventually("the move is still there", || has_empty_cells(2));
    display.press("u");
    eventually("the move is taken back", || has_empty_cells(3));
    let undone = display.export();
    assert_eq!(*undone.end().board(), board);
    drop(app);
    eventually("the window is gone", || has_empty_cells(0));
    let app = display.open_app();
    assert_eq!(display.export().to_string(), undone.to_string());

    // With the web view's processes stopped, the page never says that it has saved.
    app.signal("STOP", "-");
    app.signal("CONT", "");
    app.signal("TERM", "");
    app.expect_success();
}

#[test]
fn a_signal_waits_for_a_save_that_is_under_way() {
    let display = Display::start();
    let app = display.open_app();
    app.stall_storage();
    let empty_at_first = display.pixels_of(EMPTY_COLOUR);
    eventually("the board fills", || {
        display.press("Up Right Down Left");
        (display.pixels_of(EMPTY_COLOUR) + CELL_PIXELS < empty_at_first).then_some(())
    });
    let signalled = Instant::now();
    app.signal("TERM", "");
    app.expect_success();
    assert!(signalled.elapsed() >= Duration::from_secs(3));
}

#[test]
fn escape_closes_a_panel_and_then_leaves_full_screen() {
    let display = Display::start();
    let _app = display.open_app();
    let windowed = display.window_size();
    let expect_size = |what, size| eventually(what, || (display.window_size() == size).then_some(()));
    let shows_board = || display.pixels_of(EMPTY_COLOUR) > CELL_PIXELS;
    display.press("F11");
    expect_size("it fills the screen", [1280, 960]);
    eventually("the board is shown", || shows_board().then_some(()));
    display.press("ctrl+comma");
    eventually("the panel is open", || (!shows_board()).then_some(()));
    display.press("Escape");
    eventually("the panel is closed", || shows_board().then_some(()));
    // The app has answered that Escape by the time it has opened a dialog.
    display.export();
    assert_eq!(display.window_size(), [1280, 960]);
    display.press("Escape");
    expect_size("it is a window again", windowed);
}

#[test]
fn a_theme_and_a_folder_of_pictures_outlive_a_close() {
    const DRACULA_PAGE: u32 = 0x282a36;
    let display = Display::start();
    let (folder, picture) = (
        display.path("my tiles"),
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0" fill="#0000ff"/></svg>"##,
    );
    fs::create_dir(&folder).unwrap();
    for name in ["é 100%.svg", "what?#.svg"] {
        fs::write(folder.join(name), picture).unwrap();
    }
    let has_both =
        || (display.pixels_of(DRACULA_PAGE) > 100_000 && display.pixels_of(0x0000ff) > 12_000).then_some(());
    // The page then has no animation, so a panel is in its place as soon as it shows.
    fs::create_dir_all(display.path(".config/gtk-3.0")).unwrap();
    fs::write(display.path(".config/gtk-3.0/settings.ini"), "[Settings]\ngtk-enable-animations=0\n").unwrap();
    let app = display.open_app();
    display.press("ctrl+comma");
    eventually("the panel is open", || (display.pixels_of(EMPTY_COLOUR) == 0).then_some(()));
    // The panel opens on its close button. The theme is the next stop, and the folder's button twelve more.
    display.press(&format!("Tab d {}space", "Tab ".repeat(12)));
    display.answer("Choose a folder of pictures", "my tiles");
    display.press("Escape");
    eventually("the theme and the pictures show", has_both);
    display.press("ctrl+w");
    app.expect_success();
    eventually("the window is gone", || has_both().is_none().then_some(()));
    fs::remove_dir_all(folder).unwrap();
    let _app = display.launch();
    eventually("they show again", has_both);
}

#[test]
fn it_opens_with_a_folder_that_cannot_be_written() {
    let display = Display::start();
    fs::write(display.path(".local"), "mine").unwrap();
    let output = display.command(app_path()).arg("--check").output().unwrap();
    assert!(output.status.success() && output.stdout == b"playable\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("Nothing is kept when this window closes"));
    assert_eq!(fs::read_to_string(display.path(".local")).unwrap(), "mine");
}

#[test]
fn without_a_display_it_says_so() {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(app_path()).env_clear().env("HOME", home.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"));
}
