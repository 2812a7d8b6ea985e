//! Past 2048 the coach is right, or says that it does not know.

use twenty48_ai::{Adviser, Choice, Machine};
use twenty48_coach::{Coach, Examiner, Hint, Kind, Lead, Level, Terms, json::GameJson};
use twenty48_game::{Board, Direction, Game, Record, Rules, Seed, Size};
use twenty48_tables::{Formation, Problem, Shelf};

use crate::common::{
    self, coach, hint, machine, outcomes::share_made, play, play_on, player, player_of, push, review, set_up,
    tables_game,
};

const BLOCK: &str = "16384 8192 4096 16/2048 1024 512 8/0 0 4 4/0 0 0 0";
const PERIMETER: &str = "16384 8192 1024 0/4096 2048 512 0/256 128 4 2/2 2 2 2";
const PAST_32768: &str = "32768 16384 4096 2048/8 16 32 64/2 4 0 0/0 0 2 0";

fn hint_at(level: Level, board: &str) -> Hint {
    hint(&coach(Rules::default(), level, 1), &board.parse().unwrap())
}

#[test]
fn every_formation_is_judged_and_held() {
    for board in [
        "16384 8192 4096 8/2048 64 16 4/8 4 2 0/0 0 0 2",
        "16384 8192 16 4/4096 2048 8 2/0 0 4 4/0 0 0 2",
        BLOCK,
        "16384 8192 4096 16/2048 1024 512 16/0 0 0 2/0 0 0 2",
        "4096 2048 1024 2/128 256 512 4/16 8 4 0/2 0 0 0",
    ] {
        let hint = hint_at(Level::Best, board);
        assert!(hint.moves.iter().all(|advice| advice.chance.is_some()), "{board}");
        let (first, last) = (&hint.moves[0], hint.moves.last().unwrap());
        assert!(
            !first.breaks_formation
                && !first.reason.as_ref().unwrap().text.to_string().contains("matters more"),
            "{board}"
        );
        assert!(last.direction == Direction::Down && last.is_faulted, "{board}");
    }
}

/// Perfect play gives 83.4% if the block is held, and 85.8% if it may shift, as it may for the AI.
#[test]
fn the_chance_in_the_block_is_near_the_exact_one() {
    let hint = hint_at(Level::Best, BLOCK);
    assert!(
        hint.goal == Some(512) && (hint.moves[0].chance.unwrap() - 0.858).abs() < 0.04,
        "{}",
        hint.headline
    );
}

#[test]
fn no_larger_tile_is_likelier_than_the_512_that_it_needs() {
    for board in [
        BLOCK,
        PAST_32768,
        "edcb439a22000000",
        "edcb789a21000010",
        "4 128 0 2/2 16 64 4/16 1024 32 256/2 8 4 2048",
    ] {
        let chance = |rank| {
            let terms = Terms { level: Level::Best, goal: Some(rank) };
            let coach = common::coach_of(&Choice::default(), Rules::default(), terms, 1);
            hint(&coach, &board.parse().unwrap()).moves[0].chance.unwrap()
        };
        let next = chance(9);
        assert!((10..=16).all(|rank| chance(rank) <= next), "{board}");
    }
}

#[test]
fn a_board_beyond_the_forecast_is_not_judged() {
    let hint = hint_at(Level::Best, "hgfe 0000 0100 0001");
    assert!(hint.goal.is_none() && hint.moves.iter().all(|advice| advice.chance.or(advice.loss).is_none()));
}

#[test]
fn where_512_is_out_of_reach_a_smaller_tile_is_the_goal() {
    let hint = hint_at(Level::Best, "gfed 9abc 1000 0021");
    assert!(hint.is_exact && hint.goal < Some(512), "{}", hint.headline);
}

#[test]
fn a_chance_in_a_disorderly_crisis_is_borne_out() {
    for board in [
        "2 4 16 4/8 16 64 0/256 64 256 2/4 128 4 1024",
        "4 2 16 1024/16 8 512 2/64 128 256 0/4 32 128 4",
        "4 128 0 2/2 16 64 4/16 1024 32 256/2 8 4 2048",
    ] {
        let hint = hint_at(Level::Best, board);
        let (best, goal) = (&hint.moves[0], hint.goal.unwrap());
        let made = share_made(Level::Best, &board.parse().unwrap(), best.direction, goal, 100, 0);
        // Fifteen points, and the games' own error.
        assert!((best.chance.unwrap() - made).abs() < 0.2, "{}: {made}", hint.headline);
    }
}

