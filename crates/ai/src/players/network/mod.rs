//! Expectimax over a trained network.

mod arrangement;
mod evaluator;
mod guidance;
mod guide;
mod small_tables;
mod timing;

use std::{sync::Arc, time::Duration};

use fearless_simd::dispatch;
use twenty48_boards::Cells;
use twenty48_game::Size;
use twenty48_network::{Cache, Network, Rater};

use self::{
    evaluator::{NetworkEvaluator, Node},
    guide::Guide,
};
use crate::{
    Decision, Guided, InstructionSet, Needs, Pace, Player, PlayerKind, Scale, Setting, Sizes, Turn,
    search::Searcher,
};

const MAX_DEPTH: u32 = 30;

pub(super) const KIND: PlayerKind = PlayerKind {
    name: "network",
    title: "Network",
    summary: "Searches ahead with a network that taught itself, on 4x4",
    sizes: Sizes::Only(Size::CLASSIC),
    scale: Scale::PointsToCome,
    settings: &[
        Setting::count("depth", "The most moves looked ahead; unlikely lines get fewer", MAX_DEPTH, |_| {
            Some(8.0)
        }),
        Setting {
            max: 100.0,
            ..Setting::weight(
                "margin",
                "How far behind the best a move may look and still be searched, in percent",
                |_| Some(0.25),
            )
        },
        Setting {
            min: 0.0,
            ..Setting::count(
                "tables",
                "The exact endgames that guide it: 0 is none, 1 its own, and 2 also those of `solve --for-network`",
                2,
                |_| Some(2.0),
            )
        },
    ],
    budget: Some("depth"),
    needs: Needs::Network,
    build: |recipe, machine, _| {
        Ok(Box::new(NetworkPlayer {
            network: recipe.network.clone().expect("a recipe has the network that its player needs"),
            guide: (recipe.settings.get("tables") > 0.0).then(|| Guide::new(recipe, machine)),
            cache: Cache::default(),
            instructions: machine.instructions,
            searcher: Searcher::new(recipe.rules.odds(), machine),
            depth: recipe.settings.get("depth") as u32,
            margin: recipe.settings.get("margin") / 100.0,
        }))
    },
};

struct NetworkPlayer {
    network: Arc<Network>,
    guide: Option<Guide>,
    cache: Cache,
    instructions: InstructionSet,
    searcher: Searcher,
    depth: u32,
    margin: f64,
}

impl Player for NetworkPlayer {
    fn pace(&self, mean: Duration) -> Pace {
        Pace::uneven(mean)
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let real = Cells::of(turn.board).expect("the recipe is for 4x4");
        let seen = if self.guide.is_some() { arrangement::zigzag_as_snake(&real) } else { real };
        let cells = seen.downgraded(self.network.shape().top_rank());
        let root = Node { cells, tile_sum: cells.tile_sum() as u32 };
        let rater = Rater::new(&self.network, &self.cache, self.instructions.level(), &cells);
        let mut evaluator = NetworkEvaluator { rater, margin: 0.0 };
        self.searcher.forget();
        let glance = self.searcher.run(&evaluator, &root, 1, turn).expect("depth 1 cannot be stopped");
        evaluator.margin =
            (self.margin * glance.moves.first().map_or(0.0, |best| best.value.max(0.0))) as f32;

        let guidance = self.guide.as_ref().and_then(|guide| guide.advise(turn, &real));

        let mut decision = if turn.is_paced() {
            // Only the choice matters, and time that is saved here goes to other moves.
            let among = guidance.as_ref().map_or([true; 4], |guidance| guidance.allowed);
            let (moves, refused): (Vec<_>, Vec<_>) =
                glance.moves.iter().partition(|rated| among[rated.direction as usize]);
            let search = |depth| self.searcher.run_among(&evaluator, &root, among, depth, turn);
            let mut decision = timing::deepen(turn, Decision { moves, ..glance }, MAX_DEPTH, search);
            decision.moves.extend(refused);
            decision
        } else if self.depth == 1 && turn.share_of_time_used().is_none() {
            Decision { depth: Some(1), ..glance }
        } else {
            turn.deepen(self.depth, MAX_DEPTH, |depth| self.searcher.run(&evaluator, &root, depth, turn))
        };
        if let Some(guidance) = guidance {
            guidance.rank(&mut decision.moves);
            decision.guided = Some(Guided { chances: guidance.chances.map(Box::new) });
        }
        self.convert_to_points(&mut decision, &real, &cells);
        decision
    }
}

impl NetworkPlayer {
    /// Replaces each move's value with its own points plus the points expected after it, keeping the moves' order.
    ///
    /// A move is never given fewer points than one ranked below it. Say that left merges two 1024s now, and the better
    /// move, up, puts that off: up will still make the merge, so it must not look 2,048 points worse.
    fn convert_to_points(&self, decision: &mut Decision, real: &Cells, seen: &Cells) {
        let slides_of = |cells: &Cells| dispatch!(self.instructions.level(), simd => cells.slides(simd)).0;
        let slides = slides_of(real);
        let seen_slides = if seen == real { slides } else { slides_of(seen) };
        let (made, seen_made, mut worse) = (real.points_made(), seen.points_made(), 0.0);
        for found in decision.moves.iter_mut().rev() {
            let (afterstate, seen_after) =
                (&slides[found.direction as usize], &seen_slides[found.direction as usize]);
            let later =
                self.network.points_after(afterstate, seen_after.points_made() - seen_made, found.value);
            worse = ((afterstate.points_made() - made) as f64 + later).max(worse);
            found.value = worse;
        }
    }
}
