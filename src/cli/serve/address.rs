//! Chooses the address at which phones reach the table, and listens there.
//!
//! A computer often has several private addresses, and a phone can reach only the one on the real network. The others
//! belong to VPNs, containers and virtual machines.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;

use super::keys::TableCode;
use crate::text::{Error, Result};

const USUAL_PORT: u16 = 2121;

/// How Linux and macOS start the names of adapters that are not physical.
const VIRTUAL_PREFIXES: [&str; 24] = [
    "awdl", "br-", "bridge", "cali", "cni", "docker", "feth", "flannel", "ham", "incus", "ipsec", "llw",
    "lxc", "lxd", "podman", "ppp", "tap", "tun", "utun", "vbox", "veth", "vm", "wg", "zt",
];
/// Words that any system has in such names.
const VIRTUAL_WORDS: [&str; 12] = [
    "bluetooth",
    "hamachi",
    "hyper-v",
    "lynx",
    "mullvad",
    "tailscale",
    "tunnel",
    "vir",
    "vpn",
    "warp",
    "wireguard",
    "zerotier",
];

/// One IPv4 address of a network adapter that is up.
#[derive(Clone, Debug, PartialEq)]
pub struct Adapter {
    pub name: String,
    pub address: Ipv4Addr,
    /// The system says that it is a tunnel, or that no device is behind it.
    is_known_to_be_virtual: bool,
}

impl Adapter {
    fn all() -> Vec<Adapter> {
        let adapter = |interface: if_addrs::Interface| {
            let IpAddr::V4(address) = interface.ip() else { return None };
            let folder = Path::new("/sys/class/net").join(&interface.name);
            let lacks_device = folder.exists() && !folder.join("device").exists();
            let is_known_to_be_virtual = interface.is_p2p() || lacks_device;
            Some(Adapter { name: interface.name, address, is_known_to_be_virtual })
        };
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        interfaces.filter(if_addrs::Interface::is_oper_up).filter_map(adapter).collect()
    }

    fn is_physical(&self) -> bool {
        let name = self.name.to_lowercase();
        !self.is_known_to_be_virtual
            && !VIRTUAL_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            && !VIRTUAL_WORDS.iter().any(|word| name.contains(word))
    }

    /// The lowest is the likeliest to share a network with the phones.
    fn rank(&self) -> impl Ord + use<> {
        let [network, .., machine] = self.address.octets();
        // A computer takes the first address of a network that it has made itself, as for a virtual machine.
        let is_own_network = machine == 1;
        let is_wireless = ["wl", "wi"].iter().any(|prefix| self.name.to_lowercase().starts_with(prefix));
        // Most home routers hand out 192.168.x.x.
        (is_own_network, !is_wireless, network != 192)
    }
}

/// The best private address of a physical adapter, if there is one, and all the other private addresses.
fn choose(mut adapters: Vec<Adapter>) -> (Option<Adapter>, Vec<Adapter>) {
    adapters.retain(|adapter| adapter.address.is_private());
    adapters.sort_by_key(Adapter::rank);
    let chosen = adapters.iter().position(Adapter::is_physical).map(|place| adapters.remove(place));
    (chosen, adapters)
}

pub struct Listening {
    pub listeners: Vec<TcpListener>,
    /// The address that people are given.
    address: SocketAddr,
    others: Vec<Adapter>,
}

/// The way in to a table.
#[derive(Clone)]
pub struct Entrance {
    pub address: SocketAddr,
    pub code: TableCode,
    /// The private addresses at which the table could be served instead.
    pub others: Vec<Adapter>,
}

impl Listening {
    pub fn entrance(&self, code: &TableCode) -> Entrance {
        Entrance { address: self.address, code: code.clone(), others: self.others.clone() }
    }
}

impl Entrance {
    pub fn url(&self) -> String {
        format!("http://{}/{}", self.address, self.code)
    }
}

