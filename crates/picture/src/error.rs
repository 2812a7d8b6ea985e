use twenty48_game::Size;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no 2048 board was found in the picture")]
    NoBoard,
    #[error("the picture shows more than one board: crop it to one")]
    SeveralBoards,
    #[error("the picture shows a board of {rows}x{columns}, and the largest is {0}x{0}", Size::MAX_SIDE)]
    BoardTooLarge { rows: usize, columns: usize },
    #[error("the picture is over {0} megapixels")]
    TooManyPixels(u64),
    #[error("the picture's file is over {0} MB")]
    FileTooLarge(usize),
    #[error("the picture is in {0} format: save it as PNG, JPEG or WebP")]
    OtherFormat(String),
    #[error("the picture is damaged: {0}")]
    Damaged(String),
}
