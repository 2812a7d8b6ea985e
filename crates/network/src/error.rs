/// Why a shape or a file of weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl Error {
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}
