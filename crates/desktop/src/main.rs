//! The page in a native window, with the native engine behind it. It opens no network socket.

#![windows_subsystem = "windows"]

mod app;
mod data_folder;
mod dialogs;
mod events;
#[cfg(target_os = "linux")]
mod graphics;
mod protocol;
#[cfg(any(target_os = "macos", windows))]
mod shutdown;
mod size;
mod window;

use std::process::ExitCode;

use clap::Parser;

/// Opens twenty48 in a window.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Print "playable" and close once the board is drawn; fail if that takes a minute
    #[arg(long)]
    check: bool,
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    graphics::choose();
    let Err(error) = app::run(Options::parse().check) else { return ExitCode::SUCCESS };
    app::complain(error);
    ExitCode::FAILURE
}