#[test]
fn the_goal_is_the_nearest_tile_in_doubt() {
    for (board, goal) in
        [(PAST_32768, 8192), ("edcb789a21000010", 512), ("dca8456721000010", 32768), (PERIMETER, 512)]
    {
        let hint = hint_at(Level::least_for(&board.parse().unwrap()), board);
        assert_eq!(hint.goal, Some(goal), "{board}");
        assert!((0.5..0.95).contains(&hint.moves[0].chance.unwrap()), "{}", hint.headline);
        assert!(
            hint.moves.last().unwrap().is_faulted && !hint.headline.to_string().contains("no other move"),
            "{}",
            hint.headline
        );
    }
}

#[test]
fn the_tile_that_wins_stays_the_goal_while_a_move_could_throw_it_away() {
    let hint = hint_at(Level::Casual, "a987345632120011");
    assert!(hint.goal == Some(2048) && hint.moves.last().unwrap().label.is_some(), "{}", hint.headline);
    let hint = hint_at(Level::Casual, "aa00000000000001");
    assert_eq!((hint.goal, hint.moves[0].afterstate.gained), (Some(2048), 2048));
}

#[test]
fn at_a_poor_chance_a_move_that_risks_the_game_is_no_mere_slip() {
    let hint = hint_at(Level::Novice, "2 8 16 2/0 4 16 8/16 2 64 8/2 4 8 4");
    let left = hint.moves.iter().find(|advice| advice.direction == Direction::Left).unwrap();
    assert!(left.is_faulted && !hint.headline.to_string().contains("no other move"), "{}", hint.headline);
}

#[test]
fn a_move_is_counted_as_judged_or_as_unjudged() {
    let mut record = set_up("edcb789a21000010");
    push(&mut record, Direction::Down);
    let review = review(&coach(Rules::default(), Level::Best, 1), &record);
    let json = serde_json::to_value(GameJson { record: &record, review: &review }).unwrap();
    assert_eq!([&json["judged_moves"], &json["unjudged_moves"], &json["goal"]], [1, 0, 32768]);
    assert!(json["skill"][0].as_f64().unwrap() < -0.2);
}

#[test]
fn a_model_on_a_board_beyond_it_gets_a_tile_within_its_reach() {
    for (level, board) in [
        (Level::Casual, "edcb789a21000010"),
        (Level::Novice, "dca8456721000010"),
        (Level::Strong, PAST_32768),
    ] {
        let hint = hint_at(level, board);
        let (best, goal) = (&hint.moves[0], hint.goal.unwrap());
        let made = share_made(level, &board.parse().unwrap(), best.direction, goal, 2000, 0);
        assert!(made > 0.02 && (best.chance.unwrap() - made).abs() < 0.07, "{}: {made}", hint.headline);
    }
}

#[test]
fn a_move_that_wrecks_the_formation_is_the_turning_point_and_is_warned_of() {
    // The AI mends a wreck of few large tiles at next to no cost.
    for (board, wrecking, is_costly) in [
        (PAST_32768, Direction::Down, true),
        (PERIMETER, Direction::Right, true),
        ("edcb789a21000010", Direction::Down, true),
        ("dca8456721000010", Direction::Down, false),
        ("ca86345721000010", Direction::Down, false),
    ] {
        let mut record = set_up(board);
        push(&mut record, wrecking);
        assert!(common::warns_of_last_move(&record), "{board}");
        let coach = coach(Rules::default(), Level::Best, 2);
        let review = review(&coach, &play_on(&mut *player_of(Level::Best), record, 150));
        assert_eq!(review.turning_point().unwrap().1.number, 1, "{board}");
        assert_eq!(review.report.accuracy < Some(1.0), is_costly, "{board}");
    }
}

