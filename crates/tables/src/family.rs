//! Endgames in which the large tiles may move about.
//!
//! The names, and the placements that they allow, are those of game-difficulty/2048EndgameTablebase.

use std::{fmt, str::FromStr};

use crate::Formation;

/// The numbers of free cells that `freeN` may have.
const FREE_CELLS: std::ops::RangeInclusive<u32> = 2..=15;

/// Each name, its usual formation, and its cores.
#[rustfmt::skip]
const LISTED: [(&str, &str, &[&str]); 6] = [
    ("t", "XX.X/XX.X/..../....", &[
        "XX.X/XX.X/..../....", "XX../XX.X/...X/....", "XX../XX../...X/...X",
    ]),
    ("L3f", "XXX./XXX./..../....", &[
        "XXX./XXX./..../....", ".XX./XXX./X.../....", ".XX./.XX./X.../X...", ".XX./XXX./.X../....",
        ".XX./XXX./..X./....", ".XX./.XX./XX../....", ".XX./.XX./.XX./....", "XX../XXX./..X./....",
        "XX../XXX./.X../....", "..X./XXX./XX../....", ".XX./.XX./.X../X...", "..../XXX./XXX./....",
        "..X./XXX./.XX./....", "X.X./XXX./.X../....",
    ]),
    ("442t", "XXXX/XX../..../....", &[
        "XXXX/XX../..../....", "XXX./XX.X/..../....", "XX.X/XXX./..../....", "XX../XXXX/..../....",
        ".XXX/XX../X.../....", ".XX./XX.X/X.../....", "XXX./XX../...X/....", "XX../XXX./...X/....",
        ".XX./XX../X..X/....", ".X../XXX./X..X/....",
    ]),
    ("4432f", "XXX./X.../..../....", &["XX../X.../..../...."]),
    ("4442f", "XX../X.../..../....", &["XX../..../..../...."]),
    ("4442ff", "XX../XX../..../....", &["XX../..../..../...."]),
];

/// A named set of placements. The large tiles must fill one of its *cores*, and any others are loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// By its place in the list.
    Listed(u8),
    /// All the large tiles are loose.
    Free { cells: u8 },
}

fn drawn(cells: &str) -> Formation {
    cells.parse().expect("the families are drawn correctly")
}

impl Family {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let listed = (0..LISTED.len() as u8).map(Self::Listed);
        listed.chain(FREE_CELLS.map(|cells| Self::Free { cells: cells as u8 }))
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|family| family.to_string().eq_ignore_ascii_case(name.trim()))
    }

    /// Where its large tiles stand at the start of a practice game.
    pub(crate) fn usual_formation(self) -> Formation {
        match self {
            Self::Listed(place) => drawn(LISTED[usize::from(place)].1),
            Self::Free { cells } => Formation(u16::MAX >> cells),
        }
    }

    pub(crate) fn cores(self) -> Vec<Formation> {
        match self {
            Self::Listed(place) => LISTED[usize::from(place)].2.iter().copied().map(drawn).collect(),
            Self::Free { .. } => vec![Formation(0)],
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Listed(place) => f.write_str(LISTED[usize::from(place)].0),
            Self::Free { cells } => write!(f, "free{cells}"),
        }
    }
}

/// Where a move may take the large tiles. Any other move breaks the formation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leeway {
    Held,
    /// Into the formation, or one move away from it.
    OneMove,
    Family(Family),
}

/// What `--formation` names or draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    pub formation: Formation,
    pub leeway: Leeway,
}

impl From<Formation> for Pattern {
    fn from(formation: Formation) -> Self {
        Self { formation, leeway: Leeway::Held }
    }
}

impl From<Family> for Pattern {
    fn from(family: Family) -> Self {
        Self { formation: family.usual_formation(), leeway: Leeway::Family(family) }
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(family) = Family::named(text) {
            return Ok(family.into());
        }
        text.parse::<Formation>().map(Self::from).map_err(|advice| {
            let listed = LISTED.map(|(name, ..)| name).join(", ");
            format!("{advice}, {listed}, or free{} to free{}", FREE_CELLS.start(), FREE_CELLS.end())
        })
    }
}

/// The placements that a problem allows, in every rotation and reflection.
pub(crate) struct Allowed {
    formation: Formation,
    cores: Vec<Formation>,
}

impl Allowed {
    pub fn new(formation: Formation, leeway: Leeway) -> Self {
        let cores = match leeway {
            Leeway::Held => vec![formation],
            Leeway::OneMove => formation.shifted(),
            Leeway::Family(family) => family.cores(),
        };
        Self { formation, cores }
    }

    pub fn contains(&self, large: Formation) -> bool {
        large.tiles() == self.formation.tiles()
            && large.views().iter().any(|view| self.cores.iter().any(|core| view.0 & core.0 == core.0))
    }

    /// The canonical form of each. The formation's own comes first.
    pub fn placements(&self) -> Vec<Formation> {
        let mut all = self.cores.clone();
        // The loose tiles are added one by one.
        loop {
            let (whole, short): (Vec<_>, Vec<_>) =
                all.iter().partition(|cells| cells.tiles() == self.formation.tiles());
            let is_done = short.is_empty();
            let with_one_more = |cells: Formation| {
                (0..16)
                    .filter(move |&cell| !cells.contains(cell))
                    .map(move |cell| Formation(cells.0 | 1 << cell))
            };
            all = whole
                .into_iter()
                .chain(short.into_iter().flat_map(with_one_more))
                .map(Formation::canonical)
                .collect();
            all.sort_by_key(|&placement| (placement != self.formation, placement));
            all.dedup();
            if is_done {
                return all;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_familys_placements_are_all_that_it_allows_and_begin_with_its_usual_one() {
        for family in Family::all() {
            let usual = family.usual_formation().canonical();
            let allowed = Allowed::new(usual, Leeway::Family(family));
            let is_placement = |&cells: &Formation| allowed.contains(cells) && cells == cells.canonical();
            let mut expected: Vec<_> = (0..=u16::MAX).map(Formation).filter(is_placement).collect();
            expected.sort_by_key(|&placement| placement != usual);
            assert!(expected[0] == usual && allowed.placements() == expected, "{family}");
        }
    }
}
