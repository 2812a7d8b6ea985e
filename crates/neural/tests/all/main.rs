//! The network against a plain one that is written from `docs/formats.md`, and its files.

mod files;
mod plain;
mod ratings;
