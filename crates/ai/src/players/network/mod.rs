//! Expectimax over a trained network.

mod evaluator;
mod guidance;
mod neural;
mod other_size;
mod points;
mod search;
mod timing;
mod tuples;

use twenty48_boards::Geometry;
use twenty48_game::Size;
use twenty48_network::Cache;

use self::{
    neural::NeuralPlayer, other_size::OtherSize, search::NetworkSearch, timing::MAX_DEPTH,
    tuples::TuplePlayer,
};
use crate::{Needs, PlayerKind, Scale, Setting, Sizes, Weights, search::Searcher};

pub(super) const KIND: PlayerKind = PlayerKind {
    name: "network",
    title: "Network",
    summary: "Searches ahead with a network that taught itself",
    sizes: Sizes::Trained,
    scale: Scale::PointsToCome,
    settings: &[
        Setting::count("depth", "The most moves looked ahead; unlikely lines get fewer", MAX_DEPTH, |size| {
            Some(if size.cells() > Size::CLASSIC.cells() { 5.0 } else { 8.0 })
        }),
        Setting {
            max: 100.0,
            ..Setting::weight(
                "margin",
                "How far behind the best a move may look and still be searched, in percent; for a neural network, in points of risk",
                |size| Some(if size.cells() < Size::CLASSIC.cells() { 3.0 } else { 0.25 }),
            )
        },
        Setting {
            min: 0.0,
            ..Setting::count(
                "tables",
                "The exact endgames that guide it: 0 is none, 1 any book in its file, and 2 also those of `solve --for-network`",
                2,
                |size| (size == Size::CLASSIC).then_some(1.0),
            )
        },
    ],
    budget: Some("depth"),
    needs: Needs::Network,
    build: |recipe, machine, _| {
        let network = match recipe.network.as_ref().expect("a recipe has the network that its player needs") {
            Weights::Tuples(network) => network.clone(),
            Weights::Neural(net) => return Ok(Box::new(NeuralPlayer::new(net, recipe, machine))),
        };
        let size = network.shape().size;
        let search = NetworkSearch {
            network,
            cache: Cache::default(),
            instructions: machine.instructions,
            searcher: Searcher::new(recipe.rules.odds(), machine),
            depth: recipe.settings.get("depth") as u32,
            margin: recipe.settings.get("margin") / 100.0,
        };
        if size != Size::CLASSIC {
            let geometry = Geometry::new(size).expect("the network's shape was checked");
            return Ok(Box::new(OtherSize { search, geometry, is_transposed: size != recipe.rules.size() }));
        }
        Ok(Box::new(TuplePlayer::new(search, recipe, machine)))
    },
};