/// `earlier_port` is where a saved table was served. Its phones are still trying there.
pub fn listen(wanted: Option<SocketAddr>, earlier_port: Option<u16>) -> Result<Listening> {
    let must_choose = wanted.is_none_or(|wanted| wanted.ip().is_unspecified());
    let (chosen, others) = choose(if must_choose { Adapter::all() } else { Vec::new() });
    let loopback = IpAddr::from(Ipv4Addr::LOCALHOST);
    let chosen = chosen.map(|adapter| IpAddr::from(adapter.address));
    let (addresses, ports): (Vec<IpAddr>, Vec<u16>) = match wanted {
        Some(wanted) if wanted.port() > 0 => (vec![wanted.ip()], vec![wanted.port()]),
        Some(wanted) => (vec![wanted.ip()], earlier_port.into_iter().chain([0]).collect()),
        None => (chosen.into_iter().chain([loopback]).collect(), vec![earlier_port.unwrap_or(USUAL_PORT), 0]),
    };

    let mut bound = bind(&addresses, ports[0]);
    for &port in &ports[1..] {
        bound = bound.or_else(|_| bind(&addresses, port));
    }
    let (listeners, port) =
        bound.map_err(|fault| cannot_listen(SocketAddr::new(addresses[0], ports[0]), &fault))?;
    let given = if must_choose { chosen.unwrap_or(loopback) } else { addresses[0] };
    Ok(Listening { listeners, address: SocketAddr::new(given, port), others })
}

/// Listens at one port of each address. Returns that port too, since port 0 stands for any.
fn bind(addresses: &[IpAddr], mut port: u16) -> io::Result<(Vec<TcpListener>, u16)> {
    let mut listeners = Vec::new();
    for &address in addresses {
        let listener = TcpListener::bind((address, port))?;
        port = listener.local_addr()?.port();
        listeners.push(listener);
    }
    Ok((listeners, port))
}

fn cannot_listen(address: SocketAddr, fault: &io::Error) -> Error {
    Error::new(format!("cannot listen at {address}: {fault}")).note(match fault.kind() {
        io::ErrorKind::AddrNotAvailable => "give --listen an address of this computer, or leave --listen out",
        _ => "give --listen another port; port 0 picks a free one",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each adapter is a name and an address. A name that ends in `!` is one that the system knows to be virtual.
    fn choice(adapters: &[(&str, &str)]) -> (Option<String>, Vec<String>) {
        let adapter = |&(name, address): &(&str, &str)| Adapter {
            name: name.trim_end_matches('!').to_owned(),
            address: address.parse().unwrap(),
            is_known_to_be_virtual: name.ends_with('!'),
        };
        let (chosen, others) = choose(adapters.iter().map(adapter).collect());
        (chosen.map(|each| each.name), others.into_iter().map(|each| each.name).collect())
    }

    #[test]
    fn the_real_network_is_chosen_over_containers_and_tunnels_in_any_order() {
        let linux = [
            ("lo!", "127.0.0.1"),
            ("docker0!", "172.17.0.1"),
            ("virbr0!", "192.168.122.1"),
            ("work!", "192.168.200.7"),
            ("enp3s0", "10.0.0.23"),
        ];
        let macos = [("utun4", "192.168.9.2"), ("bridge100", "192.168.64.1"), ("en0", "172.20.10.3")];
        let windows = [
            ("vEthernet (WSL)", "172.29.96.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("NordLynx", "10.5.0.2"),
            ("OpenVPN Data Channel Offload", "192.168.77.6"),
            ("VMware Network Adapter VMnet8", "192.168.40.2"),
            ("Ethernet", "10.1.1.40"),
        ];
        for adapters in [&linux[..], &macos, &windows] {
            let real = adapters.last().unwrap().0;
            let mut adapters = adapters.to_vec();
            for _ in 0..adapters.len() {
                adapters.rotate_left(1);
                assert_eq!(choice(&adapters).0.as_deref(), Some(real));
            }
        }
    }

    #[test]
    fn a_wireless_adapter_comes_before_a_wired_one_which_is_listed() {
        let (chosen, others) = choice(&[("eth0", "192.168.5.9"), ("wlan0", "10.0.0.8")]);
        assert_eq!(chosen.as_deref(), Some("wlan0"));
        assert_eq!(others, ["eth0"]);
    }

    #[test]
    fn a_public_address_is_neither_chosen_nor_listed() {
        let adapters = [("eth0", "203.0.113.9"), ("eth1", "169.254.3.4"), ("wwan0", "100.64.1.2")];
        assert_eq!(choice(&adapters), (None, Vec::new()));
    }

    #[test]
    fn with_only_virtual_adapters_none_is_chosen_and_all_are_listed() {
        let (chosen, others) = choice(&[("eth0!", "172.17.0.2"), ("tun0", "10.8.0.6")]);
        assert_eq!(chosen, None);
        assert_eq!(others, ["eth0", "tun0"]);
    }
}
