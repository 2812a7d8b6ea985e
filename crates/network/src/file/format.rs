//! What the reader and the writer of our files agree on.

use serde::{Deserialize, Serialize};

use super::container::Format;
use crate::{BLOCK, Shape, book::Chapter};

pub(super) const FORMAT: Format =
    Format { name: "twenty48-network", version: 1, noun: "a twenty48 network, nor one of TDL2048's" };
pub(super) const BLOCK_BYTES: usize = 2 * BLOCK;
/// Weights are found by 32-bit addresses.
pub(super) const MAX_FILE_BYTES: u64 = u32::MAX as u64;

#[derive(Serialize, Deserialize)]
pub(super) struct Description {
    #[serde(flatten)]
    pub shape: Shape,
    pub size: String,
    pub spawn: String,
    pub base: f32,
    pub step: f32,
    pub recipe: serde_json::Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub book: Vec<Chapter>,
}
