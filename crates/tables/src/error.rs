#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked for is not a problem that can be solved.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Damaged(&'static str),
    #[error("it has version {0}, which needs a newer twenty48")]
    Newer(u64),
    /// With the share of the work that is done and kept.
    #[error("the solver was stopped at {:.0}%", .0 * 100.0)]
    Stopped(f64),
    #[error("the board is too far from the table's positions to be worked out")]
    NotCovered,
    /// In bytes.
    #[error("the table needs up to {} MB of disk space, and {} MB is free", .needed.div_ceil(1_000_000), .free / 1_000_000)]
    NoRoom { needed: u64, free: u64 },
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
