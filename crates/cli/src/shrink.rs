//! `twenty48 shrink`.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use indicatif::{DecimalBytes, ProgressBar};
use twenty48_ai::InstructionSet;
use twenty48_network::file;
use twenty48_train::{Shrink, open_network};

use crate::{
    failure::bad_input,
    files,
    options::parse_count,
    output::{note, print},
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  twenty48 shrink full.safetensors --out small.safetensors --bytes 2M")]
pub struct Options {
    /// An n-tuple network from `twenty48 train`
    network: PathBuf,
    /// The small network to make
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most that the file may take
    #[arg(long, value_name = "N", default_value = "8M", value_parser = parse_count)]
    bytes: u64,
    /// The most bytes that its weights may expand to
    #[arg(long, value_name = "N", default_value = "31.8M", value_parser = parse_count)]
    memory: u64,
    /// Moves to play, to find out which weights matter
    #[arg(long, value_name = "N", default_value = "30M", value_parser = parse_count)]
    moves: u64,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    // Opening TDL2048's weights could ask for their stages, only to refuse them afterwards.
    let is_foreign = file::map(&options.network).is_ok_and(|bytes| file::tdl::is_likely(&bytes));
    let draft = if is_foreign {
        None
    } else {
        open_network(&options.network, None)?.tuples().and_then(|network| network.to_draft())
    };
    let draft =
        draft.ok_or_else(|| bad_input("only n-tuple networks from `twenty48 train` can be shrunk"))?;
    files::check_free(&options.out)?;
    if draft.book.bytes() > 0 {
        note("note: its book of endgames is dropped");
    }
    let spinner = ProgressBar::new_spinner().with_message("Finding the weights that matter");
    spinner.enable_steady_tick(Duration::from_millis(200));
    let [file_bytes, memory_bytes] =
        [options.bytes, options.memory].map(|bytes| bytes.try_into().unwrap_or(usize::MAX));
    let file =
        Shrink { file_bytes, memory_bytes, sample_moves: options.moves }.run(draft, instructions.level());
    spinner.finish_and_clear();

    let file =
        file.ok_or_else(|| bad_input("--bytes or --memory leaves no room for any weight of this network"))?;
    files::create(&options.out, &file)?;
    Ok(print(&format!("Wrote {:?} ({}).", options.out, DecimalBytes(file.len() as u64)))?)
}
