//! Keeps other web sites from using the server through a visitor's browser.

use std::net::IpAddr;

use http::{Method, header, request::Parts, uri::Authority};

/// Who may call the server, by the name that they call it.
#[derive(Clone, Debug)]
pub enum Audience {
    /// `localhost` and loopback addresses.
    ThisComputer,
    /// Those, any address written as numbers, and this name.
    Network { name: String },
}

impl Audience {
    /// The name that the request calls the server by, if it is one of ours.
    pub(crate) fn check_host<'a>(&self, head: &'a Parts) -> Result<&'a str, &'static str> {
        let host =
            head.headers.get(header::HOST).ok_or("the request has no Host header")?.to_str().unwrap_or("?");
        // A hostile site can point its own name at this computer, but cannot hide that name from the Host header.
        if !host.parse().is_ok_and(|authority: Authority| !host.contains('@') && self.knows(authority.host()))
        {
            return Err(
                "this server does not answer to that host name; start it with --host NAME to allow one",
            );
        }
        Ok(host)
    }

    pub(crate) fn check(&self, head: &Parts) -> Result<(), &'static str> {
        let text = |name: &str| head.headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = self.check_host(head)?;
        let foreign_origin =
            text(header::ORIGIN.as_str()).is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
        let foreign_site = text("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
        let followed_link = head.method == Method::GET && text("sec-fetch-dest") == Some("document");
        if foreign_origin || (foreign_site && !followed_link) {
            return Err("requests from other sites are refused; --allow-origin opens /move to one");
        }
        Ok(())
    }

    fn knows(&self, host: &str) -> bool {
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>().ok();
        host.eq_ignore_ascii_case("localhost")
            || match self {
                Self::ThisComputer => address.is_some_and(|address| address.is_loopback()),
                Self::Network { name } => address.is_some() || host.eq_ignore_ascii_case(name),
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(audience: &Audience, method: &str, headers: &[(&str, &str)]) -> bool {
        let request =
            headers.iter().fold(http::Request::builder().method(method), |request, (name, value)| {
                request.header(*name, *value)
            });
        audience.check(&request.body(()).unwrap().into_parts().0).is_ok()
    }

    #[test]
    fn only_expected_names_are_answered() {
        let network = Audience::Network { name: "desk.example".into() };
        for (host, on_loopback, on_network) in [
            ("127.0.0.1:2048", true, true),
            ("[::1]:2048", true, true),
            ("LocalHost", true, true),
            ("192.0.2.7:2048", false, true),
            ("desk.example:2048", false, true),
            ("localhost.other.example", false, false),
            ("other.example@localhost", false, false),
            ("", false, false),
        ] {
            assert_eq!(allows(&Audience::ThisComputer, "GET", &[("host", host)]), on_loopback, "{host}");
            assert_eq!(allows(&network, "GET", &[("host", host)]), on_network, "{host}");
        }
    }

    #[test]
    fn other_sites_may_link_to_the_page_and_nothing_more() {
        let allows = |method, headers: &[_]| {
            allows(&Audience::ThisComputer, method, &[&[("host", "localhost:2048")], headers].concat())
        };
        assert!(allows("POST", &[("origin", "http://localhost:2048"), ("sec-fetch-site", "same-origin")]));
        assert!(allows("GET", &[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")]));
        assert!(!allows("GET", &[("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "script")]));
        assert!(!allows("POST", &[("origin", "http://localhost:3000")]));
        assert!(!allows("POST", &[("origin", "null")]));
    }
}
