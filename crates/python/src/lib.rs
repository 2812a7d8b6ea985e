//! `twenty48._native`. The package in `python/` is its only user, and `_native.pyi` there gives its types.

mod analysis;
mod arena;
mod batch;
mod board;
mod convert;
mod function;
mod game;
mod interruptible;
mod picture;
mod player;
mod record;
mod search;
mod shared_bytes;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::{review, solve},
        arena::{Arena, Report, Scorebook, compare, exam, verify},
        batch::{Batch, fill_afterstates},
        board::Board,
        convert::Rules,
        game::Game,
        picture::read_picture,
        player::{Choice, Recipe, Thinker, cores, players},
        record::Record,
        search::{network_safety, search},
        watch::Server,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_RANK: u8 = twenty48_game::Board::MAX_RANK;
    #[pymodule_export]
    const MAX_SEED: u64 = twenty48_game::Seed::MAX;

    #[pymodule_export]
    const BENCHMARK: (u64, u64) = (twenty48_arena::benchmark::FIRST_SEED, twenty48_arena::benchmark::GAMES);
    #[pymodule_export]
    const MAX_PICTURE_BYTES: usize = twenty48_picture::MAX_FILE_BYTES;

    /// In the Classic theme: the board's colour, and the background and text of each rank from 0.
    #[pyo3::pyfunction]
    fn classic_colours() -> (String, Vec<[String; 2]>) {
        let theme = twenty48_theme::Theme::classic();
        let tiles = (1..64).map(|rank| theme.tile(rank)).map(|tile| [tile.background, tile.text]);
        let cells = [[theme.colors["cell"]; 2]].into_iter().chain(tiles);
        (theme.colors["board"].to_string(), cells.map(|pair| pair.map(|colour| colour.to_string())).collect())
    }
}
