//! Logic and arithmetic on many lanes at once. A number is an array of planes, lowest bit first.
//!
//! Everything in the kernel is `inline(always)` and loops instead of taking closures: code that stays out of
//! line is compiled without the instruction set that was chosen at run time.

use super::plane::INPUTS;
pub use super::plane::Plane;

const CHOOSE: i32 = ((INPUTS[0] & INPUTS[1]) | (!INPUTS[0] & INPUTS[2])) as i32;
const MAJORITY: i32 = ((INPUTS[0] & INPUTS[1]) | (INPUTS[2] & (INPUTS[0] ^ INPUTS[1]))) as i32;

#[inline(always)]
pub fn choose<P: Plane>(mask: P, set: P, clear: P) -> P {
    P::ternary::<CHOOSE>([mask, set, clear]).unwrap_or((mask & set) | (!mask & clear))
}

/// Swaps the two in the lanes of `mask`.
#[inline(always)]
pub fn exchange<P: Plane>(mask: P, a: P, b: P) -> (P, P) {
    let difference = mask & (a ^ b);
    let chosen = P::ternary::<CHOOSE>([mask, b, a]).zip(P::ternary::<CHOOSE>([mask, a, b]));
    chosen.unwrap_or((a ^ difference, b ^ difference))
}

#[inline(always)]
pub fn select<P: Plane, const N: usize>(mask: P, set: [P; N], mut clear: [P; N]) -> [P; N] {
    for bit in 0..N {
        clear[bit] = choose(mask, set[bit], clear[bit]);
    }
    clear
}

#[inline(always)]
pub fn keep<P: Plane, const N: usize>(mask: P, mut number: [P; N]) -> [P; N] {
    for plane in &mut number {
        *plane = *plane & mask;
    }
    number
}

#[inline(always)]
pub fn xor<P: Plane, const N: usize>(mut a: [P; N], b: [P; N]) -> [P; N] {
    for bit in 0..N {
        a[bit] = a[bit] ^ b[bit];
    }
    a
}

#[inline(always)]
pub fn nonzero<P: Plane, const N: usize>(number: [P; N]) -> P {
    let mut any = number[0];
    for &plane in &number[1..] {
        any = any | plane;
    }
    any
}

#[inline(always)]
pub fn differ<P: Plane, const N: usize>(a: [P; N], b: [P; N]) -> P {
    nonzero(xor(a, b))
}

#[inline(always)]
pub fn majority<P: Plane>(a: P, b: P, c: P) -> P {
    P::ternary::<MAJORITY>([a, b, c]).unwrap_or((a & b) | (c & (a ^ b)))
}

/// The sum and its carry.
#[inline(always)]
pub fn add<P: Plane, const N: usize>(mut a: [P; N], b: [P; N]) -> ([P; N], P) {
    let mut carry = a[0] & b[0];
    a[0] = a[0] ^ b[0];
    for bit in 1..N {
        (a[bit], carry) = (a[bit] ^ b[bit] ^ carry, majority(a[bit], b[bit], carry));
    }
    (a, carry)
}

/// The difference, and the lanes in which `a < b`.
#[inline(always)]
pub fn subtract<P: Plane, const N: usize>(mut a: [P; N], b: [P; N]) -> ([P; N], P) {
    let mut borrow = !a[0] & b[0];
    a[0] = a[0] ^ b[0];
    for bit in 1..N {
        (a[bit], borrow) = (a[bit] ^ b[bit] ^ borrow, majority(!a[bit], b[bit], borrow));
    }
    (a, borrow)
}

/// For each value of a two-bit number, the lanes that hold it.
#[inline(always)]
pub fn decode<P: Plane>(low: P, high: P) -> [P; 4] {
    [!low & !high, low & !high, !low & high, low & high]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{dispatch, prelude::*};

    use super::*;
    use crate::InstructionSet;

    /// The eight lowest lanes of the inputs hold every case.
    #[test]
    fn every_instruction_set_has_the_same_truth_tables() {
        fn tables<S: Simd>(simd: S) -> [u64; 4] {
            let [a, b, c] = INPUTS.map(|bits| S::u64s::simd_from(simd, u64::from(bits)));
            let (first, second) = exchange(a, b, c);
            [choose(a, b, c), majority(a, b, c), first, second].map(|plane| plane[1])
        }
        let expected = [0b1100_1010, 0b1110_1000, 0b1010_1100, 0b1100_1010];
        assert_eq!([CHOOSE, MAJORITY].map(|table| table as u64), expected[..2]);
        for set in InstructionSet::available() {
            assert_eq!(dispatch!(set.level(), simd => tables(simd)), expected, "{}", set.name());
        }
    }
}
