//! `twenty48 serve`.

mod address;

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use anyhow::{Context, Result};
use twenty48_ai::{InstructionSet, Weights};
use twenty48_host::{AllowedOrigin, Audience, Host, TileFolder};
use twenty48_network::Stages;
use twenty48_train::open_network;

use crate::{
    engine::{CommandLine, Engine, Errors},
    failure::bad_input,
    options::Threads,
    output::note,
};

/// Trying the same few ports each time keeps the address, and so the saved games, the same too.
const NEARBY_PORTS: u16 = 20;
/// Windows reserves ports by the hundred, so these distances from the wanted port are tried next.
const FAR_PORTS: [u16; 3] = [1000, 10_000, 20_000];

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Options {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 2048)]
    port: u16,
    /// The address to listen on; plain --host lets a phone on the same network play
    #[arg(long, default_value = "127.0.0.1", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    host: String,
    /// Show the pictures in DIR on the tiles
    #[arg(long, value_name = "DIR")]
    tiles: Option<PathBuf>,
    /// A network other than the embedded one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Where each later weight set of a TDL2048 network starts, as in 16384,24576
    #[arg(long, value_name = "TILES", requires = "weights")]
    stages: Option<Stages>,
    /// A program of your own to put among the players, as arena takes it
    #[arg(long, value_name = "CMD")]
    engine: Option<CommandLine>,
    /// A site whose pages may call /move, such as https://example.org; may be repeated
    #[arg(long, value_name = "SITE", value_delimiter = ',')]
    allow_origin: Vec<AllowedOrigin>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options, instructions: InstructionSet) -> Result<()> {
    let ip = address::resolve(&options.host)
        .map_err(|error| bad_input(format!("--host {:?}: {error}", options.host)))?;
    let open_folder = |path: &PathBuf| {
        TileFolder::open(path).map_err(|error| bad_input(format!("--tiles {path:?}: {error}")))
    };
    let tiles = options.tiles.as_ref().map(open_folder).transpose()?;
    let network =
        options.weights.as_ref().map(|path| open_network(path, options.stages.as_ref())).transpose()?;
    let allowed_origins = options.allow_origin.clone();
    // A server that is already running may not have these pictures, these weights, this engine or a way in for phones and sites.
    let is_plain =
        tiles.is_none() && network.is_none() && options.engine.is_none() && allowed_origins.is_empty();
    let may_share = ip.is_loopback() && is_plain;
    let listener = match claim_port(ip, options.port, may_share)? {
        Claim::Listening(listener) => listener,
        Claim::AlreadyServed(served) => {
            let url = address::url(address::from_this_computer(served));
            writeln!(io::stdout(), "twenty48 is already running at {url}")?;
            open_browser(options, &url);
            return Ok(());
        }
    };

    let bound = listener.local_addr()?;
    let is_private =
        ip.is_loopback() && (options.host == "localhost" || options.host.contains(&ip.to_string()));
    let audience =
        if is_private { Audience::ThisComputer } else { Audience::Network { name: options.host.clone() } };
    let mut machine = options.threads.machine(instructions)?;
    // The page shows the progress.
    machine.report = Arc::new(crate::table_news::damage_only);
    if let Some(own) = network {
        machine.network =
            Arc::new(
                move |size| {
                    if own.plays(size) { Some(own.clone()) } else { Weights::embedded_for(size) }
                },
            );
    }
    if let Some(command) = options.engine.clone() {
        let watched = Engine::watched(command, Errors::Echoed);
        machine.guest = Some(watched.clone());
        ctrlc::set_handler(move || {
            Engine::close(&watched);
            std::process::exit(0);
        })?;
    }
    let host = Host { engine: twenty48_api::Engine::new(machine), audience, allowed_origins, tiles };

    let url = address::url(address::from_this_computer(bound));
    let mut lines = vec![format!("Play at {url}")];
    lines.extend(
        address::from_a_phone(bound)
            .into_iter()
            .map(|address| format!("On a phone: {}", address::url(address))),
    );
    writeln!(io::stdout(), "{}", lines.join("\n"))?;
    note("Press Ctrl-C to stop. Games are saved in the browser.");
    open_browser(options, &url);
    Ok(twenty48_host::serve(listener, host, &AtomicBool::new(false))?)
}

enum Claim {
    Listening(TcpListener),
    AlreadyServed(SocketAddr),
}

/// The last, 0, is any free one.
fn ports_to_try(wanted: u16) -> impl Iterator<Item = u16> {
    (0..=NEARBY_PORTS).chain(FAR_PORTS).filter_map(move |distance| wanted.checked_add(distance)).chain([0])
}

/// Windows denies a port that Hyper-V or WSL has reserved. Elsewhere a denial means that the port needs privileges.
fn is_taken(error: io::ErrorKind, is_windows: bool) -> bool {
    error == io::ErrorKind::AddrInUse || (is_windows && error == io::ErrorKind::PermissionDenied)
}

fn claim_port(ip: IpAddr, wanted: u16, may_share: bool) -> Result<Claim> {
    for port in ports_to_try(wanted) {
        let address = SocketAddr::new(ip, port);
        let claim = match TcpListener::bind(address) {
            Ok(listener) => Claim::Listening(listener),
            Err(error) if !is_taken(error.kind(), cfg!(windows)) => {
                return Err(error).with_context(|| format!("cannot listen on {address}"));
            }
            Err(_) if may_share && address::holds_twenty48(address) => Claim::AlreadyServed(address),
            Err(_) => continue,
        };
        if port != wanted {
            note(format_args!(
                "Port {wanted} is taken, so this is another one. Browsers keep saved games by address: \
                 any that you played on port {wanted} stay there. To bring them along once it is free, \
                 press \"Back up everything\" in My games there, and drop that file on this page."
            ));
        }
        return Ok(claim);
    }
    anyhow::bail!("every port of {ip} is taken")
}

fn open_browser(options: &Options, url: &str) {
    if !options.no_open && open::that_detached(url).is_err() {
        note("No browser could be opened: go to that address yourself.");
    }
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{AddrInUse, AddrNotAvailable, PermissionDenied};

    use super::*;

    #[test]
    fn a_denied_port_is_passed_over_on_windows_alone() {
        let passed_over = |is_windows| {
            [AddrInUse, PermissionDenied, AddrNotAvailable].map(|error| is_taken(error, is_windows))
        };
        assert_eq!(passed_over(true), [true, true, false]);
        assert_eq!(passed_over(false), [true, false, false]);
    }

    #[test]
    fn a_reserved_range_still_leaves_the_same_port_each_time() {
        assert_eq!(ports_to_try(2048).find(|port| !(2000..2200).contains(port)), Some(3048));
        assert!(ports_to_try(u16::MAX).eq([u16::MAX, 0]));
    }
}
