//! Rates afterstates, and remembers what it can use again.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};
use twenty48_boards::Cells;

use crate::{
    Net,
    inputs::Inputs,
    layers::{Accumulator, Activations},
};

/// What the network expects of its own play from an afterstate on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Risk {
    /// The chance of losing, discounted for each move until the loss. Moves are chosen by it.
    pub near: f32,
    /// The chance of losing before the next 512 is made.
    pub stage: f32,
}

impl Risk {
    pub const LOST: Self = Self { near: 1.0, stage: 1.0 };
}

/// One thread's use of a network.
pub struct Rater {
    net: Arc<Net>,
    level: Level,
    /// One for each direction: the same move after another new tile leaves much the same board.
    accumulators: [Accumulator; 4],
    activations: Box<[Activations; 4]>,
    /// Boards' keys, and their risks. No afterstate has the key 0.
    known: Vec<(u64, Risk)>,
    pub ratings: u64,
}

impl Rater {
    /// Keys tell boards apart only while their tiles are well below 2 to the power of 32.
    pub const TOP_RANK: u8 = 22;

    /// It remembers up to 2 to the power of `memory_bits` boards.
    pub fn new(net: Arc<Net>, level: Level, memory_bits: u32) -> Self {
        Self {
            accumulators: std::array::from_fn(|_| Accumulator::new(&net)),
            activations: Box::new(std::array::from_fn(|_| Activations::new())),
            known: vec![Default::default(); 1 << memory_bits],
            net,
            level,
            ratings: 0,
        }
    }

    #[inline]
    pub fn net(&self) -> &Net {
        &self.net
    }

    /// The risks of the afterstates that are `wanted`, by direction. The others are [`Risk::LOST`].
    #[inline]
    pub fn rate(&mut self, afterstates: &[Cells; 4], wanted: [bool; 4]) -> [Risk; 4] {
        let (mut risks, mut unknown) = ([Risk::LOST; 4], 0);
        for direction in 0..4 {
            let key = afterstates[direction].key();
            let (known, risk) = self.known[self.place_of(key)];
            risks[direction] = if wanted[direction] { risk } else { Risk::LOST };
            unknown |= u8::from(wanted[direction] & (known != key)) << direction;
        }
        if unknown != 0 {
            self.rate_anew(afterstates, unknown, &mut risks);
        }
        risks
    }

    #[inline]
    fn place_of(&self, key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.known.len() - 1)
    }

    #[inline(never)]
    fn rate_anew(&mut self, afterstates: &[Cells; 4], directions: u8, risks: &mut [Risk; 4]) {
        dispatch!(self.level, simd => self.pass(simd, afterstates, directions, risks));
    }

    /// Takes the boards through each step together, so that the CPU works on one while another waits.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, afterstates: &[Cells; 4], directions: u8, risks: &mut [Risk; 4]) {
        let net = &*self.net;
        let each = || twenty48_boards::set_bits(directions.into()).map(|direction| direction % 4);
        let mut inputs = [Inputs::NONE; 4];
        for direction in each() {
            inputs[direction] = Inputs::of(simd, &afterstates[direction]);
        }
        for direction in each() {
            self.accumulators[direction].change_to(simd, net, &inputs[direction]);
            self.activations[direction].begin(simd, &self.accumulators[direction]);
        }
        for (weights, &width) in net.matrices.iter().zip(net.widths.layers()).skip(1) {
            for direction in each() {
                self.activations[direction].pass(simd, weights, width);
            }
        }
        for direction in each() {
            let [near, stage] = self.activations[direction].logits(&net.matrices[net.matrices.len() - 1]);
            risks[direction] = Risk { near: sigmoid(near), stage: sigmoid(stage) };
            let key = afterstates[direction].key();
            let place = self.place_of(key);
            self.known[place] = (key, risks[direction]);
            self.ratings += 1;
        }
    }
}

/// Within a few parts in a million, by arithmetic that is the same everywhere.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    let power = (-logit * std::f32::consts::LOG2_E).clamp(-100.0, 100.0);
    let whole = power + ROUNDER;
    let rest = (power - (whole - ROUNDER)) * std::f32::consts::LN_2;
    let series =
        1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    1.0 / (1.0 + series * f32::from_bits(whole.to_bits().wrapping_add(127) << 23))
}
