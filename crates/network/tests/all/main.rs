mod book;
mod common;
mod files;
mod kernels;
