//! Expectimax over a trained network.

mod evaluator;
mod guidance;
mod guide;
mod holder;
mod other_size;
mod reflex;
mod search;
mod stand_in;
mod timing;

use std::{sync::Arc, time::Duration};

use twenty48_boards::{Cells, Classic, Geometry, VectorBoard};
use twenty48_game::Size;
use twenty48_network::Cache;

use self::{guide::Guide, other_size::OtherSize, search::NetworkSearch, stand_in::StandIns};
use crate::{
    Decision, Needs, Pace, Player, PlayerKind, Reflex, Scale, Setting, Sizes, Turn, arrangement,
    search::Searcher,
};

const MAX_DEPTH: u32 = 30;
/// A smaller effort than this depth, or this time a move, is not worth the wait to solve or learn a formation. A review's
/// first look is at half the default depth, and must agree with its second.
const LEAST_DEPTH_TO_PREPARE: u32 = 4;
const LEAST_TIME_TO_PREPARE: Duration = Duration::from_millis(1);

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
                |size| (size == Size::CLASSIC).then_some(1.0),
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
        let is_helped = recipe.settings.get("tables") > 0.0;
        let can_prepare =
            recipe.time.map_or(search.depth >= LEAST_DEPTH_TO_PREPARE, |time| time >= LEAST_TIME_TO_PREPARE);
        // Other weights may well know other formations.
        let is_embedded =
            (machine.network)(size).is_some_and(|embedded| Arc::ptr_eq(&embedded, &search.network));
        Ok(Box::new(NetworkPlayer {
            search,
            guide: is_helped.then(|| Guide::new(recipe, machine, can_prepare)),
            stand_ins: (is_helped && can_prepare && is_embedded).then(|| StandIns::new(recipe, machine)),
            seats: Default::default(),
        }))
    },
};

/// On 4×4.
struct NetworkPlayer {
    search: NetworkSearch,
    guide: Option<Guide>,
    stand_ins: Option<StandIns>,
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
        if let (Some(stand_ins), None) = (&mut self.stand_ins, &guidance)
            && let Some(decision) = stand_ins
                .hold(&real, &mut self.search, turn)
                .or_else(|| stand_ins.improvise(&real, &self.search, turn))
        {
            return decision;
        }
        let among = guidance.as_ref().map_or([true; 4], |guidance| guidance.allowed);
        let mut decision = self.search.run(&Classic, cells, among, turn);
        if let Some(guidance) = guidance {
            guidance.rank(&mut decision.moves);
            decision.is_guided = true;
        }
        self.search.convert_to_points(&Classic, &mut decision, &real, &cells);
        decision
    }
}
