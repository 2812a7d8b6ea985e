//! The network on 4×4, where exact knowledge comes first, then a stand-in for an unfamiliar formation, and then the search.

use std::time::Duration;

use twenty48_boards::{Cells, Classic, VectorBoard};
use twenty48_game::Size;
use twenty48_network::Candidates;

use super::{guidance::Guidance, search::NetworkSearch, stand_in::StandIns};
use crate::{
    Decision, Endgame, Endgames, Machine, Pace, Pick, Player, REFLEX_SEATS, Recipe, Reflex, SmallTables,
    Turn, arrangement::zigzag_as_snake,
};

/// A smaller effort than this depth, or this time a move, is not worth the wait to solve or learn a formation. A review's
/// first look is at half the default depth, and must agree with its second.
const LEAST_DEPTH_TO_PREPARE: u32 = 4;
const LEAST_TIME_TO_PREPARE: Duration = Duration::from_millis(1);

pub(super) struct ClassicPlayer {
    search: NetworkSearch,
    endgames: Option<Endgames>,
    stand_ins: Option<StandIns>,
    /// For a reflex: each game's board as it really is, and the moves from what the network is shown of it.
    seats: [(Cells, Candidates); REFLEX_SEATS],
}

impl ClassicPlayer {
    pub fn new(search: NetworkSearch, recipe: &Recipe, machine: &Machine) -> Self {
        if recipe.settings.get("tables") == 0.0 {
            return Self { search, endgames: None, stand_ins: None, seats: Default::default() };
        }
        let odds = *recipe.rules.odds();
        let can_prepare =
            recipe.time.map_or(search.depth >= LEAST_DEPTH_TO_PREPARE, |time| time >= LEAST_TIME_TO_PREPARE);
        let endgames = Endgames {
            book_of: Some(search.network.clone()).filter(|network| *network.odds() == odds),
            small: can_prepare.then(|| SmallTables::new(odds, machine)),
            ..Guidance::sources(recipe, machine)
        };
        // Other weights may well know other formations.
        let is_embedded = (machine.network)(Size::CLASSIC) == recipe.network;
        let stand_ins = (can_prepare && is_embedded).then(|| StandIns::new(recipe.rules, machine));
        Self { search, endgames: Some(endgames), stand_ins, seats: Default::default() }
    }

    /// The board as the network is shown it.
    #[inline]
    fn shown(&self, real: Cells) -> Cells {
        let seen = if self.endgames.is_some() { zigzag_as_snake(&real) } else { real };
        seen.downgraded(self.search.network.shape().top_rank())
    }
}

impl Player for ClassicPlayer {
    fn pace(&self, mean: Duration) -> Pace {
        Pace::uneven(mean)
    }

    fn reflex(&mut self) -> Option<&mut dyn Reflex> {
        if self.search.depth == 1 { Some(self) } else { None }
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let real = Cells::of(turn.board).expect("the recipe is for 4x4");
        let guidance = self.endgames.as_ref().and_then(|endgames| Guidance::find(endgames, &real, turn));
        if let (Some(stand_ins), None) = (&mut self.stand_ins, &guidance)
            && let Some(decision) = stand_ins.decide(&real, &mut self.search, turn)
        {
            return decision;
        }
        let seen = self.shown(real);
        let mut decision = Guidance::lead(guidance, |among| self.search.run(&Classic, seen, among, turn));
        self.search.convert_to_points(&Classic, &mut decision, &real, &seen);
        decision
    }
}

impl Reflex for ClassicPlayer {
    fn look(&mut self, seat: usize, real: Cells) {
        let seen = self.shown(real);
        let (board, candidates) = &mut self.seats[seat];
        *board = real;
        candidates.begin(&self.search.network, self.search.instructions.level(), seen);
    }

    fn pick(&self, seat: usize) -> Option<Pick> {
        let (real, candidates) = &self.seats[seat];
        let allowed = self
            .endgames
            .as_ref()
            .filter(|_| Endgame::is_possible_on(real))
            .map_or(Some([true; 4]), |endgames| endgames.allowed_without_tables(real))?;
        let direction = candidates.best(&self.search.network, allowed)?;
        Some(Pick { direction, simulated_moves: candidates.legal_moves() })
    }
}