#[test]
fn a_tables_games_get_next_to_no_label_without_it() {
    let (machine, coach) = (machine(2), coach(Rules::default(), Level::Best, 2));
    let large_tiles: Board = "fed0 abc0 9800 0000".parse().unwrap();
    let problem =
        Problem::endgame(Formation::of_tiles(&large_tiles, 8), Default::default(), 8, false).unwrap();
    machine.solve(&problem, &|| false).unwrap();
    let examiner = Examiner::new(problem, &machine).unwrap();
    let labels = |seed| review(&coach, &tables_game(&examiner, &large_tiles, seed)).mistakes().len();
    let labels: usize = (0..5).map(labels).sum();
    assert!(labels <= 2, "{labels}");
}

#[test]
fn a_table_in_the_cache_judges_only_the_goal_in_doubt_or_one_that_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let machine = Machine { tables: Shelf::in_folder(folder.path().into()).into(), ..machine(1) };
    let board: Board = "2048 1024 512 256/16 32 64 128/4 2 0 0/2 0 0 0".parse().unwrap();
    let ask = |goal| {
        let player = Choice::default().recipe(Rules::default(), &machine).unwrap();
        let coach =
            Coach::new(player, Terms { level: Level::Best, goal }, Adviser::new(machine.clone()).into());
        coach.hint(&board, Lead::Coach, 0, &|| false).unwrap()
    };
    let before = ask(None).headline;
    machine
        .solve(&Problem::endgame("snake".parse().unwrap(), Default::default(), 4, false).unwrap(), &|| false)
        .unwrap();
    assert_eq!(ask(None).headline, before);
    assert!(
        before.to_string().contains("chance of 32768")
            && ask(Some(4)).headline.to_string().contains("exact chance of 16")
    );
}

#[test]
fn nearly_all_of_the_ais_own_moves_are_judged_and_none_is_faulted() {
    let record = play_on(&mut *player_of(Level::Best), set_up("edca000000000011"), 1500);
    let review = review(&coach(Rules::default(), Level::Best, 2), &record);
    let accuracy = review.tally.accuracy();
    assert!(review.tally.unjudged_moves * 50 < accuracy.choices, "{accuracy:?}");
    assert!(review.verdicts.iter().all(|verdict| verdict.fault.is_none()));
}

#[test]
fn counts_lists_and_the_replay_agree() {
    let rules = Rules::default();
    let random = [3, 7, 16, 19].map(|seed| play(&mut *player("random", None, rules), rules, seed, u64::MAX));
    for record in common::strangers_games(4).iter().chain(&random) {
        let review = review(&coach(rules, common::fitting_level(record), 2), record);
        for (kind, noun) in [(Kind::Blunder, "blunder"), (Kind::Mistake, "mistake"), (Kind::Slip, "slip")] {
            let in_replay = review
                .verdicts
                .iter()
                .filter(|verdict| verdict.remark().to_string().starts_with(&kind.title().to_string()))
                .count();
            assert_eq!(review.faults(&[kind]).len(), in_replay);
            assert!(
                format!(" {}", review.report.counts).contains(&format!(" {in_replay} {noun}")),
                "{}",
                review.report.counts
            );
        }
        let (_, turning_point) = review.turning_point().unwrap();
        assert!(!review.report.habits.is_empty());
        let examples = review.report.habits.iter().flat_map(|lesson| &lesson.examples);
        for fault in examples.chain([&turning_point.number]).map(|&number| review.fault(number).unwrap()) {
            let is_right =
                |way| fault.alternatives.iter().any(|other| other.direction == way && other.is_right);
            assert!(is_right(fault.best) && !is_right(fault.played), "{fault:?}");
            let [cost, reason, merit] =
                &Vec::from_iter(fault.finding.lines.iter().map(ToString::to_string))[..]
            else {
                panic!("{fault:?}")
            };
            let names = |line: &String, way: Direction| line.to_lowercase().starts_with(way.name());
            assert!(
                names(cost, fault.played) && names(reason, fault.played) && names(merit, fault.best),
                "{fault:?}"
            );
        }
    }
    let about_luck =
        random.iter().filter_map(|record| review(&coach(rules, Level::Novice, 2), record).report.about_luck);
    assert_eq!(
        Vec::from_iter(about_luck.map(|about| about.to_string())),
        ["On the way to 2048, the moves lost more than the new tiles did."; 2]
    );
}

