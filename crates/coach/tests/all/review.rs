use twenty48_ai::{Choice, Decision, Player, Turn};
use twenty48_coach::{Coach, Fault, Habit, Kind, Label, Level, Terms, Verdict};
use twenty48_game::{Board, Direction, Game, Record, Rules, Seed, Spawn, Step};

use crate::common::{
    self, boards, coach, fitting_level, hint, outcomes::share_made, play, player, player_of, review, rules,
};

fn judge(board: &str, direction: Direction, cell: usize, rank: u8) -> Verdict {
    let board: Board = board.parse().unwrap();
    let rules = Rules::new(board.size(), Default::default());
    let mut game = Game::resume(rules, Seed::default(), board, 0, 0).unwrap();
    let step = Step { direction, spawn: Spawn { cell, rank } };
    coach(rules, Level::Casual, 1).review(&mut game, &[step], &|| false).unwrap().remove(0)
}

/// Lost games of a player that no forecast has seen.
fn strangers_games(count: u64) -> Vec<Record> {
    let mut stranger = player("weighted", Some(1), Rules::default());
    (0..count).map(|seed| play(&mut *stranger, Rules::default(), seed, u64::MAX)).collect()
}

struct Advised(Coach);

impl Player for Advised {
    fn decide(&mut self, turn: &Turn) -> Decision {
        Decision::new(hint(&self.0, turn.board).moves.first().map(|best| (best.direction, 0.0)), 0)
    }
}

#[test]
fn each_model_makes_2048_as_often_as_it_is_said_to() {
    let opening: Board = "1000 0000 0010 0000".parse().unwrap();
    for (level, share) in Level::MODELS.into_iter().zip([0.1, 0.45, 0.9]) {
        let made = share_made(level, &opening, Direction::Left, 2048, 2000, 0);
        assert!((made - share).abs() < 0.035, "{level}: {made}");
    }
}

#[test]
fn the_chance_stated_is_the_share_of_games_that_make_the_goal() {
    let boards: Vec<_> = strangers_games(4).iter().flat_map(boards).collect();
    for (level, goal) in [
        (Level::Novice, 11),
        (Level::Casual, 11),
        (Level::Strong, 11),
        (Level::Novice, 10),
        (Level::Strong, 12),
    ] {
        let coach =
            common::coach_of(&Choice::default(), Rules::default(), Terms { level, goal: Some(goal) }, 1);
        let error = |board: &Board| {
            let hint = hint(&coach, board);
            let worst = hint.moves.last().unwrap();
            (worst.chance.unwrap() - share_made(level, board, worst.direction, hint.goal.unwrap(), 800, 0))
                .abs()
        };
        let errors: Vec<_> = boards.iter().rev().step_by(boards.len() / 15).map(error).collect();
        assert!(errors.iter().sum::<f64>() < 0.04 * errors.len() as f64, "{level} for {goal}: {errors:?}");
    }
}

#[test]
fn the_best_levels_chance_in_a_crisis_is_borne_out() {
    let coach = coach(Rules::default(), Level::Best, 1);
    let (crowded, disorderly) =
        ("a987 7876 5654 0321".parse().unwrap(), "0120 0a91 0800 0000".parse().unwrap());
    let (crisis, calm) = (hint(&coach, &crowded), hint(&coach, &disorderly));
    let made = share_made(Level::Best, &crowded, crisis.moves[0].direction, 2048, 100, 0);
    assert!(crisis.goal == Some(2048) && (crisis.moves[0].chance.unwrap() - made).abs() < 0.1, "{made}");
    // Disorder alone, which the network's own values take hard, leaves 2048 in no doubt.
    assert!(calm.goal > Some(2048), "{}", calm.headline);
}

#[test]
fn labelled_moves_cost_in_play_what_they_are_said_to() {
    let coach = coach(Rules::default(), Level::Casual, 2);
    let labelled = |record| Vec::from_iter(review(&coach, record).mistakes().into_iter().cloned());
    let mistakes: Vec<Fault> = strangers_games(30).iter().flat_map(labelled).take(20).collect();
    let cost = |made: &Fault| {
        let share = |first| {
            share_made(Level::Casual, &made.board, first, made.figures.unwrap().goal.unwrap(), 500, 0)
        };
        share(made.best) - share(made.played)
    };
    let claimed: f64 =
        mistakes.iter().map(|made| made.figures.unwrap().best - made.figures.unwrap().played).sum();
    let ratio = mistakes.iter().map(cost).sum::<f64>() / claimed;
    assert!(mistakes.len() == 20 && (0.7..1.4).contains(&ratio), "{ratio} over {}", mistakes.len());
}

