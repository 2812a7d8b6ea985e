//! The network's choice at depth 1 on 4×4.

use twenty48_boards::Cells;
use twenty48_network::Glance;

use super::NetworkPlayer;
use crate::{Pick, REFLEX_SEATS, Reflex};

/// A game's board as it really is, and the glance at what the network is shown of it.
pub(super) type Seats = [(Cells, Glance); REFLEX_SEATS];

impl Reflex for NetworkPlayer {
    fn look(&mut self, seat: usize, real: Cells) {
        let seen = self.shown(real);
        let (board, glance) = &mut self.seats[seat];
        *board = real;
        glance.begin(&self.search.network, self.search.instructions.level(), seen);
    }

    fn pick(&self, seat: usize) -> Option<Pick> {
        let ((real, glance), search) = (&self.seats[seat], &self.search);
        if self.guide.as_ref().is_some_and(|guide| guide.may_advise(real)) {
            return None;
        }
        let direction = glance.best(&search.network, &search.cache, search.instructions.level())?;
        Some(Pick { direction, simulated_moves: glance.legal_moves() })
    }
}
