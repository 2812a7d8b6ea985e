//! A neural network as a file. `docs/formats.md` describes it.

use serde::{Deserialize, Serialize};
use twenty48_network::{
    Error,
    file::container::{self, Container, Dtype, Format, Tensor},
};

use crate::{Aligned, Failures, Net, Widths};

const FORMAT: Format = Format { name: "twenty48-neural", version: 1, noun: "a twenty48 neural network" };

#[derive(Serialize, Deserialize)]
struct Description {
    widths: Widths,
    horizon: f32,
    spawn: String,
    failures: Failures,
    training: serde_json::Value,
}

impl Net {
    /// The one that ships in the binary.
    #[cfg(not(target_family = "wasm"))]
    pub fn embedded() -> std::sync::Arc<Self> {
        static EMBEDDED: std::sync::LazyLock<std::sync::Arc<Net>> = std::sync::LazyLock::new(|| {
            Net::from_bytes(include_bytes!("../embedded.safetensors")).expect("it is whole").into()
        });
        EMBEDDED.clone()
    }

    /// Tells a neural network from other weights by the start of its file, whole or not.
    pub fn is_likely(file: &[u8]) -> bool {
        FORMAT.is_named_in(file)
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let container = Container::<Description>::read(&FORMAT, file)?;
        let mut weights = container.numbers("weights", i16::from_le_bytes)?;
        let Description { widths, horizon, spawn, failures, training } = container.description;
        if weights.len() != widths.weights() {
            return Err(Error::new("its weights do not fit its widths"));
        }
        if !(2.0..1e6).contains(&horizon) {
            return Err(Error::new("its horizon is out of range"));
        }
        if !failures.0.iter().all(|share| (0.0..=1.0).contains(share)) {
            return Err(Error::new("its shares of failed stages are out of range"));
        }
        let matrices =
            widths.shapes().map(|(rows, columns)| Aligned::of(weights.by_ref().take(rows * columns)));
        let matrices = Vec::from_iter(matrices);
        if matrices[0][..widths.layers()[0]].iter().any(|&weight| weight != 0) {
            return Err(Error::new("its first row is not all zeros"));
        }
        Ok(Self { widths, matrices, horizon, odds: spawn.parse().map_err(Error::new)?, failures, training })
    }

    /// A tensor that was saved beside the weights.
    pub fn attachment<'a>(file: &'a [u8], name: &str) -> Result<&'a [u8], Error> {
        Container::<Description>::read(&FORMAT, file)?.tensor(name)
    }

    /// Of the weights alone.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.weight_bytes())
    }

    fn weight_bytes(&self) -> Vec<u8> {
        self.matrices
            .iter()
            .flat_map(|matrix| matrix.iter())
            .flat_map(|weight| weight.to_le_bytes())
            .collect()
    }

    pub fn to_bytes(&self, attachments: &[Tensor]) -> Vec<u8> {
        let bytes = self.weight_bytes();
        let description = Description {
            widths: self.widths.clone(),
            horizon: self.horizon,
            spawn: self.odds.to_string(),
            failures: self.failures,
            training: self.training.clone(),
        };
        let weights = Tensor { name: "weights", dtype: Dtype::I16, bytes: &bytes };
        container::pieces(&FORMAT, &description, &[&[weights], attachments].concat()).concat()
    }
}
