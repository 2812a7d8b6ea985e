use std::{fmt, str::FromStr};

use crate::{Board, RulesError, Size, Spawn, parse_tile, text::excerpt, tile_value};

/// Which tiles spawn, and how often. Written as percentages: `2:90,4:10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpawnOdds {
    /// Parts in [`Self::WHOLE`], by rank from 1.
    parts: [u16; Self::MAX_RANK as usize],
}

impl SpawnOdds {
    /// The largest tile that may spawn is 1024.
    pub const MAX_RANK: u8 = 10;
    /// Odds are whole parts of this number, so they are exact on every platform.
    pub const WHOLE: u32 = 10_000;

    /// Each rank that spawns, smallest first, with its parts in [`Self::WHOLE`].
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = (u8, u32)> + '_ {
        (1..).zip(self.parts.iter().map(|&parts| u32::from(parts))).filter(|&(_, parts)| parts > 0)
    }

    /// The rank of the largest tile that spawns.
    pub fn max_rank(&self) -> u8 {
        self.tiles().last().map_or(1, |(rank, _)| rank)
    }

    /// Turns 64 random bits into a spawn: the high half picks an empty cell, the low half the tile.
    /// `None` on a full board.
    pub fn pick(&self, board: &Board, random_bits: u64) -> Option<Spawn> {
        // Without a branch on each cell, which could not be predicted.
        let (mut empty_cells, mut empties) = ([0; Size::MAX_CELLS + 1], 0);
        for (cell, &rank) in (0_u8..).zip(board.ranks()) {
            empty_cells[empties] = cell;
            empties += usize::from(rank == 0);
        }
        let cell = usize::from(
            *empty_cells[..empties].get((((random_bits >> 32) * empties as u64) >> 32) as usize)?,
        );
        Some(Spawn { cell, rank: self.rank(random_bits) })
    }

    /// The rank of the tile that [`Self::pick`] gives for these bits, on any board.
    #[inline]
    pub fn rank(&self, random_bits: u64) -> u8 {
        let roll = (((random_bits & 0xffff_ffff) * u64::from(Self::WHOLE)) >> 32) as u32;
        let mut covered = 0;
        let picked = self.tiles().find(|&(_, parts)| {
            covered += parts;
            roll < covered
        });
        picked.expect("the odds add up to the whole").0
    }
}

impl Default for SpawnOdds {
    fn default() -> Self {
        Self { parts: [9000, 1000, 0, 0, 0, 0, 0, 0, 0, 0] }
    }
}

impl fmt::Display for SpawnOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |(rank, parts)| format!("{}:{}", tile_value(rank), f64::from(parts) / 100.0);
        f.write_str(&self.tiles().map(entry).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for SpawnOdds {
    type Err = RulesError;

    /// Reads percentages that add up to 100, or fractions that add up to 1.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut shares = [None; Self::MAX_RANK as usize];
        for entry in text.trim().trim_end_matches(',').split([',', ';']) {
            let (rank, share) = parse_entry(entry)?;
            if shares[usize::from(rank) - 1].replace(share).is_some() {
                return Err(RulesError(format!("the odds name the tile {} twice", tile_value(rank))));
            }
        }
        let total: f64 = shares.iter().flatten().sum();
        let is_near = |a: f64, b: f64| (a - b).abs() < 1e-6;
        if !is_near(total, 100.0) && (!is_near(total, 1.0) || text.contains('%')) {
            let total = (total * 1e6).round() / 1e6;
            return Err(RulesError(format!("the odds add up to {total}, not to 100 as in 2:90,4:10")));
        }
        let exact = shares.map(|share| share.unwrap_or(0.0) / total * f64::from(Self::WHOLE));
        if !exact.iter().all(|&parts| is_near(parts, parts.round())) {
            return Err(RulesError("the odds are finer than 0.01%, the smallest step".into()));
        }
        Ok(Self { parts: exact.map(|parts| parts.round() as u16) })
    }
}

fn parse_entry(entry: &str) -> Result<(u8, f64), RulesError> {
    let Some((tile, share)) = entry.split_once(':') else {
        return Err(RulesError(format!("{} is not a tile and its odds, as in 2:90,4:10", excerpt(entry))));
    };
    let rank = parse_tile(tile).map_err(|error| RulesError(error.0))?;
    if rank > SpawnOdds::MAX_RANK {
        let (tile, largest) = (tile_value(rank), tile_value(SpawnOdds::MAX_RANK));
        return Err(RulesError(format!("{tile} cannot spawn: the largest new tile is {largest}")));
    }
    match share.trim().trim_end_matches('%').trim_end().parse() {
        Ok(share @ 0.0..=100.0) => Ok((rank, share)),
        _ => Err(RulesError(format!("{} is not a percentage from 0 to 100", excerpt(share.trim())))),
    }
}
