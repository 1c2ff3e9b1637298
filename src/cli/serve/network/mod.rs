//! Takes connections and speaks HTTP on them, on a thread of its own.

mod gate;
mod limits;
mod page;
mod routes;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;

use super::address::Entrance;
use super::errands::Inbox;
use super::keys::TableCode;
use crate::text::{Error, Result};
use gate::Gate;
use limits::Limits;

/// A connection is closed if the head of a request takes longer than this to come, or is larger than this.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 32 << 10;
/// How long the last messages get to reach the phones.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// How long to wait when the system can open no more connections.
const RESPITE: Duration = Duration::from_millis(100);

pub struct Network(Arc<Limits>);

/// What all the connections share.
#[derive(Clone)]
struct Website {
    code: TableCode,
    router: Router,
    limits: Arc<Limits>,
}

pub fn start(listeners: Vec<TcpListener>, entrance: &Entrance, inbox: Inbox) -> Result<Network> {
    let cannot_serve = |fault| Error::new(format!("cannot start the server: {fault}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_serve)?;
    let site = Website {
        code: entrance.code.clone(),
        router: routes::router(entrance, inbox),
        limits: Arc::default(),
    };
    for listener in listeners {
        let _within_runtime = runtime.enter();
        let address = listener.local_addr().map_err(cannot_serve)?;
        listener.set_nonblocking(true).map_err(cannot_serve)?;
        let listener = tokio::net::TcpListener::from_std(listener).map_err(cannot_serve)?;
        runtime.spawn(accept(listener, address, site.clone()));
    }
    thread::Builder::new()
        .spawn(move || runtime.block_on(std::future::pending::<()>()))
        .map_err(cannot_serve)?;
    Ok(Network(site.limits))
}

impl Network {
    /// Gives the screens a moment to take what they have been sent.
    pub fn finish(self) {
        let started = Instant::now();
        while self.0.has_connections() && started.elapsed() < LAST_WORDS {
            thread::sleep(LAST_WORDS / 20);
        }
    }
}

async fn accept(listener: tokio::net::TcpListener, address: SocketAddr, site: Website) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let gate = Gate { site: site.clone(), listener: address.ip(), peer: peer.ip() };
                tokio::spawn(converse(stream, gate));
            }
            Err(_) => tokio::time::sleep(RESPITE).await,
        }
    }
}

async fn converse(stream: TcpStream, gate: Gate) {
    let Some(_place) = gate.site.limits.admit(gate.peer) else { return };
    // Without this, a small message may wait for the last one to be acknowledged.
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
    // A connection that breaks concerns no one else.
    let _ = http.serve_connection(TokioIo::new(stream), service_fn(|request| gate.answer(request))).await;
}
