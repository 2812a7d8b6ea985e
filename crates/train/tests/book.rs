//! A book, from its table to the games that it wins.

use std::sync::Arc;

use twenty48_ai::{Choice, Endgame, InstructionSet, Machine, TableReader};
use twenty48_arena::{Arena, Ending};
use twenty48_game::Rules;
use twenty48_network::Network;
use twenty48_train::BookMaker;

#[test]
fn a_book_teaches_the_network_an_endgame_that_it_does_not_know() {
    const GAMES: u64 = 400;
    let machine = Machine::native(2, InstructionSet::fastest()).unwrap();
    let endgame =
        Endgame { large_tiles: "eda0 cb90 8700 0000", goal: 7, least_chance: 0.02, weight: Some(1.0) };
    let maker = BookMaker { bytes: 150_000, least_visits: 1e-5, least_worth: 1e-9 };
    let mut draft = Network::embedded().to_draft().unwrap();
    let plain = Network::embedded();
    (draft.book, ..) = maker.run(&plain, &[endgame], &machine).unwrap();
    assert!(draft.book.bytes() <= maker.bytes);
    let booked = Arc::new(Network::from_bytes(Box::new(draft.to_whole_file())).unwrap());

    let (rules, start) = (Rules::default(), "eda0 cb90 8721 1111".parse().unwrap());
    let share_made = |tables: f64| {
        let weights = Some(("booked".into(), twenty48_ai::Weights::Tuples(booked.clone())));
        let choice = Choice { weights, ..Choice::of("network", &[("depth", 1.0), ("tables", tables)]) };
        let recipe = choice.recipe(rules, &machine).unwrap();
        let arena = Arena {
            start: Some(start),
            stop_at_rank: Some(7),
            ..Arena::new(rules, Default::default(), GAMES)
        };
        arena.outcomes(&recipe, &machine).iter().filter(|game| game.ending == Ending::StopAt).count() as f64
            / GAMES as f64
    };
    let problem = endgame.problem(*rules.odds()).unwrap();
    let chance = TableReader::new(&machine).values(&problem, &start, &|| false).unwrap().top();
    let with = share_made(1.0);
    let without = share_made(0.0);
    assert!(with > chance - 0.08 && without < chance - 0.3, "{with} and {without} against {chance}");
}
