//! Writes a shrunk network again, with a book of endgames. It first solves those that are not in the cache.
//!
//!     cargo run --release -p twenty48-train --example book -- small.safetensors --out booked.safetensors

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use twenty48_ai::{Endgame, InstructionSet, Machine};
use twenty48_system::files;
use twenty48_train::{BookMaker, open_network};

#[derive(Parser)]
struct Options {
    network: PathBuf,
    #[arg(long)]
    out: PathBuf,
    /// The most that the book may take
    #[arg(long, default_value_t = 3_999_000)]
    bytes: usize,
    /// Of the boards that one endgame meets less often than this, only a sample is followed
    #[arg(long, default_value_t = 2e-6)]
    least_visits: f32,
    /// Choose it so that a few more boards are found than fit
    #[arg(long, default_value_t = 1e-7)]
    least_worth: f32,
}

fn main() -> Result<()> {
    let Options { network, out, bytes, least_visits, least_worth } = Options::parse();
    files::check_free(&out)?;
    let machine = Machine::native(Machine::cores(), InstructionSet::fastest())?.with_cache();
    let network = open_network(&network, None)?;
    let network = network.tuples().context("a neural network cannot have a book")?;
    let mut draft = network.to_draft().context("TDL2048's weights cannot have a book")?;
    let (book, kept, found) =
        BookMaker { bytes, least_visits, least_worth }.run(network, &Endgame::ALL, &machine)?;
    println!("The book has {kept} of the {found} boards that were found, in {} bytes.", book.bytes());
    draft.book = book;
    files::create(&out, &draft.to_sparse_file())
}
