//! What needs the board's key.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri, header};
use axum::response::sse::Event;
use axum::response::{IntoResponse, Redirect, Response};

use super::form::{Form, cookie, parse, set_cookie};
use super::{Shared, Site, notice, page};
use crate::app::class::action::Refusal;
use crate::app::class::export;
use crate::app::class::pages::Board;
use crate::app::class::secret::{Secret, same};

/// Cookies ignore the port, so each key has its own, or two classes on one laptop would lock each
/// other out.
fn cookie_name(key: &Secret) -> String {
    format!("doorprize_teacher_{}", &key.fingerprint()[..8])
}

/// Proof that a request came with the key.
pub struct Teacher(Secret);

impl FromRequestParts<Arc<Site>> for Teacher {
    type Rejection = Response;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self, Response> {
        let key = site.room.lesson().await.board_key.clone();
        let query =
            Query::<HashMap<String, String>>::try_from_uri(&request.uri).unwrap_or_default();
        if query.get("key").is_some_and(|given| same(given, key.reveal())) {
            // The key moves into a cookie, and out of the projected address bar.
            return Err(
                (set_cookie(&cookie_name(&key), &key), Redirect::to("board")).into_response()
            );
        }
        match cookie(&request.headers, &cookie_name(&key)) {
            Some(given) if same(given.reveal(), key.reveal()) => Ok(Self(key)),
            _ => Err(notice(
                StatusCode::FORBIDDEN,
                "This page is for the teacher. Its link is on the terminal, after “Board:”.",
            )),
        }
    }
}

pub async fn show(site: Shared, teacher: Teacher, uri: Uri) -> Response {
    render(&site, &teacher, &uri, None).await
}

pub async fn act(site: Shared, teacher: Teacher, uri: Uri, form: Form) -> Response {
    let done = async {
        form.check_token(&teacher.0)?;
        match form.button() {
            ("address", index) => site.shown_address.store(parse(index)?, Relaxed),
            _ => site.room.submit(form.teacher_action()?).await?,
        }
        Ok(())
    };
    match done.await {
        Ok(()) => Redirect::to(uri.path().trim_start_matches('/')).into_response(),
        Err(refusal) => render(&site, &teacher, &uri, Some(refusal)).await,
    }
}

/// The board also changes with time alone, when nobody joins.
pub async fn events(site: Shared, _: Teacher) -> Response {
    let (pause, quiet) = (Duration::from_millis(250), Duration::from_secs(2));
    super::events(&site.room.for_board, pause, quiet, Event::default().data("tick"))
}

pub async fn csv(site: Shared, _: Teacher) -> Response {
    let (id, room) = (site.room.lesson().await.id, site.room.clone());
    let name = if site.rehearsal { "rehearsal".into() } else { format!("lesson-{id}") };
    let table = tokio::task::spawn_blocking(move || export::csv(&room.store(), Some(id))).await;
    match table.expect("reading does not panic") {
        Ok(table) => {
            // Without a byte order mark, Excel garbles names in other scripts.
            let mark = if table.is_ascii() { "" } else { "\u{feff}" };
            let download = format!("attachment; filename=\"doorprize-{name}.csv\"");
            let headers = [
                (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
                (header::CONTENT_DISPOSITION, &download),
            ];
            (headers, format!("{mark}{table}")).into_response()
        }
        Err(error) => {
            notice(StatusCode::INTERNAL_SERVER_ERROR, &format!("The games cannot be read: {error}"))
        }
    }
}

async fn render(site: &Site, teacher: &Teacher, uri: &Uri, refusal: Option<Refusal>) -> Response {
    let lesson = site.room.lesson().await;
    let board = Board {
        lesson: &lesson,
        token: teacher.0.form_token(),
        addresses: &site.addresses,
        address: site.addresses.get(site.shown_address.load(Relaxed)).unwrap_or(&site.addresses[0]),
        rehearsal: site.rehearsal,
        refusal: refusal.as_ref(),
    };
    page(board.refusal, if uri.path() == "/players" { board.players_page() } else { board.page() })
}
