//! Is there room to train a network, or to make a table?

use std::{io, path::Path};

use anyhow::{Result, bail};
use indicatif::DecimalBytes;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};
use twenty48_tables::Estimate;
use twenty48_train::TrainingRecipe;

pub struct Amounts {
    memory: u64,
    /// It counts what is mapped and never touched, and `ulimit` may limit it.
    address_space: u64,
    disk: u64,
}

/// A thread's stack, and the heap that glibc maps for it.
const THREAD_ADDRESS_SPACE: u64 = 66 << 20;

impl Amounts {
    /// If every weight is visited. A checkpoint is put together in memory, and written beside the one before it
    /// and the best network so far.
    pub fn to_train(recipe: &TrainingRecipe, threads: usize) -> Self {
        let checkpoint = recipe.table_bytes() + recipe.table_bytes() / 32;
        let shared = recipe.table_bytes() + checkpoint.max(4 * recipe.network_bytes());
        Self {
            memory: shared + recipe.copy_bytes(threads),
            // The copies are mapped for any number of threads.
            address_space: shared + recipe.copy_bytes(usize::MAX) + threads as u64 * THREAD_ADDRESS_SPACE,
            disk: 2 * checkpoint + recipe.network_bytes(),
        }
    }

    /// The cache sees to the disk, where it may first make room.
    pub fn to_solve(estimate: &Estimate) -> Self {
        Self { memory: estimate.memory_bytes, address_space: estimate.memory_bytes, disk: 0 }
    }

    /// `reused` is the space in `folder` that earlier work takes, and that counts as free.
    pub fn free(folder: &Path, reused: u64) -> io::Result<Self> {
        let system = System::new_with_specifics(
            RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
        );
        // A container's own figure for free memory leaves out cached files, which it would give up.
        let container =
            system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        // Zero means that the system does not say.
        let memory =
            Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX).min(container);
        let disk = fs4::available_space(folder)? + reused;
        Ok(Self { memory, address_space: free_address_space(), disk })
    }

    pub fn check_within(&self, free: &Self, what_it_is: &str, remedy: &str) -> Result<()> {
        for (what, needed, free) in [
            ("address space (see ulimit -v and -d)", self.address_space, free.address_space),
            ("memory", self.memory, free.memory),
            ("disk space", self.disk, free.disk),
        ] {
            if needed > free {
                bail!(
                    "{what_it_is} needs up to {} of {what}, and {} is free: {remedy}",
                    DecimalBytes(needed),
                    DecimalBytes(free)
                );
            }
        }
        Ok(())
    }
}

#[cfg(unix)]
fn free_address_space() -> u64 {
    use rustix::process::{Resource, getrlimit};
    use sysinfo::{Pid, Process, ProcessesToUpdate};

    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let Some(limit) = limits.into_iter().flatten().min() else { return u64::MAX };
    let (mut system, this) = (System::new(), Pid::from_u32(std::process::id()));
    system.refresh_processes(ProcessesToUpdate::Some(&[this]), false);
    limit.saturating_sub(system.process(this).map_or(0, Process::virtual_memory))
}

#[cfg(not(unix))]
fn free_address_space() -> u64 {
    u64::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_both_amounts() {
        let needed = Amounts { memory: 1_500_000_000, address_space: 0, disk: 2_000_000_000 };
        let refusal = |memory, disk| {
            needed
                .check_within(&Amounts { memory, address_space: 0, disk }, "it", "wait")
                .map_err(|error| error.to_string())
        };
        assert!(
            refusal(1_000_000_000, u64::MAX).unwrap_err().contains("1.50 GB of memory, and 1.00 GB is free")
        );
        assert!(
            refusal(u64::MAX, 5_000_000).unwrap_err().contains("2.00 GB of disk space, and 5.00 MB is free")
        );
        assert_eq!(refusal(1_500_000_000, 2_000_000_000), Ok(()));
    }
}
