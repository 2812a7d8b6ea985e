//! The engine as the page sees it: JSON in, and JSON out.
#![cfg(feature = "thinker")]

use std::{
    sync::{
        Barrier,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::{Value, json};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_api::{Engine, ErrorKind};
use twenty48_game::{Direction, Game, Record, Rules, Seed};

fn engine() -> Engine {
    Engine::new(Machine::native(1, InstructionSet::fastest()).unwrap())
}

fn ask(request: Value) -> Value {
    serde_json::from_str(&engine().answer(request.to_string().as_bytes(), &|| false).unwrap()).unwrap()
}

fn opening() -> Value {
    ask(json!({ "start": { "seed": "7" } }))["position"].take()
}

fn think(player: &str) -> Value {
    json!({ "position": opening(), "player": player, "settings": [] })
}

#[test]
fn each_move_looked_at_is_the_one_that_the_rules_make() {
    let moves = ask(json!({ "look": { "position": opening(), "help": { "ai": false, "undo": false } } }));
    for direction in Direction::ALL {
        let mut game = Game::new(Rules::default(), Seed::new(7).unwrap());
        let expected = game.play(direction).map(|_| game.board().ranks());
        assert_eq!(moves[direction as usize]["state"]["cells"], json!(expected), "{direction}");
    }
}

#[test]
fn a_played_game_is_replayed_exported_and_imported_unchanged() {
    let play =
        json!({ "think": think("random"), "maxMoves": 25_000, "milliseconds": 1000, "afterUndo": false });
    let played = ask(json!({ "play": play }))["advance"].take();
    assert_eq!(
        ask(json!({ "replay": { "position": opening(), "steps": played["steps"] } }))["state"],
        played["state"]
    );

    let help = json!({ "ai": true, "undo": false });
    let record = json!({
        "position": opening(), "custom": false, "steps": played["steps"], "help": help,
        "milliseconds": [0, 350], "variations": [],
    });
    let file = ask(json!({ "export": record }));
    let file = file.as_str().unwrap();
    assert_eq!(file.parse::<Record>().unwrap().end().score(), played["state"]["score"]);
    let imported = engine().answer(format!("import\n{file}").as_bytes(), &|| false).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&imported).unwrap()["record"], record);
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    for (request, cause) in [
        (json!({ "think": think("nobody") }), "there is no player"),
        (json!({ "replay": { "position": opening(), "steps": "~~~" } }), "garbled"),
        (json!({ "describe": { "rows": 9, "columns": 4 } }), "2 to 8"),
        (json!({ "dance": {} }), "unknown variant"),
    ] {
        let error = engine().answer(request.to_string().as_bytes(), &|| false).unwrap_err();
        assert!(error.kind == ErrorKind::Invalid && error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn pasted_text_is_told_apart() {
    for (text, content) in [
        (include_str!("../../game/tests/data/record-v1.2048"), "game"),
        ("```\n4x4-1_00000g\n```", "game"),
        (include_str!("../../../tests/data/theme-v1.json"), "theme"),
        ("replay of my game\n2 4\n0 0", "other"),
        ("```json\n{\"format\":\"twenty48-record\",", "game"),
        ("{\"unknown\": true}", "game"),
        ("[[2, 4], [0, 0]]", "other"),
    ] {
        assert_eq!(ask(json!({ "identify": text })), content, "{text}");
    }
}

/// Four searches are held at their first question about stopping, so no timing is involved.
#[test]
fn a_fifth_search_is_told_to_wait() {
    let (engine, request, barrier) =
        (engine(), json!({ "think": think("weighted") }).to_string(), Barrier::new(5));
    let fifth = || engine.answer(request.as_bytes(), &|| false).map(drop).map_err(|error| error.kind);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let once = std::sync::Once::new();
                let hold = || {
                    once.call_once(|| (0..2).for_each(|_| _ = barrier.wait()));
                    true
                };
                engine.answer(request.as_bytes(), &hold).unwrap()
            });
        }
        barrier.wait();
        let refused = fifth();
        barrier.wait();
        assert_eq!(refused, Err(ErrorKind::Busy));
    });
    assert_eq!(fifth(), Ok(()));
}

/// Each look at the clock takes a second.
#[test]
fn a_search_that_would_take_days_is_cut_short() {
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_secs(SECONDS.fetch_add(1, Relaxed));
    let engine = Engine::new(Machine { clock, ..Machine::native(1, InstructionSet::fastest()).unwrap() });
    let request =
        json!({ "think": { "position": opening(), "player": "weighted", "settings": [["depth", 8]] } });
    let reply: Value =
        serde_json::from_str(&engine.answer(request.to_string().as_bytes(), &|| false).unwrap()).unwrap();
    assert_eq!((&reply["depth"], &reply["cutShort"]), (&json!(1), &json!(true)));
}

#[test]
fn a_decision_that_engines_share_is_that_of_one_engine() {
    for (size, player, setting, budget) in
        [("4", "monte-carlo", "simulations", 5000), ("3x5", "monte-carlo", "simulations", 50)]
    {
        let position = ask(json!({ "start": { "seed": "7", "size": size } }))["position"].take();
        let think = json!({ "position": position, "player": player, "settings": [[setting, budget]] });
        let assist =
            |index| ask(json!({ "assist": { "think": think, "share": { "index": index, "count": 3 } } }));
        let shares = [0, 1, 2].map(|index| assist(index).as_array().unwrap().clone());
        assert!(shares.iter().all(|parts| !parts.is_empty()), "{player} on {size}");
        let values = |parts: &[Value]| {
            let play = json!({ "think": think, "maxMoves": 1, "milliseconds": 0, "afterUndo": false, "parts": parts });
            ask(json!({ "play": play }))["thought"]["moves"].take()
        };
        assert_eq!(values(&shares.concat()), values(&[]), "{player} on {size}");
        let share = json!({ "index": 1, "count": 3 });
        let [last, going_on] = [1, 2].map(|max_moves| {
            let play = json!({ "think": think, "maxMoves": max_moves, "milliseconds": 1000, "afterUndo": false, "parts": shares.concat(), "nextShare": share });
            ask(json!({ "play": play }))
        });
        assert_eq!((&last["advance"], &last["nextParts"]), (&going_on["advance"], &Value::Null));
        let mut next = think.clone();
        next["position"]["state"] = going_on["advance"]["state"].clone();
        assert_eq!(next["position"]["state"]["moves"], 1);
        assert_eq!(going_on["nextParts"], ask(json!({ "assist": { "think": next, "share": share } })));
        assert_ne!(values(&shares[0]), values(&[]), "the parts are really used");
    }
}
