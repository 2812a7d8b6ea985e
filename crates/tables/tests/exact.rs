//! The solver against the plain one, and against published values.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use twenty48_boards::{InstructionSet, Symmetry, Workers};
use twenty48_game::{Board, Game, Rules, Seed};
use twenty48_tables::{Effort, Error, Estimate, Formation, News, PlainSolver, Problem, Shelf, Table};

fn problem(name: &str) -> Problem {
    Problem::named(name).unwrap()
}

fn make(
    shelf: &Shelf,
    problem: &Problem,
    threads: usize,
    stop: &(dyn Fn() -> bool + Sync),
) -> Result<Arc<Table>, Error> {
    let workers = Workers::new(threads).unwrap();
    shelf.make(
        problem,
        Effort { workers: &workers, instructions: InstructionSet::fastest(), stop, report: &|_| {} },
    )
}

fn solve(problem: &Problem) -> Arc<Table> {
    make(&Shelf::in_memory(), problem, 2, &|| false).unwrap()
}

/// `X` is a large tile.
fn position(text: &str, goal: u8, may_shift: bool) -> (Problem, Board) {
    let drawn: String = text.split([' ', '/']).map(|cell| if cell == "X" { 'X' } else { '.' }).collect();
    let formation: Formation = drawn.parse().unwrap();
    let problem = Problem::endgame(formation, Default::default(), goal, may_shift).unwrap();
    (problem, problem.position_with(&text.replace('X', "2").parse().unwrap(), formation).unwrap())
}

#[track_caller]
fn assert_agree(table: &Table, plain: &PlainSolver) {
    assert!(plain.afterstates().len() > 20);
    for (board, &expected) in plain.afterstates() {
        let found = table.afterstate(board).unwrap().unwrap_or_else(|| panic!("{board} is missing"));
        assert!(
            (found - expected).abs() <= 2e-6 * expected.max(expected.sqrt()) + 1e-13,
            "{board}: {found} against {expected}"
        );
    }
}

#[test]
fn the_plain_solver_agrees_on_every_position_of_the_smallest_boards() {
    for odds in ["2-90_4-10", "2-100", "2-50_4-30_8-20", "4-75_16-25"] {
        for aim in ["2x2_score", "2x3_score", "3x2_score", "2x3_64"] {
            let mut plain = PlainSolver::new(problem(&format!("{aim}_{odds}")));
            plain.new_game().unwrap();
            assert_agree(&solve(&problem(&format!("{aim}_{odds}"))), &plain);
        }
    }
}

#[test]
fn the_plain_solver_agrees_on_endgames_with_and_without_shifts() {
    for (text, goal) in [
        ("X X X 0/X X X 0/X X 4 2/2 2 2 2", 4),
        ("X X X X/X X X X/X X 2 0/0 0 0 2", 5),
        ("0 X X X/2 X X X/0 X X X/0 2 0 0", 5),
        ("X X X X/X X X X/X X X X/0 0 2 2", 4),
    ] {
        for may_shift in [false, true] {
            let (problem, board) = position(text, goal, may_shift);
            let mut plain = PlainSolver::new(problem);
            plain.value(&board).unwrap();
            assert_agree(&solve(&problem), &plain);
        }
    }
}

#[test]
fn the_plain_solver_agrees_where_large_tiles_are_loose() {
    for (name, start) in [
        ("t_8_2-90_4-10", "ed1c ba09 0000 0010"),
        ("L3f_8_2-90_4-10", "edc1 ba90 0000 0010"),
        ("442t_8_2-90_4-10", "edcb a901 0000 0010"),
        ("4442ff_4_2-100", "ed00 10c0 0000 b000"),
        ("4432f_4_2-100", "ed00 c010 0000 00b0"),
        ("free4_16_2-90_4-10", "fedc ba98 7650 4010"),
    ] {
        let problem = problem(name);
        let mut plain = PlainSolver::new(problem);
        plain.value(&problem.position_of(&start.parse().unwrap()).unwrap()).unwrap();
        assert_agree(&solve(&problem), &plain);
    }
}

