//! What a phone can ask for.

use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::sse::Event;
use axum::response::{IntoResponse, Redirect, Response};

use super::form::{Form, cookie, set_cookie};
use super::{Shared, Site, page};
use crate::app::class::action::Refusal;
use crate::app::class::pages::Phone;
use crate::app::class::secret::Secret;

const COOKIE: &str = "doorprize_student";

pub async fn show(site: Shared, headers: HeaderMap) -> Response {
    render(&site, cookie(&headers, COOKIE), None).await
}

pub async fn act(site: Shared, headers: HeaderMap, form: Form) -> Response {
    let Some(secret) = cookie(&headers, COOKIE) else {
        // Another site's post arrives without the cookie. A new one would oust the student.
        return super::notice(axum::http::StatusCode::FORBIDDEN, &Refusal::Forged.to_string());
    };
    let done = async { site.room.submit(form.student_action(&secret, site.nicknames)?).await };
    match done.await {
        Ok(()) => Redirect::to("./").into_response(),
        Err(refusal) => render(&site, Some(secret), Some(refusal)).await,
    }
}

pub async fn events(site: Shared) -> Response {
    let (pause, quiet) = (Duration::from_millis(100), Duration::from_secs(20));
    super::events(&site.room.for_phones, pause, quiet, Event::default().comment(""))
}

/// The cookie comes before the Join button, so that two taps on it make one player.
async fn render(site: &Site, cookie: Option<Secret>, refusal: Option<Refusal>) -> Response {
    let secret = cookie.unwrap_or_else(Secret::fresh);
    let (token, fingerprint) = (secret.form_token(), secret.fingerprint());
    let lesson = site.room.lesson().await;
    let phone = Phone {
        lesson: &lesson,
        fingerprint,
        token,
        nicknames: site.nicknames,
        rehearsal: site.rehearsal,
        refusal: refusal.as_ref(),
    };
    (set_cookie(COOKIE, &secret), page(phone.refusal, phone.page())).into_response()
}