#[test]
fn accuracy_ranks_the_players_and_so_does_the_level_that_fits() {
    let rules = Rules::default();
    let players = [
        player("random", None, rules),
        player_of(Level::Novice),
        player_of(Level::Strong),
        player("network", Some(2), rules),
    ];
    let results = players.map(|mut player| {
        let games = [0, 1, 2].map(|seed| play(&mut *player, rules, seed, 900));
        let levels = games.each_ref().map(fitting_level);
        let accuracy = |(game, level)| review(&coach(rules, level, 2), game).report.accuracy.unwrap();
        (games.iter().zip(levels).map(accuracy).sum::<f64>() / 3.0, levels)
    });
    assert!(results.is_sorted_by(|a, b| a.0 < b.0) && results[0].0 < 0.3, "{results:?}");
    let levels = [0, 2, 3].map(|place| results[place].1);
    assert_eq!(levels, [Level::Novice, Level::Strong, Level::Best].map(|level| [level; 3]));
}

#[test]
fn the_coachs_own_advice_is_perfectly_accurate() {
    let start: Board = "8a52 3764 1231 0012".parse().unwrap();
    for level in Level::ALL {
        let (mut adviser, mut game) = (
            Advised(coach(Rules::default(), level, 1)),
            Game::resume(Rules::default(), Seed::default(), start, 0, 0).unwrap(),
        );
        let mut record = Record::new(game).unwrap();
        while let (..60, Some(direction)) = (game.moves(), adviser.decide(&Turn::new(game.board(), 0)).best())
        {
            record.push(game.play(direction).unwrap(), Default::default()).unwrap();
        }
        let review = review(&adviser.0, &record);
        assert_eq!((review.report.accuracy, review.mistakes().len()), (Some(1.0), 0), "{level}");
    }
    let opening = play(&mut Advised(coach(Rules::default(), Level::Best, 1)), Rules::default(), 0, 10);
    assert_eq!(fitting_level(&opening), Level::Best);
}

#[test]
fn a_lost_game_has_a_turning_point_its_habits_and_its_collapse() {
    let (coach, mut collapses) = (coach(Rules::default(), Level::Casual, 2), 0);
    for record in strangers_games(6) {
        let review = review(&coach, &record);
        let listed: Vec<_> = review.mistakes().iter().map(|made| made.finding.number).collect();
        assert!(review.fault(review.turning_point().unwrap().1.number).is_some());
        assert!(
            review.report.habits[1..].is_sorted_by(|a, b| a.cost >= b.cost)
                && review.report.habits.len() <= 3
        );
        for lesson in &review.report.habits {
            let is_example = |number: &u64| review.fault(*number).unwrap().habit == Some(lesson.habit);
            assert!(!lesson.examples.is_empty() && lesson.examples.iter().all(is_example));
        }
        if let Some(collapse) = &review.report.collapse {
            assert!(collapse.moves.iter().all(|number| listed.contains(number)));
            collapses += 1;
        }
    }
    assert!(collapses > 0);
}

#[test]
fn new_tiles_add_nothing_on_average_and_no_move_gains_on_the_best() {
    let coach = coach(Rules::default(), Level::Casual, 2);
    let reviews = Vec::from_iter(strangers_games(30).iter().map(|record| review(&coach, record)));
    let trends = Vec::from_iter(
        reviews.iter().flat_map(|review| &review.verdicts).filter_map(|verdict| verdict.trend),
    );
    let luck: f64 = trends.iter().map(|trend| trend.luck).sum();
    let spread = trends.iter().map(|trend| trend.luck.powi(2)).sum::<f64>().sqrt();
    assert!(spread > 0.0 && luck.abs() < 3.0 * spread, "{luck} against {spread}");
    assert!(trends.iter().all(|trend| trend.skill <= 0.0));
}