/// The games are played on the real board, where nothing knows of placements.
#[test]
fn with_every_large_tile_loose_games_make_the_tile_as_often_as_the_table_says() {
    const GAMES: u64 = 4000;
    let (problem, start) = (problem("free4_16_2-90_4-10"), "hgfe dcba 9870 6010".parse::<Board>().unwrap());
    let table = solve(&problem);
    let mut solver = PlainSolver::with_table(&table, 0);
    let chance = solver.value(&problem.position_of(&start).unwrap()).unwrap();
    let is_made = |&seed: &u64| {
        let rules = Rules::new(problem.size, problem.odds);
        let mut game = Game::resume(rules, Seed::new(seed).unwrap(), start, 0, 0).unwrap();
        while !game.board().ranks().contains(&4) {
            let moves = solver.moves(&problem.position_of(game.board()).unwrap()).unwrap();
            let best = moves.into_iter().max_by(|a, b| a.1.unwrap().total_cmp(&b.1.unwrap()));
            let Some((direction, _)) = best else { return false };
            game.play(direction).unwrap();
        }
        true
    };
    let share = (0..GAMES).filter(is_made).count() as f64 / GAMES as f64;
    let error = (chance * (1.0 - chance) / GAMES as f64).sqrt();
    assert!(
        (0.05..0.99).contains(&chance) && (share - chance).abs() < 4.0 * error,
        "{share} against {chance}"
    );
}

#[test]
fn a_family_covers_its_placements_in_every_view_and_no_others() {
    for (name, board, is_covered) in [
        ("t", "ed0c ba09 0000 0010", true),
        ("t", "ed00 ba00 000c 0019", true),
        ("t", "edc0 ba90 0000 0010", false),
        ("4442f", "ed00 0000 00c0 0010", true),
        ("4442f", "e0d0 0000 00c0 0010", false),
        ("4442f", "ed00 0b00 00c0 0010", false),
        ("free13", "0e00 000d 0c00 0010", true),
    ] {
        let problem = problem(&format!("{name}_16_2-90_4-10"));
        for view in Symmetry::ALL {
            let seen = view.view(&board.parse().unwrap()).unwrap();
            assert_eq!(problem.position_of(&seen).is_some(), is_covered, "{name}: {seen}");
        }
    }
}

#[test]
fn the_forward_pass_of_an_older_release_is_not_taken_up() {
    let (problem, folder) = (problem("2x2_score_2-90_4-10"), tempfile::tempdir().unwrap());
    // Any file of records will do, since none ends as those of this release do.
    let unfinished = folder.path().join(format!("{}.reached", problem.name()));
    std::fs::write(&unfinished, include_bytes!("data/score-v1.table")).unwrap();
    let table = make(&Shelf::in_folder(folder.path().into()), &problem, 1, &|| false).unwrap();
    assert!(table.summary.positions == 110 && !unfinished.exists());
}

/// The figures are from published solutions, as `docs/tables.md` credits them.
#[test]
fn new_games_have_their_published_values() {
    for (name, positions, value, digits) in [
        ("2x2_score", Some(110), 66.964149, 1e-5),
        ("2x2_32", None, 0.08288729, 1e-7),
        ("2x3_score", Some(21_752), 480.258272, 1e-4),
        ("2x3_128", None, 0.05699216, 1e-7),
        ("2x4_score", Some(4_980_767), 2642.0, 0.5),
        ("3x3_256", None, 0.995709643, 1e-6),
    ] {
        let table = solve(&problem(&format!("{name}_2-90_4-10")));
        let found = PlainSolver::with_table(&table, 0).new_game().unwrap();
        assert!((found - value).abs() < digits, "{name}: {found}");
        assert!(
            positions.is_none_or(|count| count == table.summary.positions),
            "{name}: {:?}",
            table.summary
        );
    }
}

#[test]
fn endgames_have_their_known_values_in_every_view() {
    const PERIMETER: &str = "X X X 0/X X X 0/X X 4 2/2 2 2 2";
    const SNAKE: &str = "X X X X/X X X X/2 2 2 4/0 0 2 2";
    for (text, goal, value) in [
        (PERIMETER, 7, 0.81183),
        (PERIMETER, 8, 0.17256),
        (SNAKE, 6, 0.99386),
        (SNAKE, 7, 0.79523),
        (SNAKE, 8, 0.12502),
    ] {
        let (problem, board) = position(text, goal, false);
        let table = solve(&problem);
        for view in Symmetry::ALL {
            let seen = problem.position_of(&view.view(&board).unwrap()).unwrap();
            let found = PlainSolver::with_table(&table, 0).value(&seen).unwrap();
            assert!((found - value).abs() < 6e-6, "{text} for rank {goal}: {found}");
        }
    }
}

