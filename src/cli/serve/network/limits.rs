//! How much one address may ask of the server, and how much all of them may.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// macOS lets a program open 256 files and connections in all.
const MOST_CONNECTIONS: usize = 224;
const MOST_CONNECTIONS_OF_ONE: usize = 96;

const REQUESTS: Pace = Pace { interval: Duration::from_millis(10), burst: 300 };
const WRONG_CODES: Pace = Pace { interval: Duration::from_secs(1), burst: 10 };

/// One thing in each interval, after a first burst.
struct Pace {
    interval: Duration,
    burst: u32,
}

impl Pace {
    /// `paid_off` is when all that has been used so far will have been made up for.
    fn allows(&self, paid_off: Instant) -> bool {
        paid_off.saturating_duration_since(Instant::now()) <= self.interval * (self.burst - 1)
    }

    fn charge(&self, paid_off: &mut Instant) {
        *paid_off = Instant::now().max(*paid_off) + self.interval;
    }
}

struct Visitor {
    connections: usize,
    requests_paid_off: Instant,
    wrong_codes_paid_off: Instant,
}

#[derive(Default)]
pub struct Limits(Mutex<HashMap<IpAddr, Visitor>>);

/// A connection counts for as long as this is held.
pub struct Admission<'a> {
    limits: &'a Limits,
    peer: IpAddr,
}

impl Drop for Admission<'_> {
    fn drop(&mut self) {
        self.limits.with_visitor(self.peer, |visitor| visitor.connections -= 1);
    }
}

impl Limits {
    fn visitors(&self) -> MutexGuard<'_, HashMap<IpAddr, Visitor>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_visitor<T>(&self, peer: IpAddr, work: impl FnOnce(&mut Visitor) -> T) -> T {
        let now = Instant::now();
        let newcomer = Visitor { connections: 0, requests_paid_off: now, wrong_codes_paid_off: now };
        work(self.visitors().entry(peer).or_insert(newcomer))
    }

    fn connections(&self) -> usize {
        self.visitors().values().map(|visitor| visitor.connections).sum()
    }

    pub fn has_connections(&self) -> bool {
        self.connections() > 0
    }

    pub fn admit(&self, peer: IpAddr) -> Option<Admission<'_>> {
        let now = Instant::now();
        self.visitors().retain(|_, visitor| {
            visitor.connections > 0 || visitor.requests_paid_off.max(visitor.wrong_codes_paid_off) > now
        });
        let has_room = self.connections() < MOST_CONNECTIONS;
        self.with_visitor(peer, |visitor| {
            if !has_room || visitor.connections >= MOST_CONNECTIONS_OF_ONE {
                return None;
            }
            visitor.connections += 1;
            Some(Admission { limits: self, peer })
        })
    }

    /// Counts a request, unless the address must wait. After too many wrong codes even the right one must wait, since
    /// the guessing would not be slowed otherwise.
    pub fn take_request(&self, peer: IpAddr) -> bool {
        self.with_visitor(peer, |visitor| {
            let is_allowed = REQUESTS.allows(visitor.requests_paid_off)
                && WRONG_CODES.allows(visitor.wrong_codes_paid_off);
            if is_allowed {
                REQUESTS.charge(&mut visitor.requests_paid_off);
            }
            is_allowed
        })
    }

    /// A move that the table was waiting for is never one too many.
    pub fn refund_request(&self, peer: IpAddr) {
        self.with_visitor(peer, |visitor| visitor.requests_paid_off -= REQUESTS.interval);
    }

    pub fn note_wrong_code(&self, peer: IpAddr) {
        self.with_visitor(peer, |visitor| WRONG_CODES.charge(&mut visitor.wrong_codes_paid_off));
    }
}
