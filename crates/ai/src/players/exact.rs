//! Perfect play from exact tables.

use crate::{
    Aim, Decision, Endgames, Knowledge, Needs, Player, PlayerKind, Recipe, Scale, Setting, Sizes, Turn,
};

pub(super) const KIND: PlayerKind = PlayerKind {
    name: "exact",
    title: "Exact",
    summary: "Plays perfectly, on boards that have been solved",
    sizes: Sizes::Solvable,
    scale: Scale::PointsToCome,
    settings: &[Setting::weight("goal", "The tile to play for; 0 plays for the score", |_| Some(0.0))],
    budget: None,
    needs: Needs::Tables,
    build: |recipe, machine, stop| {
        let fallback = recipe.fallback.as_ref().expect("a recipe with tables has a fallback");
        let mut endgames = Endgames::of_tables(recipe.tables.clone(), machine);
        endgames.reader.may_wait = recipe.waits_for_tables;
        Ok(Box::new(ExactPlayer { endgames, fallback: (*fallback.clone(), fallback.build(machine, stop)?) }))
    },
};

struct ExactPlayer {
    endgames: Endgames,
    /// It moves on a board that no table covers.
    fallback: (Recipe, Box<dyn Player>),
}

impl Player for ExactPlayer {
    fn decide(&mut self, turn: &Turn) -> Decision {
        if let Some(Knowledge::Values(values)) = self.endgames.look_up(turn.board, Aim::Any, turn.stop) {
            return values;
        }
        let (recipe, player) = &mut self.fallback;
        let decision = player.decide(turn);
        Decision { scale: Some(recipe.scale_of(&decision)), ..decision }
    }
}
