//! What the command needs of a trainer.

use std::{fs::File, io};

use anyhow::Result;
use twenty48_ai::Machine;
use twenty48_train::Curve;

pub trait Training {
    fn moves(&self) -> u64;
    fn seconds(&self) -> f64;
    fn share_done(&self) -> f64;
    fn curve(&self) -> &Curve;
    /// Trains for about a second. `warn` is told of what went wrong but need not stop it.
    fn round(&mut self, machine: &Machine, warn: &dyn Fn(anyhow::Error)) -> Result<()>;
    fn write_checkpoint(&self, file: &mut File) -> io::Result<()>;
    /// The finished network's file.
    fn network(&mut self, machine: &Machine) -> Result<Vec<u8>>;

    /// What its line of progress says besides the score.
    fn news(&self) -> Option<String> {
        None
    }
}
