//! The list of players. The page, the terminal, the command line, the arena and Python all offer what is on it.

mod guest;

pub use self::{
    guest::GUEST,
    monte_carlo::{Part, join_parts, play_share},
};
use crate::{PlayerKind, SetupError};

/// Declares each module, and lists its `KIND`.
macro_rules! players {
    ($($module:ident,)*) => {
        $(mod $module;)*
        /// Every player, strongest first. The first that can play a board is the default there.
        pub static PLAYERS: &[PlayerKind] = &[$(for_this_build($module::KIND)),*];
    };
}

/// The static site's first engine only lists the players, so it leaves their code out.
const fn for_this_build(kind: PlayerKind) -> PlayerKind {
    if cfg!(all(target_family = "wasm", not(feature = "players"))) {
        PlayerKind { build: |_, _, _| Err(SetupError("this engine has no players".into())), ..kind }
    } else {
        kind
    }
}

players! {
    exact,
    network,
    expectimax,
    monte_carlo,
    weighted,
    random,
}

impl PlayerKind {
    pub fn named(name: &str) -> Result<&'static Self, SetupError> {
        PLAYERS.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let names: Vec<_> = PLAYERS.iter().map(|kind| kind.name).collect();
            SetupError(format!("there is no player {name:?}; there are {}", names.join(", ")))
        })
    }
}
