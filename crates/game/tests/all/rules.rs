use proptest::prelude::*;
use serde_json::Value;
use twenty48_game::{Board, Direction, Game, Rules, Seed, Size, SpawnOdds, parse_tile, tile_value};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn game_at(text: &str) -> Game {
    Game::resume(Rules::default(), Seed::default(), board(text), 0, 0).unwrap()
}

#[track_caller]
fn assert_slide(before: &str, direction: Direction, after: &str, gained: u64) {
    let slid = board(before).slide(direction).unwrap();
    assert_eq!((slid.board, slid.gained), (board(after), gained));
}

#[test]
fn every_move_agrees_with_the_original_game() {
    let cases: Vec<Value> =
        include_str!("../data/moves.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 450);
    for case in cases {
        for direction in Direction::ALL {
            let expected = &case[direction.name()];
            let expected =
                expected["gained"].as_u64().map(|gained| (board(&expected["board"].to_string()), gained));
            let slid = board(&case["board"].to_string()).slide(direction);
            assert_eq!(
                slid.map(|slid| (slid.board, slid.gained)),
                expected,
                "{direction} on {}",
                case["board"]
            );
        }
    }
}

#[test]
fn a_tile_merges_once_a_move_and_every_pair_merges() {
    assert_slide("3340 0000 0000 0000", Direction::Left, "4400 0000 0000 0000", 16);
    assert_slide("1111 0000 0000 0000", Direction::Right, "0022 0000 0000 0000", 8);
    assert_slide("0000 1000 2210 2655", Direction::Right, "0000 0001 0031 0266", 72);
}

#[test]
fn of_three_equal_tiles_the_pair_nearest_the_wall_merges() {
    assert_slide("0222 0000 0000 0000", Direction::Right, "0023 0000 0000 0000", 8);
    assert_slide("0000 0002 0002 0002", Direction::Down, "0000 0000 0002 0003", 8);
    assert_slide("0000 0000 0000 2220", Direction::Left, "0000 0000 0000 3200", 8);
    assert_slide("2000 2000 2000 0000", Direction::Up, "3000 2000 0000 0000", 8);
}

#[test]
fn the_largest_tiles_do_not_saturate() {
    assert_slide("ff00 0000 0000 0000", Direction::Left, "g000 0000 0000 0000", 65_536);
    assert_slide("gg00 0000 0000 0000", Direction::Left, "h000 0000 0000 0000", 131_072);
}

#[test]
fn a_move_that_moves_nothing_changes_nothing() {
    let mut game = game_at("3221 0110 0000 0000");
    assert_eq!(game.play(Direction::Up), None);
    assert_eq!(game, game_at("3221 0110 0000 0000"));
}

#[test]
fn a_full_board_is_over_only_when_nothing_merges() {
    let mut game = game_at("1212 2121 1213 2144");
    let legal: Vec<_> = game.board().legal_moves().map(|(direction, _)| direction).collect();
    assert_eq!(legal, [Direction::Right, Direction::Left]);
    game.play(Direction::Left).unwrap();
    assert!(game.board().is_dead());
    assert_eq!(game.board().empty_cells().count(), 0);
}

#[test]
fn the_last_move_can_both_win_and_end_the_game() {
    let mut game = game_at("aa34 5678 1234 5678");
    assert!(!game.is_won());
    game.play(Direction::Left).unwrap();
    assert!(game.is_won() && game.board().is_dead());
}

#[test]
fn spawns_follow_their_odds_and_favour_no_cell() {
    const SPAWNS: u64 = 100_000;
    for (odds, shares) in
        [("2:90,4:10", [0.9, 0.1, 0.0]), ("2:80,4:20", [0.8, 0.2, 0.0]), ("2:70,4:25,8:5", [0.7, 0.25, 0.05])]
    {
        let rules = Rules::new(Size::CLASSIC, odds.parse().unwrap());
        let (mut by_rank, mut by_cell) = ([0.0; 3], [0.0; 16]);
        for draw in 0..SPAWNS {
            let seed = Seed::new(draw / 100).unwrap();
            let mut game = Game::resume(rules, seed, board("0100 0000 0000 0000"), 0, draw % 100).unwrap();
            let spawn = game.play(Direction::Left).unwrap().spawn;
            by_rank[usize::from(spawn.rank) - 1] += 1.0 / SPAWNS as f64;
            by_cell[spawn.cell] += 1.0;
        }
        for (seen, expected) in by_rank.into_iter().zip(shares) {
            assert!((seen - expected).abs() < 0.004, "{odds}: {by_rank:?}");
        }
        let expected = SPAWNS as f64 / 15.0;
        let chi_squared: f64 = by_cell[1..].iter().map(|seen| (seen - expected).powi(2) / expected).sum();
        assert!(chi_squared < 36.1, "the 99.9th percentile for 14 degrees of freedom: {by_cell:?}");
    }
}

#[test]
fn the_default_goal_is_reachable() {
    for (size, goal) in [("4", 2048), ("8", 2048), ("2x5", 2048), ("3", 512), ("2x3", 64), ("2", 16)] {
        assert_eq!(tile_value(Rules::new(size.parse().unwrap(), SpawnOdds::default()).goal_rank()), goal);
    }
    let with_goal = |goal| Rules::default().with_goal(parse_tile(goal).unwrap());
    assert!(with_goal("8").is_ok() && with_goal("131072").is_ok());
    assert!(with_goal("4").is_err());
    assert!(with_goal("262144").unwrap_err().to_string().contains("from 8 to 131072"));
}

#[test]
fn odds_are_read_as_people_write_them() {
    for text in ["2:90,4:10", "4:10, 2:90", "2:0.9,4:0.1", "2: 90%; 4: 10%", "2:90,4:10,8:0,"] {
        assert_eq!(text.parse(), Ok(SpawnOdds::default()), "{text}");
    }
    assert_eq!("2:33.33,8:66.67".parse::<SpawnOdds>().unwrap().to_string(), "2:33.33,8:66.67");
    for (text, cause) in [
        ("", "not a tile and its odds"),
        ("2:0,4:0", "add up to 0"),
        ("2:90,4:20", "add up to 110"),
        ("2:1%", "add up to 1,"),
        ("3:100", "not a tile"),
        ("2:110,4:-10", "percentage"),
        ("2:NaN", "percentage"),
        ("2:50,2:50", "twice"),
        ("4096:100", "cannot spawn"),
        ("2:99.999,4:0.001", "finer"),
    ] {
        let error = text.parse::<SpawnOdds>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

fn any_board() -> impl Strategy<Value = Board> {
    (2..=8usize, 2..=8usize).prop_flat_map(|(rows, columns)| {
        prop::collection::vec(prop_oneof![4 => 0..4u8, 1 => 14..18u8], rows * columns)
            .prop_map(move |ranks| Board::from_ranks(Size::new(rows, columns).unwrap(), &ranks).unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(2048), ..Default::default() })]

    #[test]
    fn journeys_rebuild_the_slid_board(board in any_board()) {
        for (direction, slid) in board.legal_moves() {
            let mut values = vec![0; board.size().cells()];
            for journey in board.journeys(direction) {
                values[journey.to] += tile_value(board.ranks()[journey.from]);
            }
            prop_assert_eq!(values, slid.board.rows().concat());
        }
    }

    #[test]
    fn a_written_board_reads_back(board in any_board()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }
}
