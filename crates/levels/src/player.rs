//! The levels as players, for the arena. They are not among [`twenty48_ai::PLAYERS`], which are
//! those that the front ends offer.

use twenty48_ai::{
    Choice, Decision, IfMissing, Machine, Needs, Player, PlayerKind, Recipe, Scale, SetupError, Sizes, Turn,
};
use twenty48_boards::Cells;
use twenty48_game::{Direction, Rules, Size};

use crate::{Level, Levels, Model};

static KINDS: [PlayerKind; 3] = [kind(Level::Novice), kind(Level::Casual), kind(Level::Strong)];

const fn kind(level: Level) -> PlayerKind {
    PlayerKind {
        name: level.name(),
        title: level.name(),
        summary: level.summary(),
        sizes: Sizes::Only(Size::CLASSIC),
        scale: Scale::Order,
        settings: &[],
        budget: None,
        needs: Needs::Nothing,
        build: |recipe, machine, _| {
            let level = recipe.kind.name.parse().expect("it is named after its level");
            Ok(Box::new(Levels::embedded().model(level, machine.instructions).expect("it is a model")))
        },
    }
}

impl Level {
    pub fn recipe(self, rules: Rules, machine: &Machine) -> Result<Recipe, SetupError> {
        match KINDS.get(self as usize) {
            Some(kind) => Choice::default().recipe_of(kind, IfMissing::Fail, rules, machine),
            None => Choice::default().recipe(rules, machine),
        }
    }
}

impl Player for Model<'static> {
    fn decide(&mut self, turn: &Turn) -> Decision {
        let options = self.options(&Cells::of(turn.board).expect("the recipe is for 4x4"));
        let chosen = (!options.is_dead()).then(|| self.choose(&options, turn.seed));
        let legal = Direction::ALL.into_iter().filter(|&way| options.legal[way as usize]);
        Decision::new(legal.map(|way| (way, f64::from(chosen == Some(way as usize)))), 0)
    }
}
