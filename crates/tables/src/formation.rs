//! Where the large tiles of a 4×4 endgame stand.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use twenty48_boards::{Cells, Symmetry};
use twenty48_game::{Board, Size};

/// One bit for each cell that holds a large tile, in reading order from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Formation(pub(crate) u16);

impl Formation {
    /// `LL`, `L1`, `L3` and the digits, which count the free cells in each row, are from 2048EndgameTablebase.
    pub const NAMED: [(&str, &str); 14] = [
        ("block", "XXX./XXX./..../...."),
        ("L3", "XXX./XXX./..../...."),
        ("442", "XXXX/XX../..../...."),
        // Two full rows, as players of endgames name them. Unlike `Cells::SNAKE`, it puts no tiles in order.
        ("snake", "XXXX/XXXX/..../...."),
        ("perimeter", "XXX./XXX./XX../...."),
        ("L1", "XXX./XXX./XX../...."),
        ("LL", "XX../XX../..../...."),
        ("44", "XXXX/XXXX/..../...."),
        ("444", "XXXX/..../..../...."),
        ("4421", "XXX./XX../..../...."),
        ("4431", "XXX./X.../..../...."),
        ("4432", "XX../X.../..../...."),
        ("4441", "XXX./..../..../...."),
        ("4442", "XX../..../..../...."),
    ];

    pub(crate) fn of(is_large: impl Fn(usize) -> bool) -> Self {
        Self((0..16).filter(|&cell| is_large(cell)).fold(0, |bits, cell| bits | 1 << cell))
    }

    /// The cells of a 4×4 board whose tiles have at least this rank.
    pub fn of_tiles(board: &Board, least_rank: u8) -> Self {
        Self::of(|cell| board.ranks().get(cell).is_some_and(|&rank| rank >= least_rank))
    }

    #[inline]
    pub fn of_cells(cells: &Cells, least_rank: u8) -> Self {
        Self::of(|cell| cells.0[cell] >= least_rank)
    }

    /// Its drawing, if it has no name.
    pub fn name(self) -> String {
        let is_it = |drawn: &str| drawn.parse().map(Self::canonical) == Ok(self.canonical());
        let named = Self::NAMED.into_iter().find(|(_, drawn)| is_it(drawn));
        named.map_or_else(|| self.to_string(), |(name, _)| name.into())
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    pub fn tiles(self) -> u32 {
        self.0.count_ones()
    }

    pub fn contains(self, cell: usize) -> bool {
        cell < 16 && self.0 >> cell & 1 == 1
    }

    /// The eight rotations and reflections, some of which may be equal.
    pub(crate) fn views(self) -> [Self; 8] {
        Symmetry::ALL.map(|view| Self::of(|cell| self.contains(view.source(Size::CLASSIC, cell))))
    }

    /// The one view that stands for all eight.
    pub fn canonical(self) -> Self {
        self.views().into_iter().fold(self, Self::min)
    }

    /// The canonical form of each arrangement that one move can make of this one. Its own comes first.
    pub(crate) fn shifted(self) -> Vec<Self> {
        let mut all = Vec::new();
        // A move in any direction is a move to the left in some view.
        for view in self.views() {
            let mut arrangements = vec![0];
            for shift in [0, 4, 8, 12] {
                let with_row =
                    |rows: u16| slides_left(view.0 >> shift & 15).map(move |row| rows | row << shift);
                arrangements = arrangements.into_iter().flat_map(with_row).collect();
            }
            all.extend(arrangements.into_iter().map(|cells| Self(cells).canonical()));
        }
        all.sort_by_key(|&arrangement| (arrangement != self.canonical(), arrangement));
        all.dedup();
        all
    }
}

/// The places that a row's large tiles can have after a move to the left, as small tiles close up or merge. Each goes at
/// least as far as the one before it.
fn slides_left(row: u16) -> impl Iterator<Item = u16> {
    let places = |row: u16| (0..4).filter(move |place| row >> place & 1 == 1);
    (0..16).filter(move |after: &u16| {
        let distances = places(row).zip(places(*after)).map(|(from, to): (i32, i32)| from - to);
        after.count_ones() == row.count_ones() && [0].into_iter().chain(distances).is_sorted()
    })
}

impl FromStr for Formation {
    type Err = String;

    /// A name, or sixteen cells with `X` for a large tile and `.` for a free cell. Separators are skipped.
    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let cells: Vec<_> = named
            .map_or(text, |(_, cells)| cells)
            .chars()
            .filter(|&c| !c.is_whitespace() && !"/,|".contains(c))
            .collect();
        if cells.len() != 16 || cells.iter().any(|&cell| !"Xx._-0".contains(cell)) {
            let names = Self::NAMED.map(|(name, _)| name).join(", ");
            return Err(format!(
                "draw 16 cells, with X for a large tile, as in XXX./XXX./..../...., or name one of {names}"
            ));
        }
        Ok(Self::of(|cell| cells[cell].eq_ignore_ascii_case(&'x')))
    }
}

impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: usize| {
            (4 * row..4 * row + 4).map(|cell| if self.contains(cell) { 'X' } else { '.' }).collect::<String>()
        };
        f.write_str(&[0, 1, 2, 3].map(row).join("/"))
    }
}

impl From<Formation> for String {
    fn from(formation: Formation) -> Self {
        formation.to_string()
    }
}

impl TryFrom<String> for Formation {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
