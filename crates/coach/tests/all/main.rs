mod common;
mod import;
mod late_boards;
mod practice;
mod review;