#[test]
fn a_tile_that_ends_the_game_takes_the_chance_that_play_shows() {
    let coach = coach(Rules::default(), Level::Casual, 2);
    let mut stated = 0.0;
    let mut played = 0.0;
    for record in strangers_games(60) {
        let board = *boards(&record).last().unwrap();
        let step = *common::steps(&record).last().unwrap();
        let mut game = Game::resume(Rules::default(), Seed::default(), board, 0, 0).unwrap();
        let verdict = coach.review(&mut game, &[step], &|| false).unwrap().remove(0);
        if board.max_rank() < 11 {
            stated -= verdict.trend.unwrap().luck;
            played += share_made(Level::Casual, &board, step.direction, 2048, 1000, 0);
        }
    }
    assert!(played > 1.0 && (0.8..1.25).contains(&(stated / played)), "{stated} against {played}");
}

#[test]
fn a_player_who_circles_the_keys_is_told_to_keep_a_corner() {
    let told = (0..5).filter(|&seed| {
        let mut game = Game::new(Rules::default(), Seed::new(seed).unwrap());
        let mut record = Record::new(game).unwrap();
        let mut keys = Direction::ALL.into_iter().cycle();
        while !game.board().is_dead() {
            game.play(keys.next().unwrap())
                .into_iter()
                .for_each(|step| record.push(step, Default::default()).unwrap());
        }
        let habits = review(&coach(Rules::default(), Level::Novice, 1), &record).report.habits;
        habits.len() == 3 && habits[0].habit == Habit::Corner
    });
    assert!(told.count() >= 4);
}

#[test]
fn a_thorough_review_labels_exactly_what_hints_do() {
    let mut coach = coach(Rules::default(), Level::Casual, 2);
    coach.examines_every_move = true;
    let record = play(&mut *player_of(Level::Novice), Rules::default(), 2, u64::MAX);
    let (review, mut labels) = (review(&coach, &record), 0);
    for (board, verdict) in boards(&record).iter().zip(&review.verdicts).rev().take(100) {
        let advice = hint(&coach, board)
            .moves
            .into_iter()
            .find(|advice| advice.direction == verdict.step.direction)
            .unwrap();
        assert_eq!(advice.label, verdict.fault.as_ref().and_then(|fault| fault.label), "{board}");
        labels += usize::from(advice.label.is_some());
    }
    assert!(labels > 2);
}

#[test]
fn of_two_moves_that_make_the_goal_the_one_into_the_corner_is_advised() {
    let terms = Terms { level: Level::Casual, goal: Some(11) };
    let coach = common::coach_of(&Choice::default(), Rules::default(), terms, 1);
    let hint = hint(&coach, &"aa87 6543 1200 0000".parse().unwrap());
    assert_eq!((hint.moves[0].direction, hint.moves[1].chance), (Direction::Left, Some(1.0)));
}

#[test]
fn a_long_game_is_broken_down_by_endgame() {
    let record = play(&mut *player("network", Some(2), Rules::default()), Rules::default(), 1, 4500);
    let endgames = review(&coach(Rules::default(), Level::Best, 2), &record).report.endgames;
    let outline = Vec::from_iter(endgames.iter().map(|endgame| (endgame.tile, endgame.is_made)));
    assert_eq!(outline, [(4096, true), (8192, true), (16384, false)]);
    assert!(
        endgames.windows(2).all(|pair| pair[0].last_move + 1 == pair[1].first_move)
            && endgames[2].last_move == 4500
    );
}

#[test]
fn without_a_checked_judge_there_are_risks_but_no_verdicts() {
    for rules in [rules("3x4"), Rules::new(Default::default(), "2:50,4:50".parse().unwrap())] {
        let coach = coach(rules, Level::Casual, 1);
        let mut gambles = 0;
        for seed in 0..4 {
            let record = play(&mut *player("random", None, rules), rules, seed, u64::MAX);
            let review = review(&coach, &record);
            assert!(review.report.accuracy.is_none() && review.mistakes().is_empty());
            let last = hint(&coach, boards(&record).last().unwrap());
            assert!(
                last.goal.is_none()
                    && last.moves.iter().all(|advice| advice.label.is_none() && advice.loss.is_none())
            );
            gambles += review.faults(&[Kind::Risky]).len();
        }
        assert!(gambles > 0);
    }
}

