#![allow(dead_code, reason = "each test file uses its own part")]

use fearless_simd::Level;
use twenty48_boards::InstructionSet;

/// Every instruction set that this CPU has.
pub fn levels() -> Vec<Level> {
    InstructionSet::available().into_iter().map(InstructionSet::level).collect()
}

/// A small whole number, which every width of float holds exactly.
pub fn tdl_weight(name: &str, index: usize) -> f32 {
    ((index * 7919 + name.bytes().map(usize::from).sum::<usize>()) % 2001) as f32 - 1000.0
}

/// A file as TDL2048 writes it, from each table's name, cells and bytes a weight.
pub fn tdl_file(tables: &[(&str, usize, u16)]) -> Vec<u8> {
    let mut file = [&[0][..], &(tables.len() as u32).to_le_bytes()].concat();
    for &(name, cells, width) in tables {
        file.push(4);
        file.extend(match u32::from_str_radix(name, 16) {
            Ok(number) => (u64::from(number) | (name.len() as u64) << 32).to_le_bytes().to_vec(),
            Err(_) => format!("{name:8}").into_bytes(),
        });
        file.extend(width.to_le_bytes());
        file.extend((1u64 << (4 * cells)).to_le_bytes());
        for weight in (0..1 << (4 * cells)).map(|index| tdl_weight(name, index)) {
            match width {
                2 => file.extend(half::f16::from_f32(weight).to_le_bytes()),
                4 => file.extend(weight.to_le_bytes()),
                _ => file.extend(f64::from(weight).to_le_bytes()),
            }
        }
        // An extra block, as temporal coherence leaves, and then the end of the blocks.
        file.extend([2, 0, 3, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9, 0, 0]);
    }
    file
}
