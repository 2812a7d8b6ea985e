//! What the `network` player rates boards with.

use std::sync::Arc;

use twenty48_game::{Size, SpawnOdds};
use twenty48_network::Network;
use twenty48_neural::Net;

#[derive(Clone, Debug)]
pub enum Weights {
    Tuples(Arc<Network>),
    Neural(Arc<Net>),
}

impl Weights {
    #[cfg(not(target_family = "wasm"))]
    pub fn embedded_for(size: Size) -> Option<Self> {
        Network::embedded_for(size).map(Self::Tuples)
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
        self.tuples().map_or(size == Size::CLASSIC, |network| network.plays(size))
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
        self.tuples().is_some_and(|network| !network.shape().is_for_room())
    }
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
