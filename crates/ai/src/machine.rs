//! What the players may use of the computer.

use std::{sync::Arc, time::Duration};

use twenty48_boards::{InstructionSet, Workers};
use twenty48_game::Size;
use twenty48_tables::{Effort, News, Problem, Shelf, Table};

use crate::{OwnAi, Stop, Weights};

/// The threads, vector instructions, clock and files that players think with.
#[derive(Clone)]
pub struct Machine {
    pub workers: Workers,
    pub instructions: InstructionSet,
    /// Time since any fixed moment. A browser has no `Instant`, so the caller supplies it.
    pub clock: fn() -> Duration,
    /// Gives the default network for a size, when a player first needs it. The static site has none until it is downloaded.
    pub network: Arc<dyn Fn(Size) -> Option<Weights> + Send + Sync>,
    pub tables: Arc<Shelf>,
    /// Is told of a table's progress, and of damage to one.
    pub report: Arc<dyn Fn(News) + Send + Sync>,
    pub guest: Option<Arc<OwnAi>>,
}

impl Machine {
    /// Finds a table, or makes one that is quick to make.
    pub fn table_at_once(&self, problem: &Problem) -> Result<Option<Arc<Table>>, twenty48_tables::Error> {
        if problem.is_quick() {
            self.solve(problem, &|| false).map(Some)
        } else {
            self.tables.find(problem, &*self.report)
        }
    }

    /// Finds a table, or else makes it.
    pub fn solve(&self, problem: &Problem, stop: Stop) -> Result<Arc<Table>, twenty48_tables::Error> {
        let Self { workers, instructions, report, .. } = self;
        self.tables.make(problem, Effort { workers, instructions: *instructions, stop, report: &**report })
    }
}

#[cfg(not(target_family = "wasm"))]
impl Machine {
    pub fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    /// This computer, with `threads` threads, the operating system's clock and the embedded network. It keeps
    /// its tables in memory.
    pub fn native(threads: usize, instructions: InstructionSet) -> Result<Self, crate::SetupError> {
        static EPOCH: std::sync::LazyLock<std::time::Instant> =
            std::sync::LazyLock::new(std::time::Instant::now);
        Ok(Self {
            workers: Workers::new(threads).map_err(crate::SetupError)?,
            instructions,
            clock: || EPOCH.elapsed(),
            network: Arc::new(Weights::embedded_for),
            tables: Shelf::in_memory().into(),
            report: Arc::new(|_| {}),
            guest: None,
        })
    }

    /// With the tables that the user's programs share.
    pub fn with_cache(self) -> Self {
        Self { tables: Shelf::in_cache().into(), ..self }
    }
}
