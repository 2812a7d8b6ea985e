//! Every kind of file that a network can be taken from.

use std::{path::Path, sync::Arc};

use anyhow::{Result, ensure};
use twenty48_ai::Weights;
use twenty48_game::Size;
use twenty48_network::{Network, Stages, file, memory::Bytes};
use twenty48_neural::Net;
use twenty48_system::failure::bad_input;

use crate::{Checkpoint, symmetries};

/// In place of a file's name.
pub const EMBEDDED: &str = "embedded";

/// The word `embedded` is the network that ships for 4×4.
pub fn open_network(path: &Path, stages: Option<&Stages>) -> Result<Weights> {
    open_network_for(Size::CLASSIC, path, stages)
}

/// The word `embedded` is the network that ships for `size`, or else that for 4×4.
pub fn open_network_for(size: Size, path: &Path, stages: Option<&Stages>) -> Result<Weights> {
    if path == Path::new(EMBEDDED) {
        return Ok(Weights::embedded_for(size).unwrap_or_else(|| Weights::Neural(Net::embedded())));
    }
    let open = || read_network(file::map(path)?, stages);
    open().map_err(|error| bad_input(format!("cannot use the weights {path:?}: {error:#}")))
}

pub fn open_neural(path: &Path) -> Result<Arc<Net>> {
    match open_network(path, None)? {
        Weights::Neural(net) => Ok(net),
        Weights::Tuples(_) => {
            Err(bad_input(format!("a neural network is needed, and {path:?} has n-tuples")))
        }
    }
}

pub fn read_network(file: Bytes, stages: Option<&Stages>) -> Result<Weights> {
    if Net::is_likely(&file) {
        ensure!(stages.is_none(), "a neural network has no weight sets, so it takes no stages");
        return Ok(Weights::Neural(Net::from_bytes(&file)?.into()));
    }
    let mut network = if Checkpoint::is_likely(&file) {
        Network::from_bytes(Box::new(Checkpoint::read(&file)?.resume()?.draft()?.to_whole_file()))?
    } else {
        Network::recognise(file, stages)?
    };
    symmetries::settle(&mut network);
    Ok(Weights::Tuples(network.into()))
}
