//! What the `network` player rates boards with.

use std::sync::Arc;

use twenty48_game::{Size, SpawnOdds};
use twenty48_network::{Error, Network};
use twenty48_neural::Net;

#[derive(Clone, Debug)]
pub enum Weights {
    Tuples(Arc<Network>),
    Neural(Arc<Net>),
}

impl Weights {
    /// The sizes that a network ships for.
    pub const SHIPPED: [&str; 4] = ["3x3", "3x4", "4x4", "5x5"];

    /// The one of [`Self::SHIPPED`] that serves a board.
    pub fn shipped_size(size: Size) -> Option<&'static str> {
        Self::SHIPPED.into_iter().find(|shipped| shipped.parse().is_ok_and(|shipped| fits(shipped, size)))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn embedded_for(size: Size) -> Option<Self> {
        if size == Size::CLASSIC {
            return Some(Self::Neural(Net::embedded()));
        }
        Network::embedded(Self::shipped_size(size)?).map(Self::Tuples)
    }

    /// From a finished network's file, of either kind.
    pub fn from_bytes(file: Vec<u8>) -> Result<Self, Error> {
        Ok(if Net::is_likely(&file) {
            Self::Neural(Net::from_bytes(&file)?.into())
        } else {
            Self::Tuples(Network::from_bytes(Box::new(file))?.into())
        })
    }

    pub fn tuples(&self) -> Option<&Arc<Network>> {
        match self {
            Self::Tuples(network) => Some(network),
            Self::Neural(_) => None,
        }
    }

    pub fn size(&self) -> Size {
        self.tuples().map_or(Size::CLASSIC, |network| network.shape().size)
    }

    pub fn plays(&self, size: Size) -> bool {
        fits(self.size(), size)
    }

    /// Those that it was trained on.
    pub fn odds(&self) -> &SpawnOdds {
        match self {
            Self::Tuples(network) => network.odds(),
            Self::Neural(net) => &net.odds,
        }
    }

    pub fn checksum(&self) -> u32 {
        match self {
            Self::Tuples(network) => network.checksum(),
            Self::Neural(net) => net.checksum(),
        }
    }

    /// Whether its values can be told as points.
    pub fn foresees_points(&self) -> bool {
        self.tuples().is_none_or(|network| !network.shape().is_for_room())
    }
}

/// As it is, or transposed.
fn fits(trained: Size, size: Size) -> bool {
    trained == size || (trained.rows(), trained.columns()) == (size.columns(), size.rows())
}

/// Weights are equal if they are the same object.
impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tuples(own), Self::Tuples(other)) => Arc::ptr_eq(own, other),
            (Self::Neural(own), Self::Neural(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}
