//! The n-tuple networks that ship in the binary. Each is expanded on first use.

use std::sync::{Arc, LazyLock};

use crate::Network;

static EMBEDDED: [(&str, LazyLock<Arc<Network>>); 3] = [
    ("3x3", LazyLock::new(|| expand(include_bytes!("../embedded-3x3.safetensors")))),
    ("3x4", LazyLock::new(|| expand(include_bytes!("../embedded-3x4.safetensors")))),
    ("5x5", LazyLock::new(|| expand(include_bytes!("../embedded-5x5.safetensors")))),
];

fn expand(file: &'static [u8]) -> Arc<Network> {
    Network::from_bytes(Box::new(file)).expect("the embedded networks are whole").into()
}

impl Network {
    /// `size` is as in `3x4`.
    pub fn embedded(size: &str) -> Option<Arc<Self>> {
        EMBEDDED.iter().find(|(shipped, _)| *shipped == size).map(|(_, network)| Arc::clone(network))
    }
}
