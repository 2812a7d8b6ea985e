//! Every kind of file that a network can be taken from.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use twenty48_game::Size;
use twenty48_network::{Network, Stages, file, memory::Bytes};
use twenty48_system::failure::bad_input;

use crate::Checkpoint;

/// The word `embedded` is the network that ships for 4×4.
pub fn open_network(path: &Path, stages: Option<&Stages>) -> Result<Arc<Network>> {
    open_network_for(Size::CLASSIC, path, stages)
}

/// The word `embedded` is the network that ships for `size`, or else that for 4×4.
pub fn open_network_for(size: Size, path: &Path, stages: Option<&Stages>) -> Result<Arc<Network>> {
    if path == Path::new("embedded") {
        return Ok(Network::embedded_for(size).unwrap_or_else(Network::embedded));
    }
    let open = || read_network(file::map(path)?, stages);
    open().map_err(|error| bad_input(format!("cannot use the weights {path:?}: {error:#}")))
}

pub fn read_network(file: Bytes, stages: Option<&Stages>) -> Result<Arc<Network>> {
    if !Checkpoint::is_likely(&file) {
        return Ok(Network::recognise(file, stages)?.into());
    }
    Ok(Network::from_bytes(Box::new(Checkpoint::read(&file)?.resume()?.draft()?.to_whole_file()))?.into())
}
