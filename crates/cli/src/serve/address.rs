//! Where the server can be reached.

use std::{
    io::{self, Read, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs},
    time::Duration,
};

use twenty48_host::{IDENTITY, IDENTITY_PATH};

pub fn resolve(host: &str) -> io::Result<IpAddr> {
    let addresses = (host.trim_matches(['[', ']']), 0).to_socket_addrs()?;
    // IPv4 first, so that `localhost` is the default address, with its saved games.
    addresses
        .map(|address| address.ip())
        .min_by_key(IpAddr::is_ipv6)
        .ok_or_else(|| io::ErrorKind::NotFound.into())
}

pub fn url(address: SocketAddr) -> String {
    format!("http://{address}/")
}

pub fn from_this_computer(mut bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        bound.set_ip(if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    bound
}

pub fn from_a_phone(bound: SocketAddr) -> Vec<SocketAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    reachable(
        bound,
        interfaces.iter().filter(|interface| interface.is_oper_up()).map(|interface| interface.ip()),
    )
}

fn reachable(bound: SocketAddr, interfaces: impl Iterator<Item = IpAddr>) -> Vec<SocketAddr> {
    let is_routable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let is_served =
        |ip: &IpAddr| *ip == bound.ip() || (bound.ip().is_unspecified() && ip.is_ipv4() == bound.is_ipv4());
    let mut ips: Vec<_> = interfaces.filter(is_routable).filter(is_served).collect();
    // Home networks use 192.168, while containers and VPNs tend to use the other private ranges.
    ips.sort_by_key(|ip| !matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168])));
    ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

/// Whether this release of twenty48 is what answers at `address`.
pub fn holds_twenty48(address: SocketAddr) -> bool {
    const PATIENCE: Duration = Duration::from_millis(500);
    let ask = || -> io::Result<String> {
        let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(format!("GET {IDENTITY_PATH} HTTP/1.0\r\nHost: {address}\r\n\r\n").as_bytes())?;
        io::read_to_string(stream.take(1024))
    };
    ask().is_ok_and(|reply| reply.split_once("\r\n\r\n").is_some_and(|(_, body)| body == IDENTITY))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_is_offered_the_addresses_that_it_can_reach() {
        let interfaces = ["127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.20", "fe80::1", "2001:db8::7"];
        let offered = |bound: &str| {
            let addresses =
                reachable(bound.parse().unwrap(), interfaces.iter().map(|ip| ip.parse().unwrap()));
            addresses.into_iter().map(url).collect::<Vec<_>>()
        };
        assert_eq!(offered("0.0.0.0:2048"), ["http://192.168.1.20:2048/", "http://172.17.0.1:2048/"]);
        assert_eq!(offered("192.168.1.20:9"), ["http://192.168.1.20:9/"]);
        assert_eq!(offered("[::]:2048"), ["http://[2001:db8::7]:2048/"]);
        assert!(offered("127.0.0.1:2048").is_empty());
    }
}
