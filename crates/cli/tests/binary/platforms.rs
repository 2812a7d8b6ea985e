//! File systems that have no locks, or no room.

use std::{fs, path::Path, process::Command};

use crate::common::{Run, run_with_input, twenty48};

const NO_LOCKS: &str = "#include <errno.h>\nint flock(int file, int kind) { errno = ENOSYS; return -1; }";

/// A library takes the place of the system's call.
fn run_without_locks(folder: &Path, words: &str) -> Run {
    let [source, library] = ["calls.c", "calls.so"].map(|name| folder.join(name));
    fs::write(&source, NO_LOCKS).unwrap();
    assert!(
        Command::new("cc")
            .args(["-shared", "-fPIC", "-o"])
            .args([&library, &source])
            .status()
            .unwrap()
            .success()
    );
    let mut command = twenty48(words, &[]);
    run_with_input(
        command.env("LD_PRELOAD", library).env("TWENTY48_CACHE", folder.join("cache")).current_dir(folder),
        b"",
    )
}

#[test]
fn everything_works_where_files_cannot_be_locked() {
    let folder = tempfile::tempdir().unwrap();
    for (words, made) in [
        ("arena --ai random --results games", "games"),
        ("train --size 2x3 --moves 1000 --out net", "net"),
        ("solve --size 2", "cache/2x2_score_2-90_4-10.table"),
    ] {
        let run = run_without_locks(folder.path(), words);
        assert!(run.status == Some(0) && folder.path().join(made).exists(), "{words}: {}", run.stderr);
    }
}

#[test]
fn a_write_that_fails_leaves_nothing_behind_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let limited =
        format!("trap '' XFSZ; ulimit -f 100; exec {} solve --size 2x4", env!("CARGO_BIN_EXE_twenty48"));
    let output =
        Command::new("sh").args(["-c", &limited]).env("TWENTY48_CACHE", folder.path()).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.contains("not kept") && !said.contains("Ready"), "{said}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_quick_table_leaves_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut hint = twenty48("hint --size 2x4 11000000", &[]);
    assert_eq!(run_with_input(hint.env("TWENTY48_CACHE", folder.path()), b"").status, Some(0));
    let names = Vec::from_iter(fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().file_name()));
    assert_eq!(names, ["2x4_score_2-90_4-10.table"]);
}
