use std::fs;

use serde::{Deserialize, Serialize};
use twenty48_system::{
    failure::is_bad_input,
    files,
    settings::{SettingsFile, Stored},
};
use twenty48_words::{counted, draw, printable};

#[test]
fn a_file_is_replaced_whole_or_not_at_all_and_never_created_over_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    files::create(&path, b"first").unwrap();
    assert!(files::create(&path, b"second").is_err() && is_bad_input(&files::check_free(&path).unwrap_err()));
    assert!(files::replace_with(&path, |_| Err(std::io::ErrorKind::StorageFull.into())).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"first");
    files::replace(&path, b"third").unwrap();
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (b"third".into(), 1)
    );
}

#[test]
fn input_is_read_up_to_its_limit_and_a_lock_keeps_others_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "12345").unwrap();
    assert_eq!(files::read_input(file.path(), 5, "too long").unwrap(), b"12345");
    assert!(files::read_input(file.path(), 4, "too long").unwrap_err().to_string().ends_with(": too long"));
    let lock = files::lock(file.path()).unwrap();
    assert!(is_bad_input(&files::lock(file.path()).unwrap_err()));
    drop(lock);
    files::lock(file.path()).unwrap();
}

#[derive(Default, Serialize, Deserialize)]
struct Sample {
    speed: u32,
}

impl Stored for Sample {
    const FORMAT: &str = "sample";
    const VERSION: u32 = 1;
}

#[test]
fn settings_are_kept_and_a_newer_file_is_left_alone() {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("sample.json");
    let mut settings = SettingsFile::<Sample>::load(path.clone(), &mut notices);
    settings.values.speed = 3;
    settings.save().unwrap();
    assert_eq!(
        (SettingsFile::<Sample>::load(path.clone(), &mut notices).values.speed, notices.len()),
        (3, 0)
    );

    let newer = r#"{"format":"sample","version":2,"speed":9}"#;
    fs::write(&path, newer).unwrap();
    SettingsFile::<Sample>::load(path.clone(), &mut notices).save().unwrap();
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), notices.len()), (newer, 1));
}

#[test]
fn text_for_people_is_plain_and_reads_back() {
    assert_eq!(printable("a\u{1b}[2J\tb\u{202e}"), "a\\u001b[2J\tb\\u202e");
    assert_eq!([counted(1, "move"), counted(1200, "inaccuracy")], ["1 move", "1,200 inaccuracies"]);
    let board = "g021 0000 0300 0000".parse().unwrap();
    assert_eq!(draw(&board).join("\n").parse(), Ok(board));
}
