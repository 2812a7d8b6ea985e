//! What every player promises.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use twenty48_ai::{
    Allowance, Choice, Decision, IfMissing, InstructionSet, Machine, PLAYERS, Player, PlayerKind, Turn,
};
use twenty48_game::{Board, Direction, Game, Rules, Seed, Size};

fn machine() -> Machine {
    Machine::native(1, InstructionSet::fastest()).unwrap()
}

fn build(choice: &Choice, rules: Rules) -> Box<dyn Player> {
    choice.recipe_or(IfMissing::StandIn, rules, &machine()).unwrap().build(&machine(), &|| false).unwrap()
}

fn decide(kind: &'static PlayerKind, odds: &str, settings: &[(&str, f64)], turn: &Turn) -> Decision {
    let rules = Rules::new(turn.board.size(), odds.parse().unwrap());
    build(&Choice::of(kind.name, settings), rules).decide(turn)
}

fn ask(kind: &'static PlayerKind, board: &str) -> Decision {
    decide(kind, "2:90,4:10", &[], &Turn::new(&board.parse().unwrap(), 0))
}

fn thinkers() -> impl Iterator<Item = &'static PlayerKind> {
    PLAYERS.iter().filter(|kind| kind.budget.is_some())
}

#[test]
fn a_losing_move_is_still_a_move_and_a_dead_board_has_none() {
    for kind in PLAYERS.iter().filter(|kind| kind.plays(Size::CLASSIC)) {
        assert!(
            matches!(ask(kind, "aa34 5678 1234 5678").best(), Some(Direction::Left | Direction::Right)),
            "{}",
            kind.name
        );
        assert_eq!(ask(kind, "1212 2121 1212 2121").moves, [], "{}", kind.name);
        assert_eq!(ask(kind, "0000 0000 0000 0000").moves, [], "{}", kind.name);
    }
}

#[test]
fn every_legal_move_gets_a_value_on_every_size_and_with_the_largest_tiles() {
    let sizes = (2..=8).flat_map(|rows| (2..=8).map(move |columns| Size::new(rows, columns).unwrap()));
    let openings =
        sizes.map(|size| *Game::new(Rules::new(size, Default::default()), Seed::default()).board());
    let huge = Board::from_ranks(Size::CLASSIC, &[42; 16]).unwrap();
    for board in openings
        .chain(["ff00000000000000", "gg00000000000000"].map(|text| text.parse().unwrap()))
        .chain([huge])
    {
        for kind in PLAYERS.iter().filter(|kind| kind.plays(board.size())) {
            let decision = decide(kind, "2:70,4:20,8:10", &[], &Turn::new(&board, 0));
            let mut valued: Vec<_> = decision
                .moves
                .iter()
                .filter(|found| found.value.is_finite())
                .map(|found| found.direction)
                .collect();
            valued.sort();
            assert!(
                board.legal_moves().map(|(direction, _)| direction).eq(valued),
                "{} on {board}",
                kind.name
            );
        }
    }
}

#[test]
fn merging_the_largest_tiles_is_scored_in_full() {
    let monte_carlo = PlayerKind::named("monte-carlo").unwrap();
    for (board, points) in [("ff00000000000000", 65_536.0), ("gg00000000000000", 131_072.0)] {
        let left = ask(monte_carlo, board)
            .moves
            .into_iter()
            .find(|found| found.direction == Direction::Left)
            .unwrap();
        assert!((points..points + 2000.0).contains(&left.value), "{left:?}");
        let moves = ask(PlayerKind::named("network").unwrap(), board).moves;
        assert!(moves.is_sorted_by(|a, b| a.value >= b.value), "{moves:?}");
        assert!(
            moves.iter().any(|found| found.direction == Direction::Left && found.value > points),
            "{moves:?}"
        );
    }
    let expectimax = PlayerKind::named("expectimax").unwrap();
    let greedy =
        decide(expectimax, "2:100", &[("depth", 1.0)], &Turn::new(&"ff10200000000000".parse().unwrap(), 0));
    assert_eq!(greedy.best(), Some(Direction::Left));
}

/// Left leaves one hole, above a 2; right leaves one above a 4. The wrong new tile ends the game.
#[test]
fn every_thinker_uses_the_spawn_odds() {
    let board: Board = "3385 2671 9a9a 7878".parse().unwrap();
    for kind in thinkers() {
        let decide = |odds| decide(kind, odds, &[], &Turn::new(&board, 0));
        assert_eq!(decide("2:100").best(), Some(Direction::Left), "{}", kind.name);
        assert_eq!(decide("4:100").best(), Some(Direction::Right), "{}", kind.name);
        let [usual, other] = ["2:90,4:10", "2:80,4:20"].map(decide);
        assert_ne!((usual.moves, usual.risks), (other.moves, other.risks), "{}", kind.name);
    }
}

