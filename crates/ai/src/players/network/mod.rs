//! Expectimax over a trained network.

mod arrangement;
mod evaluator;
mod guidance;
mod guide;
mod other_size;
mod reflex;
mod search;
mod small_tables;
mod timing;

use std::time::Duration;

use twenty48_boards::{Cells, Classic, Geometry, VectorBoard};
use twenty48_game::Size;
use twenty48_network::Cache;

use self::{guide::Guide, other_size::OtherSize, search::NetworkSearch};
use crate::{
    Decision, Guided, Needs, Pace, Player, PlayerKind, Reflex, Scale, Setting, Sizes, Turn, search::Searcher,
};

const MAX_DEPTH: u32 = 30;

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
                "How far behind the best a move may look and still be searched, in percent",
                |size| Some(if size.cells() < Size::CLASSIC.cells() { 3.0 } else { 0.25 }),
            )
        },
        Setting {
            min: 0.0,
            ..Setting::count(
                "tables",
                "The exact endgames that guide it: 0 is none, 1 its own, and 2 also those of `solve --for-network`",
                2,
                |size| (size == Size::CLASSIC).then_some(2.0),
            )
        },
    ],
    budget: Some("depth"),
    needs: Needs::Network,
    build: |recipe, machine, _| {
        let network = recipe.network.clone().expect("a recipe has the network that its player needs");
        let (size, is_transposed) = (network.shape().size, network.shape().size != recipe.rules.size());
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
            return Ok(Box::new(OtherSize { search, geometry, is_transposed }));
        }
        let guide = (recipe.settings.get("tables") > 0.0).then(|| Guide::new(recipe, machine));
        Ok(Box::new(NetworkPlayer { search, guide, seats: Default::default() }))
    },
};

/// On 4×4.
struct NetworkPlayer {
    search: NetworkSearch,
    guide: Option<Guide>,
    seats: reflex::Seats,
}

impl NetworkPlayer {
    /// The board as the network is shown it.
    #[inline]
    fn shown(&self, real: Cells) -> Cells {
        let seen = if self.guide.is_some() { arrangement::zigzag_as_snake(&real) } else { real };
        seen.downgraded(self.search.network.shape().top_rank())
    }
}

impl Player for NetworkPlayer {
    fn pace(&self, mean: Duration) -> Pace {
        Pace::uneven(mean)
    }

    fn reflex(&mut self) -> Option<&mut dyn Reflex> {
        if self.search.depth == 1 { Some(self) } else { None }
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let real = Cells::of(turn.board).expect("the recipe is for 4x4");
        let cells = self.shown(real);
        let guidance = self.guide.as_ref().and_then(|guide| guide.advise(turn, &real));
        let among = guidance.as_ref().map_or([true; 4], |guidance| guidance.allowed);
        let mut decision = self.search.run(&Classic, cells, among, turn);
        if let Some(guidance) = guidance {
            guidance.rank(&mut decision.moves);
            decision.guided = Some(Guided { chances: guidance.chances.map(Box::new) });
        }
        self.search.convert_to_points(&Classic, &mut decision, &real, &cells);
        decision
    }
}