#[test]
fn a_board_that_no_game_reaches_is_worked_out() {
    let problem = problem("2x3_score_2-90_4-10");
    let (table, board) = (solve(&problem), "32 0 32/0 64 0".parse().unwrap());
    assert!(matches!(PlainSolver::with_table(&table, 0).value(&board), Err(Error::NotCovered)));
    let (found, expected) =
        (PlainSolver::with_table(&table, 1000).value(&board), PlainSolver::new(problem).value(&board));
    assert!((found.unwrap() / expected.unwrap() - 1.0).abs() < 1e-6);
}

#[test]
fn a_table_is_the_same_on_every_instruction_set_and_thread_count() {
    let problem = problem("3x3_32_2-80_4-20");
    let expected = solve(&problem);
    for (instructions, threads) in InstructionSet::available().into_iter().zip([1, 3].into_iter().cycle()) {
        let effort = Effort {
            workers: &Workers::new(threads).unwrap(),
            instructions,
            stop: &|| false,
            report: &|_| {},
        };
        assert!(
            Shelf::in_memory().make(&problem, effort).unwrap().bytes() == expected.bytes(),
            "{}",
            instructions.name()
        );
    }
}

#[test]
fn a_run_that_is_stopped_after_every_layer_and_torn_makes_the_same_table() {
    let (problem, folder) = (problem("2x3_score_2-70_4-20_8-10"), tempfile::tempdir().unwrap());
    let expected = solve(&problem);
    for shelf in [Shelf::in_memory(), Shelf::in_folder(folder.path().into())] {
        let attempt = |_| {
            // A kill may leave part of a record.
            for file in std::fs::read_dir(&folder).unwrap() {
                let mut file = std::fs::File::options().append(true).open(file.unwrap().path()).unwrap();
                std::io::Write::write_all(&mut file, &[7; 1500]).unwrap();
            }
            make(&shelf, &problem, 1, &|| true).ok()
        };
        let (attempts, table) = (0..2000).find_map(|count| Some((count, attempt(count)?))).unwrap();
        let written = shelf.path(&problem).map(|path| std::fs::read(path).unwrap());
        assert!(attempts > 200 && table.bytes().or(written.as_deref()) == expected.bytes());
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn two_programs_that_need_one_table_make_it_once() {
    let (problem, folder, layers) =
        (problem("2x4_64_2-90_4-10"), tempfile::tempdir().unwrap(), AtomicUsize::new(0));
    let report = |news: News| _ = layers.fetch_add(usize::from(matches!(news, News::Solving(..))), Relaxed);
    let workers = Workers::default();
    let effort = Effort {
        workers: &workers,
        instructions: InstructionSet::fastest(),
        stop: &|| false,
        report: &report,
    };
    Shelf::in_memory().make(&problem, effort).unwrap();
    let once = layers.swap(0, Relaxed);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| Shelf::in_folder(folder.path().into()).make(&problem, effort).map(drop).unwrap());
        }
    });
    assert_eq!(layers.into_inner(), once);
}

#[test]
fn damage_to_any_block_is_found_and_gives_no_wrong_value() {
    let problem = problem("2x2_score_2-90_4-10");
    let whole = solve(&problem).bytes().unwrap().to_vec();
    let value = |bytes: Vec<u8>| PlainSolver::with_table(&Table::from_bytes(bytes)?, 0).new_game();
    let expected = value(whole.clone()).unwrap();
    for place in (0..whole.len()).step_by(331) {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x10;
        assert!(Table::from_bytes(flipped.clone()).and_then(|table| table.verify()).is_err(), "{place}");
        assert!(
            value(flipped).map_or_else(|error| matches!(error, Error::Damaged(_)), |found| found == expected)
        );
        assert!(matches!(value(whole[..place].into()), Err(Error::Damaged(_))), "cut at {place}");
    }
}

#[test]
fn tables_of_versions_1_and_2_open() {
    for (file, value) in [
        (&include_bytes!("data/score-v1.table")[..], 66.964149),
        (include_bytes!("data/chance-v1.table"), 0.08288729),
        (include_bytes!("data/score-v2.table"), 66.964149),
        (include_bytes!("data/chance-v2.table"), 0.08288729),
    ] {
        let table = Table::from_bytes(file.into()).unwrap();
        assert!((PlainSolver::with_table(&table, 0).new_game().unwrap() / value - 1.0).abs() < 1e-6);
    }
}

