//! The routes. All lie in one folder and every link is relative, so a proxy can put them anywhere.
//!
//! A form posts to its own page, which answers with a redirect, or with itself and a refusal.

mod form;
pub mod listener;
mod student;
mod teacher;

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::sse::{Event, Sse};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use maud::Markup;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::action::Refusal;
use super::address::Address;
use super::room::Room;
use super::{limits, pages};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub struct Site {
    room: Arc<Room>,
    addresses: Vec<Address>,
    /// Which of them the board shows.
    shown_address: AtomicUsize,
    nicknames: bool,
    rehearsal: bool,
}

type Shared = axum::extract::State<Arc<Site>>;

impl Site {
    pub fn new(room: Arc<Room>, addresses: Vec<Address>, nicknames: bool, rehearsal: bool) -> Self {
        Self { room, addresses, shown_address: AtomicUsize::new(0), nicknames, rehearsal }
    }
}

pub fn routes(site: Site) -> Router {
    let mut routes = Router::new()
        .route("/", get(student::show).post(student::act))
        .route("/events", get(student::events))
        .route("/board", get(teacher::show).post(teacher::act))
        .route("/players", get(teacher::show).post(teacher::act))
        .route("/board-events", get(teacher::events))
        .route("/games.csv", get(teacher::csv));
    for (name, kind, text) in pages::ASSETS {
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=86400")];
        routes = routes.route(&format!("/{name}"), get(async move || (headers, text)));
    }
    routes
        .fallback(async || notice(StatusCode::NOT_FOUND, "There is no such page."))
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(middleware::map_response(add_headers))
        .with_state(Arc::new(site))
}

async fn add_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        // The back button must show the game as it is now.
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn page(refusal: Option<&Refusal>, markup: Markup) -> Response {
    let status = match refusal {
        None => StatusCode::OK,
        Some(Refusal::Mistake(_)) => StatusCode::BAD_REQUEST,
        Some(Refusal::Forged | Refusal::Closed) => StatusCode::FORBIDDEN,
        Some(Refusal::Full) => StatusCode::SERVICE_UNAVAILABLE,
        Some(Refusal::TooFast) => StatusCode::TOO_MANY_REQUESTS,
        Some(Refusal::Unsaved(_)) => StatusCode::INSUFFICIENT_STORAGE,
    };
    (status, Html(markup.into_string())).into_response()
}

fn notice(status: StatusCode, text: &str) -> Response {
    (status, Html(pages::notice(text).into_string())).into_response()
}

/// Tells a page to fetch itself again: at once, since it may have missed something, and then
/// whenever the bell rings. After a quiet spell it sends `idle`, which also finds dead connections.
fn events(bell: &watch::Sender<()>, pause: Duration, quiet: Duration, idle: Event) -> Response {
    let changed = || Event::default().data("changed");
    let events =
        futures_util::stream::unfold((bell.subscribe(), true), move |(mut bell, first)| {
            let idle = idle.clone();
            async move {
                let event = if first {
                    changed().retry(Duration::from_secs(1))
                } else {
                    sleep(pause).await;
                    timeout(quiet, bell.changed()).await.map_or(idle, |_| changed())
                };
                Some((Ok::<_, Infallible>(event), (bell, false)))
            }
        });
    // nginx would otherwise hold the events back.
    ([("x-accel-buffering", "no")], Sse::new(events)).into_response()
}
