//! Choosing, building and keeping players.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use twenty48_ai::{
    Adviser, Choice, Decision, IfMissing, InstructionSet, Machine, Needs, PlayerKind, Recipe, Scale,
    SetupError, Sizes, Turn,
};
use twenty48_game::{Rules, Size};

fn machine() -> Machine {
    Machine::native(1, InstructionSet::fastest()).unwrap()
}

static BUILDS: AtomicUsize = AtomicUsize::new(0);

/// Counts its builds, and then plays as `random` does.
static SLOW_TO_BUILD: PlayerKind = PlayerKind {
    name: "slow",
    title: "Slow",
    summary: "",
    sizes: Sizes::Any,
    scale: Scale::Order,
    settings: &[],
    budget: None,
    needs: Needs::Nothing,
    build: |recipe, machine, stop| {
        if stop() {
            return Err(SetupError("stopped".into()));
        }
        BUILDS.fetch_add(1, Relaxed);
        Choice::of("random", &[]).recipe(recipe.rules, machine)?.build(machine, stop)
    },
};

#[test]
fn a_build_can_be_stopped_and_is_not_repeated() {
    let adviser = Adviser::new(machine());
    let random = Choice::of("random", &[]).recipe(Rules::default(), &adviser.machine).unwrap();
    let recipe = Recipe { kind: &SLOW_TO_BUILD, ..random };
    assert_eq!(adviser.lend(&recipe, &|| true).err(), Some(SetupError("stopped".into())));
    for _ in 0..3 {
        let two_at_once = [(); 2].map(|()| adviser.lend(&recipe, &|| false).unwrap());
        drop(two_at_once);
    }
    assert_eq!(BUILDS.load(Relaxed), 2);
}

#[test]
fn a_kept_player_answers_as_a_new_one_does() {
    let adviser = Adviser::new(machine());
    let boards = ["a876 2345 0121 0010", "1100 0200 0000 0000"].map(|text| text.parse().unwrap());
    for (board, depth) in boards.iter().cycle().zip((1..=9).chain(1..=9)) {
        let recipe =
            Choice::of("network", &[("depth", depth.into())]).recipe(Rules::default(), &machine()).unwrap();
        let fresh = recipe.build(&machine(), &|| false).unwrap().decide(&Turn::new(board, 0));
        assert_eq!(adviser.lend(&recipe, &|| false).unwrap().decide(board, 0).moves, fresh.moves);
    }
}

#[test]
fn the_default_player_fits_the_board_and_the_settings() {
    let chosen = |size: &str, settings| {
        let rules = Rules::new(size.parse().unwrap(), Default::default());
        Choice { ai: None, ..Choice::of("", settings) }
            .recipe(rules, &machine())
            .map(|recipe| recipe.kind.name)
    };
    assert_eq!(chosen("4", &[]), Ok("network"));
    assert_eq!(chosen("5", &[]), Ok("network"));
    assert_eq!(chosen("6", &[]), Ok("expectimax"));
    assert_eq!(chosen("4", &[("simulations", 5.0)]), Ok("monte-carlo"));
    assert!(chosen("4", &[("luck", 5.0)]).unwrap_err().0.contains("no setting \"luck\""));
}

#[test]
fn a_network_that_is_missing_or_was_trained_on_other_odds_promises_no_points() {
    let network = Choice::of("network", &[]);
    let scale = |recipe: &Recipe| recipe.scale_of(&Decision::new([], 0));
    assert_eq!(scale(&network.recipe(Rules::default(), &machine()).unwrap()), Scale::PointsToCome);
    let fours = network.recipe(Rules::new(Size::CLASSIC, "4:100".parse().unwrap()), &machine()).unwrap();
    assert!(scale(&fours) == Scale::Points && fours.note().unwrap().contains("trained on 2:90,4:10"));

    let offline = Machine { network: Arc::new(|_| None), ..machine() };
    assert!(network.recipe(Rules::default(), &offline).unwrap_err().0.contains("could not be loaded"));
    let stand_in = network.recipe_or(IfMissing::StandIn, Rules::default(), &offline).unwrap();
    assert!(stand_in.kind.name == "expectimax" && stand_in.note().unwrap().contains("standing in"));
}