#[test]
fn tables_that_are_given_up_or_soon_made_again_stay_within_the_budget() {
    let folder = tempfile::tempdir().unwrap();
    let (shelf, used) = (Shelf::in_folder(folder.path().into()), problem("2x2_8_2-100"));
    let first = problem("2x2_score_2-1_4-99");
    make(&shelf, &used, 1, &|| false).unwrap();
    for twos in 1..90 {
        let made =
            make(&shelf, &problem(&format!("2x2_score_2-{twos}_4-{}", 100 - twos)), 1, &|| twos % 2 == 0);
        assert_eq!(made.is_ok(), twos % 2 == 1);
        Shelf::in_folder(folder.path().into()).find(&used, &|_| {}).unwrap().unwrap();
    }
    assert!(shelf.list().len() == 66 && !shelf.has(&first));
}

#[test]
fn two_tables_that_are_made_in_memory_by_turns_both_get_done() {
    let (shelf, problems) = (Shelf::in_memory(), ["2x3_score_2-90_4-10", "2x3_64_2-90_4-10"].map(problem));
    assert!(
        (0..1000).any(|_| problems.map(|problem| make(&shelf, &problem, 1, &|| true).is_ok()) == [true; 2])
    );
}

#[test]
fn a_table_takes_no_more_of_the_disk_than_was_estimated() {
    for name in [
        "2x2_16_2-90_4-10",
        "2x4_128_2-90_4-10",
        "2x4_128_2-50_4-25_8-25",
        "3x3_128_2-90_4-10",
        "XXXoXXXoXXoooooo_128_2-90_4-10",
        "XXXoXXXoXXoooooo_128_2-50_4-20_8-10_16-10_32-10",
        "XXXoXXXoXXoooooo+shift_64_2-90_4-10",
        "XXXXXXXXoooooooo_64_2-90_4-10",
        "XXXoXXXooooooooo_128_2-90_4-10",
        "t_32_2-90_4-10",
        "free6_16_2-90_4-10",
    ] {
        let (size, estimate) =
            (solve(&problem(name)).size(), Estimate::of(problem(name), 1).unwrap().disk_bytes);
        let most = if include_str!("../src/measured.csv").contains(name) { size * 13 / 10 } else { 4 * size };
        assert!((size..most).contains(&estimate), "{name}: {size} against {estimate}");
    }
}

#[test]
fn a_file_that_changes_while_it_is_open_gives_no_wrong_value_and_can_be_deleted() {
    let [own, other] = ["2x3_score_2-90_4-10", "2x3_score_2-50_4-50"].map(problem);
    for contents in [&[][..], solve(&other).bytes().unwrap()] {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::in_folder(folder.path().into());
        let (table, path) = (make(&shelf, &own, 1, &|| false).unwrap(), shelf.path(&own).unwrap());
        // Windows cannot delete a file that is mapped.
        let mapped = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
        assert!(!mapped.contains(path.to_str().unwrap()));
        std::fs::write(&path, contents).unwrap();
        std::fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        assert!(matches!(PlainSolver::with_table(&table, 0).new_game(), Err(Error::Damaged(_))));
    }
}

#[test]
fn with_shifts_no_move_from_the_formation_is_barred_and_the_chance_is_higher() {
    let [(fixed, fixed_moves), (free, free_moves)] = [false, true].map(|may_shift| {
        let (problem, board) = position("X X X 0/X X X 2/X X X 4/0 0 2 0", 5, may_shift);
        let mut solver = PlainSolver::new(problem);
        (solver.value(&board).unwrap(), solver.moves(&board).unwrap())
    });
    assert!(fixed < free && fixed_moves.iter().any(|(_, value)| value.is_none()));
    assert!(free_moves.iter().all(|(_, value)| value.is_some()));
}

#[test]
fn a_program_that_holds_a_damaged_table_leaves_its_replacement_alone() {
    let (problem, folder) = (problem("2x3_score_2-90_4-10"), tempfile::tempdir().unwrap());
    let [ours, theirs] = [(); 2].map(|()| Shelf::in_folder(folder.path().into()));
    let stale = make(&ours, &problem, 1, &|| false).unwrap();
    theirs.delete(&problem).unwrap();
    make(&theirs, &problem, 1, &|| false).unwrap();
    // A file system's clock may be too coarse to tell the two apart.
    let file = std::fs::File::options().write(true).open(theirs.path(&problem).unwrap()).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    ours.discard(&stale, "a checksum is wrong", &|_| panic!("nothing is to be reported"));
    assert!(!Arc::ptr_eq(&ours.find(&problem, &|_| {}).unwrap().unwrap(), &stale));
}
