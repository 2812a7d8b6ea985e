use std::fs;

use serde_json::{Value, json};
use twenty48_ai::PLAYERS;
use twenty48_game::Record;

use crate::common::{run, twenty48};

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn statistics_follow_from_the_games() {
    let arena = run("arena --json --ai random --games 400 --seed 10", &[]).json();
    let (scores, tiles, interval) =
        (numbers(&arena["scores"]), numbers(&arena["max_tiles"]), numbers(&arena["ci95"]));
    let mean = scores.iter().sum::<f64>() / 400.0;
    assert_eq!(
        (&arena["games"], &arena["mean_score"], &arena["cut_short"]),
        (&json!(400), &json!(mean), &json!(0))
    );
    assert!(interval[0] < 1094.0 && 1094.0 < interval[1], "random play scores about 1,094: {interval:?}");
    assert_eq!(arena["reached"]["128"], tiles.iter().filter(|&&tile| tile >= 128.0).count() as f64 / 400.0);
    assert_eq!(
        numbers(&run("arena --json --ai random --games 2 --seed 13", &[]).json()["scores"]),
        scores[3..5]
    );

    let text = run("arena --ai random --games 400 --seed 10", &[]);
    assert!(
        ["Mean score", "95% interval", "Median", "Reached", "moves a second"]
            .iter()
            .all(|part| text.stdout.contains(part))
    );
    assert_eq!(text.stderr, "", "no progress bar without a terminal");
}

#[test]
fn the_thinking_players_reach_2048() {
    for player in [
        "--ai weighted",
        "--ai monte-carlo --simulations 1000",
        "--ai expectimax --depth 4",
        "--ai network --depth 2",
    ] {
        let arena = run(&format!("arena --json --games 10 --stop-at 2048 {player}"), &[]).json();
        assert!(arena["reached"]["2048"].as_f64() >= Some(0.7), "{player}: {}", arena["reached"]);
        assert!(
            arena["reached"]["4096"].is_null() && arena["simulated_moves"].as_u64() > arena["moves"].as_u64()
        );
    }
}

#[test]
fn every_player_ends_on_the_smallest_board_and_is_cut_on_the_largest() {
    for kind in PLAYERS.iter().filter(|kind| kind.needs == twenty48_ai::Needs::Nothing) {
        assert_eq!(
            run("arena --json --games 2 --size 2x3 --ai", &[kind.name]).json()["endings"],
            json!(["game-over", "game-over"])
        );
        assert_eq!(
            run("arena --json --games 2 --size 8 --max-moves 20 --ai", &[kind.name]).json()["moves"],
            40
        );
    }
    assert!(run("arena --games 2 --size 8 --ai random", &[]).stdout.contains("2 cut short at 5,000 moves"));
}

#[test]
fn nonsense_is_refused() {
    run("arena --games 0", &[]).assert_refused("0 is not in 1..");
    run("arena --size 9", &[]).assert_refused("2 to 8 rows");
    run("arena --spawn 2:50,4:10", &[]).assert_refused("add up to 60");
    run("arena --size 3 --goal 2048", &[]).assert_refused("from 8 to 1024");
    run("arena --seed 9007199254740991 --games 2", &[]).assert_refused("the last game's seed");
    run("arena --ai best", &[]).assert_refused("possible values: exact, network");
}

#[test]
fn records_replay_to_the_scores_and_replace_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let record = |options: &str| {
        run(
            &format!("arena --json --ai random --seed 7 --games 1 {options} --record"),
            &[folder.path().to_str().unwrap()],
        )
        .json()
    };
    let [first, again, other] = ["", "", "--size 3"].map(record);
    assert_eq!(first["scores"], again["scores"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    for (name, arena) in [("random-seed7.2048", first), ("random-seed7-2.2048", other)] {
        let record: Record = fs::read_to_string(folder.path().join(name)).unwrap().parse().unwrap();
        assert_eq!(arena["scores"][0], record.end().score());
        assert!(record.end().board().is_dead() && record.help().ai);
    }
    let blocked = run("arena --record", &[folder.path().join("random-seed7.2048").to_str().unwrap()]);
    assert!(blocked.status == Some(1) && blocked.stderr.contains("cannot write records"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_results_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let child =
        twenty48("arena --json --ai weighted --games 1000000 --record", &[folder.path().to_str().unwrap()])
            .spawn()
            .unwrap();
    crate::common::wait_for(|| fs::read_dir(&folder).unwrap().count() >= 3);
    crate::common::press_ctrl_c(&child);
    let output = child.wait_with_output().unwrap();
    let arena: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &arena["interrupted"]), (Some(1), &json!(true)));
    let played = numbers(&arena["scores"]).len() + arena["unfinished"].as_array().unwrap().len();
    assert!(arena["games"].as_u64() >= Some(1) && played == fs::read_dir(&folder).unwrap().count());
}

#[test]
fn a_sequential_test_stops_once_the_answer_is_clear() {
    let test = |players: &str| run(&format!("arena --json --sprt 5 {players}"), &[]).json();
    let better = test("--ai random,weighted --depth 1");
    assert_eq!(
        (&better["sequential"]["verdict"], &better["players"][1]["games"]),
        (&"better".into(), &better["sequential"]["games"])
    );
    assert_eq!(better["sequential"]["games"], 32);
    assert_eq!(test("--ai weighted,random --depth 1")["sequential"]["verdict"], "not-better");

    // A close pair takes several rounds, whose games are those of one plain run.
    const CLOSE: &str = "--ai weighted --depth 1 --set space=10,20 --games 100";
    let (close, plain) = (test(CLOSE), run(&format!("arena --json {CLOSE}"), &[]).json());
    assert_eq!(close["sequential"]["verdict"], "undecided");
    assert_eq!(close["players"][1]["scores"], plain["players"][1]["scores"]);
    run("arena --sprt 5 --ai random", &[]).assert_refused("two different players, not 1");
}

#[test]
fn every_lost_game_fails_one_stage_and_the_stages_outlive_a_merge() {
    let folder = tempfile::tempdir().unwrap();
    let results = folder.path().join("results.jsonl");
    let (results, start) = (results.to_str().unwrap(), "edc0 b000 0000 0011");
    let played = run("arena --depth 1 --games 20 --json --results", &[results, "--board", start]).json();
    let levels = played["stages"].as_array().unwrap();
    assert_eq!(levels.iter().map(|level| level["failed"].as_u64().unwrap()).sum::<u64>(), 20);
    let five = levels.iter().find(|level| level["large_tiles"] == 5).unwrap();
    assert_eq!(five["formations"][0]["formation"], "XXX./XX../..../....");
    assert_eq!(run("arena --json --merge", &[results]).json()["stages"], played["stages"]);
    assert!(run("arena --merge", &[results]).stdout.contains("XXX./XX../..../...."));
}