/// The last tiles before a 32768, a 65536 and a 131072, each one merge from the next.
#[test]
fn the_network_makes_the_largest_tiles_and_plays_on() {
    let mut player = build(&Choice::of("network", &[]), Rules::default());
    for (start, goal) in
        [("edcb 789a 6544 1000", 15), ("fedd 0012 0000 0000", 16), ("gfee 0012 0000 0000", 17)]
    {
        let survivors = (0..5).filter(|&seed| {
            let mut game =
                Game::resume(Rules::default(), Seed::new(seed).unwrap(), start.parse().unwrap(), 0, 0)
                    .unwrap();
            while game.moves() < 400
                && let Some(direction) = player.decide(&Turn::new(game.board(), 0)).best()
            {
                game.play(direction);
            }
            game.moves() == 400 && game.board().max_rank() == goal
        });
        assert!(survivors.count() >= 4, "{start}");
    }
}

/// A margin of 0 shows that these boards can tell a careless search from a careful one.
#[test]
fn the_networks_margin_saves_work_and_costs_almost_no_risk() {
    let mut players = [&[("margin", 100.0)][..], &[], &[("margin", 0.0)]]
        .map(|margin| build(&Choice::of("network", &[&[("depth", 6.0)], margin].concat()), Rules::default()));
    let start = "edc4 ba93 0022 0000".parse().unwrap();
    let mut game = Game::resume(Rules::default(), Seed::default(), start, 0, 0).unwrap();
    let (mut added_risk, mut work) = ([0.0; 3], [0; 3]);
    while game.moves() < 200 {
        let decisions = players.each_mut().map(|player| player.decide(&Turn::new(game.board(), 0)));
        let Some(best) = decisions[0].best() else { break };
        let risk = |direction: Direction| decisions[0].risks.unwrap()[direction as usize].searched;
        for (index, decision) in decisions.iter().enumerate() {
            added_risk[index] += risk(decision.best().unwrap()) - risk(best);
            work[index] += decision.simulated_moves;
        }
        game.play(best);
    }
    let ([_, usual, careless], [whole_work, usual_work, _]) = (added_risk, work);
    assert!(usual < careless / 4.0, "{added_risk:?}");
    assert!(3 * usual_work < 2 * whole_work, "{work:?}");
}

#[test]
fn expectimax_does_not_shy_from_a_large_merge() {
    for board in ["9900000000000000", "aa00000000000000", "ff00000000000000"] {
        assert_eq!(
            ask(PlayerKind::named("expectimax").unwrap(), board).best(),
            Some(Direction::Left),
            "{board}"
        );
    }
}

/// Down keeps the best shape, but loses to a 4.
#[test]
fn expectimax_does_not_stake_a_young_game_on_one_spawn() {
    assert_ne!(
        ask(PlayerKind::named("expectimax").unwrap(), "1211 2120 8753 a965").best(),
        Some(Direction::Down)
    );
}

#[test]
fn expectimax_plays_a_mirrored_board_in_mirrored_fashion() {
    let expectimax = PlayerKind::named("expectimax").unwrap();
    let (plain, turned) = (ask(expectimax, "a876 2345 0121 0010"), ask(expectimax, "0100 1210 5432 678a"));
    for (plain, turned) in plain.moves.iter().zip(&turned.moves) {
        assert_eq!(
            ((plain.direction as usize + 2) % 4, plain.value),
            (turned.direction as usize, turned.value)
        );
    }
}

#[test]
fn a_stopped_player_answers_with_what_it_has() {
    for board in ["a876 2345 0121 0010", "11000 00200 00000 03000 00001"] {
        let board: Board = board.parse().unwrap();
        for kind in thinkers().filter(|kind| kind.plays(board.size())) {
            let polls = AtomicU64::new(0);
            let stop = || polls.fetch_add(1, Relaxed) >= 3;
            let budget = kind.settings.iter().find(|setting| Some(setting.name) == kind.budget).unwrap();
            let endless = [(budget.name, budget.max)];
            let decision = decide(kind, "2:90,4:10", &endless, &Turn::new(&board, 0).until(&stop));
            assert!(
                decision.cut_short && decision.best().is_some() && decision.simulations != Some(0),
                "{}: {decision:?}",
                kind.name
            );
        }
    }
}

/// The clock ticks once each time it is read, so no real time is involved.
#[test]
fn more_time_buys_more_thought() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(TICKS.fetch_add(1, Relaxed));
    let board = "a876 2345 0121 0010".parse().unwrap();
    for kind in thinkers() {
        let effort = |milliseconds| {
            let turn = Turn::new(&board, 0)
                .timed(Some(Allowance::at_most(Duration::from_millis(milliseconds))), clock);
            let decision = decide(kind, "2:90,4:10", &[], &turn);
            assert!(decision.best().is_some() && !decision.cut_short);
            decision.depth.map(u64::from).or(decision.simulations)
        };
        assert!(effort(0) < effort(1000), "{}", kind.name);
    }
}

#[test]
fn random_picks_each_legal_move_equally_often() {
    let board = "1200 0000 0000 0000".parse().unwrap();
    let random = PlayerKind::named("random").unwrap();
    let rights = (0..4000).filter(|&seed| {
        decide(random, "2:100", &[], &Turn::new(&board, seed)).best() == Some(Direction::Right)
    });
    assert!((1880..2120).contains(&rights.count()));
}
