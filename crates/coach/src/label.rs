use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Label {
    const WORST_FIRST: [Self; 3] = [Self::Blunder, Self::Mistake, Self::Inaccuracy];

    pub(crate) const fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.02,
            Self::Mistake => 0.08,
            Self::Blunder => 0.25,
        }
    }

    pub(crate) fn of(loss: f64) -> Option<Self> {
        Self::WORST_FIRST.into_iter().find(|label| loss >= label.least_loss())
    }
}
