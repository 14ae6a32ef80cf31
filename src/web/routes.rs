//! What the server answers. Its own files are built in, and every question is a POST of JSON.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use super::campaign::{self, Evidence};
use super::command::{self, Question, as_json};
use super::fields::Fields;
use super::served::{Choice, Pinning, Served};
use super::{assets, form, guard, outline, work};
use crate::error::Result;

const MAX_REQUEST_BYTES: usize = 64 << 10;
/// Room for a whole scenario.
const MAX_PIN_BYTES: usize = 4 << 20;
const JSON: &str = "application/json";
const LINES: &str = "application/x-ndjson";
const BYTES: &str = "application/octet-stream";

type Shared = State<Arc<Served>>;

pub fn router(served: Served, port: u16) -> Router {
    Router::new()
        .route("/api/revision", post(revision))
        .route("/api/outline", post(outline))
        .route("/api/forms", post(async || Json(form::all())))
        .route("/api/command/{*name}", post(report))
        .route("/api/file/{*name}", post(file))
        .route("/api/run", post(run))
        .route("/api/compare", post(compare))
        .route("/api/trace", post(trace))
        .route("/api/download/{name}", post(download))
        .route("/api/report", post(evidence))
        .route("/api/selector", post(selector))
        .route("/api/odds", post(odds))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .route("/api/pin", post(pin).layer(DefaultBodyLimit::max(MAX_PIN_BYTES)))
        .fallback(get(asset))
        .layer(middleware::from_fn_with_state(port, guard::admit))
        .with_state(Arc::new(served))
}

async fn asset(uri: Uri) -> Response {
    assets::find(uri.path())
        .map_or(StatusCode::NOT_FOUND.into_response(), |(kind, text)| reply(kind, Ok(text)))
}

/// A refusal is the message that the command line would give, as plain text.
fn reply(kind: &'static str, result: Result<impl IntoResponse>) -> Response {
    match result {
        Ok(content) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Comparison {
    baseline: Choice,
    scenario: Choice,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trace {
    #[serde(default)]
    scenario: Choice,
    run: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    #[serde(default)]
    scenario: Choice,
    fields: Fields,
}

/// It does not queue, or long work would hide a saved file.
async fn revision(State(served): Shared) -> Response {
    let status = tokio::task::spawn_blocking(move || Json(served.status())).await;
    status.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

async fn outline(State(served): Shared, Json(choice): Json<Choice>) -> Response {
    reply(JSON, work::answer(move |_| outline::of(&served, &choice).map(Json)).await)
}

async fn pin(State(served): Shared, Json(pinning): Json<Pinning>) -> Response {
    reply(JSON, work::answer(move |_| served.pin(pinning).map(Json)).await)
}

async fn report(State(served): Shared, Path(name): Path<String>, Json(question): Json<Question>) -> Response {
    let lines = work::stream(work::LONG_TIME_LIMIT, move |stop, send| {
        command::report(&served, &name, &question, stop, send)
    });
    reply(LINES, Ok(lines.await))
}

async fn file(State(served): Shared, Path(name): Path<String>, Json(question): Json<Question>) -> Response {
    reply(BYTES, work::answer(move |stop| command::file(&served, &name, &question, stop)).await)
}

async fn run(State(served): Shared, Json(choice): Json<Choice>) -> Response {
    let lines =
        work::stream(work::TIME_LIMIT, move |stop, send| campaign::play(&served, &choice, stop, send));
    reply(LINES, Ok(lines.await))
}

async fn compare(
    State(served): Shared,
    Json(Comparison { baseline, scenario }): Json<Comparison>,
) -> Response {
    let page = work::answer(move |stop| campaign::compare(&served, &baseline, &scenario, stop)).await;
    reply(JSON, page.map(|page| as_json(&page)))
}

async fn trace(State(served): Shared, Json(Trace { scenario, run }): Json<Trace>) -> Response {
    let question = Question { scenario, fields: [("run".into(), run.into())].into(), ..Question::default() };
    reply(
        JSON,
        work::answer(move |stop| Ok(as_json(&command::page(&served, "trace", &question, stop)?))).await,
    )
}

async fn download(State(served): Shared, Path(name): Path<String>, Json(choice): Json<Choice>) -> Response {
    reply(BYTES, work::answer(move |stop| campaign::file(&served, choice, &name, stop)).await)
}

async fn evidence(State(served): Shared, Json(evidence): Json<Evidence>) -> Response {
    reply(BYTES, work::answer(move |stop| campaign::report(&served, &evidence, stop)).await)
}

async fn selector(State(served): Shared, Json(Form { scenario, fields }): Json<Form>) -> Response {
    let page = work::answer(move |stop| command::page(&served, "selector", &fields.selector(scenario), stop));
    reply(JSON, page.await.map(|page| as_json(&page)))
}

async fn odds(State(served): Shared, Json(Form { fields, .. }): Json<Form>) -> Response {
    let (name, question) = fields.odds();
    reply(JSON, work::answer(move |stop| Ok(as_json(&command::page(&served, &name, &question, stop)?))).await)
}
