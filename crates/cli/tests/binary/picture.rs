use std::fs;

use serde_json::json;

use crate::common::{run, run_with_input, twenty48};

const BOARD: &str = "b987345621000010";

fn picture(name: &str) -> String {
    format!("{}/../../tests/data/pictures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_picture_gets_the_hint_of_its_board() {
    let typed = run("hint --json", &[BOARD]).json();
    assert_eq!(typed["unsure"], json!([]));
    // The JPEG lies on its side, and says so.
    for name in ["board.png", "board.webp", "turned.jpg"] {
        assert_eq!(run("hint --json", &[&picture(name)]).json(), typed, "{name}");
    }
    let file = fs::read(picture("board.png")).unwrap();
    assert_eq!(run_with_input(&mut twenty48("hint --json -", &[]), &file).json(), typed);
}

#[test]
fn a_cell_in_doubt_is_named_and_starts_no_long_job() {
    let path = picture("unsure.webp");
    assert_eq!(run("hint --json", &[&path]).json()["unsure"], json!([{ "row": 2, "column": 2 }]));
    assert!(run("hint", &[&path]).stdout.contains("Not read with confidence: row 2, column 2."));
    run("arena --games 1 --board", &[&path]).assert_refused("row 2, column 2");
}

#[test]
fn a_picture_that_cannot_be_used_is_refused_with_the_cause() {
    run("hint", &[&picture("menu.webp")]).assert_refused("no 2048 board");
    run("hint", &[&picture("72-megapixels.png")]).assert_refused("over 64 megapixels");
    run("hint --size 5", &[&picture("board.png")]).assert_refused("a board of 4x4, not 5x5");
    let whole = fs::read(picture("board.png")).unwrap();
    let padded = [whole.clone(), vec![0; 64 << 20]].concat();
    for (file, cause) in [
        (&whole[..whole.len() / 2], "damaged"),
        (&padded, "over 64 MB"),
        (b"GIF89a\x01\0\x01\0", "in GIF format"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "in HEIC format"),
    ] {
        let saved = tempfile::NamedTempFile::new().unwrap();
        fs::write(&saved, file).unwrap();
        run("hint", &[saved.path().to_str().unwrap()]).assert_refused(cause);
    }
}
