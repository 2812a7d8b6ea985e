//! The networks that ship in the binary. Each is expanded on first use.

use std::sync::{Arc, OnceLock};

use twenty48_game::Size;

use crate::Network;

/// In the order of [`Network::SHIPPED`].
static FILES: [&[u8]; 4] = [
    include_bytes!("../embedded-3x3.safetensors"),
    include_bytes!("../embedded-3x4.safetensors"),
    include_bytes!("../embedded.safetensors"),
    include_bytes!("../embedded-5x5.safetensors"),
];

impl Network {
    /// The one for 4×4.
    pub fn embedded() -> Arc<Self> {
        Self::embedded_for(Size::CLASSIC).expect("one ships for 4x4")
    }

    pub fn embedded_for(size: Size) -> Option<Arc<Self>> {
        static EXPANDED: [OnceLock<Arc<Network>>; 4] = [const { OnceLock::new() }; 4];
        let shipped = Self::shipped_size(size)?;
        let place = Self::SHIPPED.iter().position(|&other| other == shipped)?;
        let expand =
            || Self::from_bytes(Box::new(FILES[place])).expect("the embedded networks are whole").into();
        Some(EXPANDED[place].get_or_init(expand).clone())
    }
}