#[test]
fn the_points_promised_late_in_a_game_are_those_scored() {
    let record = play(&mut *player("network", Some(3), Rules::default()), Rules::default(), 1, 6000);
    let pairs = [2500, 4200, 5900].map(|moves| common::points::promised_and_scored(&record, moves, 80));
    let ratio = pairs.iter().map(|pair| pair.0).sum::<f64>() / pairs.iter().map(|pair| pair.1).sum::<f64>();
    assert!((0.8..1.25).contains(&ratio), "{pairs:?}");
}

#[test]
fn a_move_that_loses_for_certain_is_a_blunder_and_not_bad_luck() {
    // Left merges the 8s beside a 16. Right leaves a gap among large tiles, and nothing to merge.
    let verdict = judge("9876 3358 4769 6547", Direction::Right, 4, 1);
    let mistake = verdict.fault.unwrap();
    assert!(
        mistake.label == Some(Label::Blunder) && mistake.reason.text.to_string().contains("risks the game"),
        "{mistake:?}"
    );
    assert_eq!((mistake.finding.number, mistake.best, verdict.bad_luck), (1, Direction::Left, None));
}

#[test]
fn a_rare_tile_that_ends_the_game_is_bad_luck_and_not_a_mistake() {
    // In the last cell a 2 starts a chain of merges, and a 4 fits nowhere.
    let [unlucky, usual] = [2, 1].map(|rank| judge("a987 7876 5654 0321", Direction::Left, 15, rank));
    let luck = unlucky.bad_luck.unwrap();
    assert!(luck.finding.loss > 0.99 && (luck.chance - 0.1).abs() < 1e-9, "{luck:?}");
    assert_eq!((unlucky.fault, usual.bad_luck), (None, None));
}

#[test]
fn every_size_is_reviewed_alike_on_any_number_of_threads() {
    for size in ["2", "2x5", "4", "6x3", "8"] {
        let record = play(&mut *player("random", None, rules(size)), rules(size), 1, 150);
        let [alone, shared] =
            [1, 3].map(|threads| review(&coach(rules(size), Level::Casual, threads), &record));
        assert_eq!((alone.verdicts.len(), alone.verdicts), (record.steps().len(), shared.verdicts), "{size}");
    }
}

#[test]
fn any_chance_is_sound_on_any_board_for_any_goal() {
    for board in [
        "1000 0000 0000 0000",
        "fedc 0012 0000 0000",
        "gfee 0012 0000 0000",
        "kkj1 0012 0000 0000",
        "ihgf bcde a987 3450",
    ] {
        let board = Board::read(board, Some(Default::default())).unwrap().board;
        for (level, goal) in Level::ALL
            .into_iter()
            .flat_map(|level| [None, Some(3), Some(17), Some(46)].map(|goal| (level, goal)))
        {
            let hint = hint(
                &common::coach_of(&Choice::default(), Rules::default(), Terms { level, goal }, 1),
                &board,
            );
            let is_sound =
                hint.moves.iter().all(|advice| (0.0..=1.0).contains(&advice.chance.unwrap_or(0.0)));
            let is_as_asked = goal.zip(hint.goal).is_none_or(|(rank, tile)| tile == 1 << rank);
            assert!(
                is_sound && is_as_asked && (hint.goal.is_some() || level == Level::Best),
                "{level}, {goal:?}, {board}"
            );
        }
    }
}

#[test]
fn a_stopped_review_asks_the_judge_nothing_more() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let rules = Rules::default();
    let coach = common::coach_of(&Choice::default(), rules, Terms { level: Level::Best, goal: None }, 1);
    let steps = common::steps(&play(&mut *player("random", None, rules), rules, 1, 16));
    // Each search that begins asks at least once whether to stop.
    let asked = AtomicUsize::new(0);
    let stop = || asked.fetch_add(1, Relaxed) < usize::MAX;
    assert_eq!(coach.review(&mut Game::new(rules, Seed::new(1).unwrap()), &steps, &stop), Ok(Vec::new()));
    assert!(asked.into_inner() < steps.len());
}
