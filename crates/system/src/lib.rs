//! What the programs ask of the operating system: files, settings, output and exit codes. Internal to twenty48:
//! anything here may change in any release.

mod drafts;
pub mod failure;
pub mod files;
pub mod lines;
pub mod output;
pub mod settings;
