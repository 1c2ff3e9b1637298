//! What every request must pass before it reaches a route.

use std::convert::Infallible;
use std::net::IpAddr;

use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{Request, StatusCode};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;

use super::Website;
use super::routes::{Rejection, WasAwaited};
use crate::cli::serve::keys::TableCode;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

/// The gate of one connection.
pub struct Gate {
    pub site: Website,
    /// The address that is listened at.
    pub listener: IpAddr,
    pub peer: IpAddr,
}

impl Gate {
    pub async fn answer(&self, request: Request<Incoming>) -> Result<Response, Infallible> {
        let mut response = match self.check(&request) {
            Ok(()) => TowerToHyperService::new(self.site.router.clone()).call(request).await?,
            Err(refusal) => refusal.into_response(),
        };
        if response.extensions().get::<WasAwaited>().is_some() {
            self.site.limits.refund_request(self.peer);
        }
        response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }

    fn check(&self, request: &Request<Incoming>) -> Result<(), Rejection> {
        if !self.site.limits.take_request(self.peer) {
            return Err(Rejection::new(
                StatusCode::TOO_MANY_REQUESTS,
                "That is too many requests. Wait a moment.",
            ));
        }
        let host =
            request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !self.is_own_host(host) {
            let advice =
                "The table does not go by that name. Open the address that the host's terminal shows.";
            return Err(Rejection::new(StatusCode::FORBIDDEN, advice));
        }
        let own_origin = format!("http://{host}");
        if request.headers().get(header::ORIGIN).is_some_and(|origin| *origin != own_origin) {
            return Err(Rejection::new(StatusCode::FORBIDDEN, "Only the table's own page may send that."));
        }
        let code = request.uri().path().split('/').nth(1).unwrap_or_default();
        if !self.site.code.is(code) {
            // A browser asks for such things as `favicon.ico` by itself, and that is no guess.
            if code.len() == TableCode::LENGTH {
                self.site.limits.note_wrong_code(self.peer);
            }
            let advice =
                "There is no table at this address. Ask the host for the address, or scan its code again.";
            return Err(Rejection::new(StatusCode::NOT_FOUND, advice));
        }
        Ok(())
    }

    /// A site on the internet can point a name of its own at this computer. It cannot own `localhost`, or a name that ends
    /// in `.local`.
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host().to_lowercase();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address == self.listener || self.listener.is_unspecified(),
            Err(_) => name == "localhost" || name.ends_with(".local"),
        }
    }
}
