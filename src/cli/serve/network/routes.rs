//! What is served under a table's address: the page, a stream of what its screen shows, and its presses.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::sse::Event;
use axum::response::{IntoResponse, Response, Sse};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::stream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::page;
use crate::cli::serve::address::Entrance;
use crate::cli::serve::errands::{Inbox, PressOutcome, TableErrand};
use crate::cli::serve::keys::{PhoneId, TableCode};

const MAX_PRESS_BYTES: usize = 1 << 10;
const PRESS_TIMEOUT: Duration = Duration::from_secs(5);
/// A screen that falls further behind than this many messages is dropped. When it comes back, it gets the table at once.
const MOST_UNSENT: usize = 32;
/// A stream that has been quiet for this long gets a pulse, so that its phone can tell a quiet table from a lost one.
const PULSE: Duration = Duration::from_secs(1);

const COOKIE: &str = "seat";
const COOKIE_SECONDS: u32 = 365 * 24 * 60 * 60;

/// Marks the response to a press that the table was waiting for.
#[derive(Clone)]
pub struct WasAwaited;

/// A status, and a sentence for the person.
pub struct Rejection(StatusCode, String);

impl Rejection {
    pub fn new(status: StatusCode, sentence: &str) -> Rejection {
        Rejection(status, sentence.to_owned())
    }

    fn table_is_busy() -> Rejection {
        Rejection::new(StatusCode::SERVICE_UNAVAILABLE, "The table cannot take that just now. Try again.")
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

#[derive(Clone)]
struct Reception {
    inbox: Inbox,
    code: TableCode,
}

impl Reception {
    fn hand_in(&self, errand: TableErrand) -> Result<(), Rejection> {
        self.inbox.errands.try_send(errand).map_err(|_| Rejection::table_is_busy())
    }
}

pub fn router(entrance: &Entrance, inbox: Inbox) -> Router {
    let code = &entrance.code;
    let mut router = Router::new()
        .route(&format!("/{code}/events"), get(events))
        .route(&format!("/{code}/press"), post(press))
        .route(&format!("/{code}/here"), post(here));
    for (path, content_type, text) in page::files(entrance) {
        let file = ([(header::CONTENT_TYPE, content_type)], text);
        router = router.route(&format!("/{code}{path}"), get(file));
    }
    router.layer(DefaultBodyLimit::max(MAX_PRESS_BYTES)).with_state(Reception { inbox, code: code.clone() })
}

fn phone_of(headers: &HeaderMap) -> Option<PhoneId> {
    let cookies = headers.get(header::COOKIE)?.to_str().ok()?.split(';');
    let (_, secret) =
        cookies.filter_map(|cookie| cookie.trim().split_once('=')).find(|(name, _)| *name == COOKIE)?;
    Some(PhoneId::of_secret(secret))
}

async fn events(
    State(reception): State<Reception>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Rejection> {
    let (outbox, messages) = mpsc::channel(MOST_UNSENT);
    reception.hand_in(TableErrand::Watch { phone: phone_of(&headers), outbox })?;
    let next = |(mut messages, reception): (mpsc::Receiver<String>, Reception)| async move {
        let event = match timeout(PULSE, messages.recv()).await {
            Ok(message) => Event::default().data(message?),
            Err(_) if reception.inbox.activity.is_noticeable() => {
                Event::default().event("pulse").data("busy")
            }
            Err(_) => Event::default().event("pulse").data("idle"),
        };
        Some((Ok::<_, Infallible>(event), (messages, reception)))
    };
    Ok(([(header::CONNECTION, "close")], Sse::new(stream::unfold((messages, reception), next))))
}

async fn here(State(reception): State<Reception>, headers: HeaderMap) -> Result<StatusCode, Rejection> {
    if let Some(phone) = phone_of(&headers) {
        reception.hand_in(TableErrand::Here(phone))?;
    }
    Ok(StatusCode::NO_CONTENT)
}

async fn press(State(reception): State<Reception>, request: Request) -> Result<Response, Rejection> {
    let phone = phone_of(request.headers());
    let body = timeout(PRESS_TIMEOUT, Json::from_request(request, &())).await;
    let body =
        body.map_err(|_| Rejection::new(StatusCode::REQUEST_TIMEOUT, "That took too long to arrive."))?;
    let Json(press) = body.map_err(|fault| match fault.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => Rejection::new(status, "That is too long."),
        _ => Rejection::new(
            StatusCode::BAD_REQUEST,
            "A guest can only sit, leave, bet, be ready, reply or ask for a hint.",
        ),
    })?;

    let (answer, answered) = oneshot::channel();
    reception.hand_in(TableErrand::Guest { phone, press, answer })?;
    let mut response = StatusCode::NO_CONTENT.into_response();
    match answered.await.map_err(|_| Rejection::table_is_busy())? {
        PressOutcome::Done => {}
        PressOutcome::Awaited => _ = response.extensions_mut().insert(WasAwaited),
        PressOutcome::Admitted(secret) => {
            let code = &reception.code;
            let cookie = format!(
                "{COOKIE}={secret}; Path=/{code}; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Strict"
            );
            response = (StatusCode::CREATED, [(header::SET_COOKIE, cookie)]).into_response();
        }
        PressOutcome::Forbidden(sentence) => return Err(Rejection(StatusCode::FORBIDDEN, sentence)),
        PressOutcome::Refused(sentence) => return Err(Rejection(StatusCode::CONFLICT, sentence)),
    }
    Ok(response)
}
