//! All that has been learnt about the levels, and its file. Only the embedded one is ever read by the product.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use twenty48_ai::InstructionSet;
use twenty48_network::{
    Error,
    file::container::{Container, Dtype, Format, Tensor, pieces},
};

use crate::{BestForecast, Forecast, Instinct, Level, Model, Tuples, WEIGHTS};

const FORMAT: Format = Format { name: "twenty48-levels", version: 1, noun: "a file of levels" };

#[derive(Clone, Default)]
pub struct Levels {
    pub instinct: Instinct,
    /// In the order of [`Level::MODELS`].
    pub forecasts: [Forecast; 3],
    pub best: BestForecast,
}

#[derive(Serialize, Deserialize)]
struct Description {
    corner_bonus: i32,
    lost: i32,
    best_forecast: BestForecast,
}

impl Levels {
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Levels> = LazyLock::new(|| {
            Levels::from_file(include_bytes!("../embedded.safetensors"))
                .expect("the embedded levels are whole")
        });
        &EMBEDDED
    }

    /// `None` for the level that is no model.
    pub fn model(&self, level: Level, instructions: InstructionSet) -> Option<Model<'_>> {
        let (style, forecast) = (level.style()?, &self.forecasts[level as usize]);
        Some(Model::new(&self.instinct, forecast, style, Tuples::new(instructions)))
    }

    /// `kept` has a bit for each weight, of the instinct and then of each forecast, and `weights` those that are not 0.
    pub fn to_file(&self) -> Vec<u8> {
        let forecasts = self.forecasts.iter().map(|forecast| &forecast.weights);
        let all: Vec<i16> =
            [&self.instinct.weights].into_iter().chain(forecasts).flatten().copied().collect();
        let bits =
            |eight: &[i16]| eight.iter().rev().fold(0, |bits, &weight| bits << 1 | u8::from(weight != 0));
        let kept: Vec<_> = all.chunks(8).map(bits).collect();
        let weights: Vec<_> =
            all.iter().filter(|&&weight| weight != 0).flat_map(|weight| weight.to_le_bytes()).collect();
        let curves = self.forecasts.iter().flat_map(|forecast| forecast.curves.as_flattened());
        let curves: Vec<_> = curves.flat_map(|log_odds| log_odds.to_le_bytes()).collect();
        let tensors = [
            Tensor { name: "curves", dtype: Dtype::F32, bytes: &curves },
            Tensor { name: "weights", dtype: Dtype::I16, bytes: &weights },
            Tensor { name: "kept", dtype: Dtype::U8, bytes: &kept },
        ];
        let description = Description {
            corner_bonus: self.instinct.corner_bonus,
            lost: self.instinct.lost,
            best_forecast: self.best.clone(),
        };
        pieces(&FORMAT, &description, &tensors).concat()
    }

    pub fn from_file(file: &[u8]) -> Result<Self, Error> {
        let file = Container::<Description>::read(&FORMAT, file)?;
        let mut stored = file.numbers("weights", i16::from_le_bytes)?;
        let mut kept = file.tensor("kept")?.iter();
        let mut next_table = || {
            let mut table = vec![0; WEIGHTS];
            for (eight, bits) in table.chunks_mut(8).zip(&mut kept).filter(|&(_, &bits)| bits != 0) {
                (0..8)
                    .filter(|bit| bits >> bit & 1 == 1)
                    .zip(&mut stored)
                    .for_each(|(bit, weight)| eight[bit] = weight);
            }
            table
        };
        let instinct = Instinct {
            weights: next_table(),
            corner_bonus: file.description.corner_bonus,
            lost: file.description.lost,
        };
        let curves: Vec<_> = file.numbers("curves", f32::from_le_bytes)?.collect();
        let mut points = curves.as_chunks().0.iter().copied();
        let forecasts = std::array::from_fn(|_| Forecast {
            weights: next_table(),
            curves: points.by_ref().take(Forecast::CURVE_POINTS).collect(),
        });
        Ok(Self { instinct, forecasts, best: file.description.best_forecast.clone() })
    }
}