#[test]
fn a_hint_and_a_review_fault_the_same_moves() {
    let coach = coach(Rules::default(), Level::Best, 1);
    for board in [BLOCK, PERIMETER, PAST_32768, "fed1 cba2 8700 3210", "fed0 abc0 9800 0011"] {
        for advice in hint(&coach, &board.parse().unwrap()).moves {
            let mut record = set_up(board);
            push(&mut record, advice.direction);
            let is_faulted =
                review(&coach, &record).fault(1).is_some_and(|fault| fault.finding.kind != Kind::Slip);
            assert_eq!(advice.is_faulted, is_faulted, "{} on {board}", advice.direction);
        }
    }
}

#[test]
fn without_a_judge_a_break_that_was_mended_is_not_the_turning_point() {
    let rules = Rules::new(Size::CLASSIC, "2:80,4:20".parse().unwrap());
    for seed in 0..4 {
        let record = play(&mut *player("weighted", None, rules), rules, seed, u64::MAX);
        let review = review(&coach(rules, Level::Best, 2), &record);
        if let Some((_, finding)) =
            review.turning_point().filter(|(title, _)| title.to_string() == "The turning point")
        {
            assert_eq!(finding.board.iter().max(), Some(&record.end().board().max_rank()), "seed {seed}");
        }
    }
}

#[test]
fn a_small_tile_that_is_named_has_a_chance_where_it_is_nearly_sure() {
    let terms = Terms { level: Level::Best, goal: Some(8) };
    let coach = common::coach_of(&Choice::default(), Rules::default(), terms, 1);
    assert!(hint(&coach, &"7600 2100 0000 0001".parse().unwrap()).moves[0].chance > Some(0.98));
}

#[test]
fn a_game_without_a_fault_blames_no_move() {
    for board in ["fedc89ab21000010", "512 256 128 64/4 8 16 2/0 0 0 2"] {
        let start = set_up(board);
        let rules = *start.start().rules();
        let mut best = Level::Best.recipe(rules, &machine(1)).unwrap().build(&machine(1), &|| false).unwrap();
        let review = review(&coach(rules, Level::Best, 2), &play_on(&mut *best, start, u64::MAX));
        let (_, finding) = review.turning_point().unwrap();
        assert!(
            finding.kind == Kind::Luck && finding.lines[1].to_string().contains("No move"),
            "{finding:?}"
        );
        assert!(
            review
                .report
                .about_luck
                .is_none_or(|about| about.to_string().contains("no move was found at fault"))
        );
    }
}

#[test]
fn a_tile_that_ends_a_sound_game_takes_its_whole_chance() {
    let (rules, mut sudden_ends) = (Rules::default(), 0);
    let (coach, mut player) = (coach(rules, Level::Best, 2), player("network", Some(1), rules));
    for seed in 0..40 {
        let start = Game::resume(rules, Seed::new(seed).unwrap(), BLOCK.parse().unwrap(), 0, 0).unwrap();
        let record = play_on(&mut *player, Record::new(start).unwrap(), u64::MAX);
        let (board, step) =
            (*common::boards(&record).last().unwrap(), *common::steps(&record).last().unwrap());
        let mut ending = Record::new(Game::resume(rules, Seed::default(), board, 0, 0).unwrap()).unwrap();
        ending.push(step, Default::default()).unwrap();
        let review = review(&coach, &ending);
        let Some(trend) = review.verdicts[0].trend.filter(|trend| trend.height > 0.3) else { continue };
        if review.verdicts[0].fault.is_none() {
            assert!(trend.luck < -0.8 * trend.height, "{board}: {trend:?}");
            assert_eq!(review.report.graph.heights, [Some(0.0)]);
            sudden_ends += review.bad_luck().len();
        }
    }
    assert!(sudden_ends > 0);
}

/// The 32768 is nearly sure, so the goal is the 65536, of whose poor chance no move can lose much.
#[test]
fn a_grave_risk_is_faulted_even_at_a_poor_chance() {
    let board = "16384 8192 4096 2048/128 256 512 1024/64 32 16 8/0 2 2 4".parse().unwrap();
    let hint = hint(&coach(Rules::default(), Level::Best, 1), &board);
    assert!(hint.moves[0].chance < Some(0.1) && hint.moves.last().unwrap().is_faulted);
}
