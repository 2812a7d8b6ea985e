//! The question that other programs ask over HTTP. `docs/http.md` describes it, and it is public.

use twenty48_ai::{Choice, IfMissing, Stop};
use twenty48_game::{Board, Direction, Game, Reading, Rules, Seed, Size};

use crate::{Engine, Error, thinking::with_player};

impl Engine {
    /// The best move, or `None` where there is none, and what was assumed in reading the board. `parameter` looks a
    /// name up in the query.
    pub fn best_move(
        &self,
        parameter: impl Fn(&str) -> Option<String>,
        abandoned: Stop,
    ) -> Result<(Option<Direction>, Option<String>), Error> {
        let board =
            parameter("board").ok_or_else(|| Error::invalid("ask as in /move?board=1120000003000001"))?;
        // Otherwise a 4×4 board that was cut to 9 or 4 digits would be answered as a smaller one.
        let usual_size = board.chars().all(char::is_alphanumeric).then_some(Size::CLASSIC);
        let Reading { board, note, .. } =
            Board::read(&board, parameter("size").map(|size| size.parse()).transpose()?.or(usual_size))?;
        let odds = parameter("spawn").map(|odds| odds.parse()).transpose()?.unwrap_or_default();
        let mut settings = Vec::new();
        for name in ["depth", "simulations"] {
            if let Some(text) = parameter(name) {
                let value =
                    text.trim().parse().map_err(|_| Error::invalid(format!("{name} must be a number")))?;
                settings.push((name.to_string(), value));
            }
        }
        if board.is_dead() {
            return Ok((None, note));
        }
        let game = Game::resume(Rules::new(board.size(), odds), Seed::default(), board, 0, 0)?;
        let choice = Choice { ai: parameter("ai"), settings, ..Choice::default() };
        // A guest is for the page alone.
        choice.kind(board.size())?;
        let recipe = choice.recipe_or(IfMissing::StandIn, *game.rules(), &self.adviser.machine)?;
        Ok((with_player(self, &recipe, abandoned, |mut player| player.decide_in(&game))?.best(), note))
    }
}
