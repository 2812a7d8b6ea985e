use std::sync::Arc;

use proptest::prelude::*;
use twenty48_boards::{
    Cells, InstructionSet,
    testing::{boards_up_to, seeded},
};
use twenty48_game::{Game, Rules, Seed};
use twenty48_neural::{Net, Rater, Risk};

use crate::plain::{Floats, random_net, views};

fn rate(rater: &mut Rater, board: Cells) -> Risk {
    rater.rate(&[board; 4], [true, false, false, false])[0]
}

fn fresh_rater(net: &Arc<Net>) -> Rater {
    Rater::new(net.clone(), InstructionSet::fastest().level(), 0)
}

fn boards() -> impl Strategy<Value = Cells> {
    let boards = prop_oneof![boards_up_to(3), boards_up_to(17), boards_up_to(26)];
    boards.prop_map(|board| Cells::of(&board).unwrap()).boxed()
}

#[test]
fn integers_give_what_floats_do_in_every_view() {
    let net = Arc::new(random_net("384,256,128", 0.2));
    let floats = Floats::of(&net);
    proptest!(ProptestConfig { cases: 400, ..seeded() }, |(board in boards())| {
        let (expected, mut rater) = (floats.risks(&board), fresh_rater(&net));
        let found = rate(&mut rater, board);
        prop_assert!((found.near - expected[0]).abs() < 0.002, "{found:?}, {expected:?}");
        prop_assert!((found.stage - expected[1]).abs() < 0.002, "{found:?}, {expected:?}");
        for view in views(&board) {
            prop_assert_eq!(rate(&mut rater, view), found);
        }
    });
}

/// The larger weights make sums overflow.
#[test]
fn a_rating_depends_neither_on_the_cpu_nor_on_the_boards_before() {
    for net in [random_net("384,128", 0.2), random_net("128,384,128", 2.0)].map(Arc::new) {
        let quartets = prop::collection::vec((prop::array::uniform4(boards()), any::<[bool; 4]>()), 20);
        proptest!(ProptestConfig { cases: 20, ..seeded() }, |(quartets in quartets)| {
            for instructions in InstructionSet::available() {
                let mut rater = Rater::new(net.clone(), instructions.level(), 6);
                for (boards, wanted) in quartets.iter().chain(&quartets) {
                    let alone = |way: usize| if wanted[way] { rate(&mut fresh_rater(&net), boards[way]) } else { Risk::LOST };
                    prop_assert_eq!(rater.rate(boards, *wanted), [0, 1, 2, 3].map(alone));
                }
            }
        });
    }
}

/// Risks of a thousandth decide moves, so the network that ships is held to their ratio.
#[test]
fn the_embedded_network_loses_little_to_integers_in_a_game() {
    let net = Arc::new(Net::from_bytes(include_bytes!("../../embedded.safetensors")).unwrap());
    let (floats, mut rater) = (Floats::of(&net), fresh_rater(&net));
    let mut game = Game::new(Rules::default(), Seed::default());
    while game.moves() < 8000 {
        let slides = game.board().legal_moves().map(|(way, slid)| (way, Cells::of(&slid.board).unwrap()));
        let rated = slides.map(|(way, board)| (way, board, rate(&mut rater, board).near));
        let (way, board, risk) = rated.min_by(|a, b| a.2.total_cmp(&b.2)).unwrap();
        if game.moves().is_multiple_of(20) {
            let expected = floats.risks(&board)[0];
            assert!((risk / expected - 1.0).abs() < 0.05, "{risk} is not {expected}");
        }
        game.play(way);
    }
}
