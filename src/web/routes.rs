//! What the server answers. Its own files are built in, and every question is a POST of JSON.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::json;

use super::fields::Fields;
use super::served::{Choice, Served};
use super::{campaign, guard, outline, work};
use crate::error::Result;
use crate::render::html;
use crate::render::page::Page;

const MAX_REQUEST_BYTES: usize = 64 << 10;
/// Room for a long trace.
const MAX_PAGE_BYTES: usize = 4 << 20;
const JSON: &str = "application/json";
/// In an order in which each comes after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("assets/address.js"),
    include_str!("assets/api.js"),
    include_str!("assets/controls.js"),
    include_str!("assets/panel.js"),
    include_str!("assets/settings.js"),
    include_str!("assets/picker.js"),
    include_str!("assets/baseline.js"),
    include_str!("assets/campaign.js"),
    include_str!("assets/calculator.js"),
    include_str!("assets/forms.js"),
    include_str!("assets/live.js"),
];

type Shared = State<Arc<Served>>;

pub fn router(served: Served, port: u16) -> Router {
    Router::new()
        .route("/", asset("text/html; charset=utf-8", include_str!("assets/index.html").into()))
        .route("/live.js", asset("text/javascript; charset=utf-8", html::script_with(&MODULES)))
        .route(
            "/live.css",
            asset("text/css; charset=utf-8", [html::STYLE, include_str!("assets/live.css")].concat()),
        )
        .route("/icon.svg", asset("image/svg+xml", html::ICON.into()))
        .route("/api/revision", post(revision))
        .route("/api/outline", post(outline))
        .route("/api/run", post(run))
        .route("/api/compare", post(compare))
        .route("/api/trace", post(trace))
        .route("/api/download/{name}", post(download))
        .route("/api/selector", post(selector))
        .route("/api/odds", post(odds))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::admit))
        .with_state(Arc::new(served))
}

fn asset(kind: &'static str, content: String) -> MethodRouter<Arc<Served>> {
    get(async move || ([(header::CONTENT_TYPE, kind)], content))
}

/// A refusal is the message that the command line would give, as plain text.
fn reply(kind: &'static str, result: Result<impl IntoResponse>) -> Response {
    match result {
        Ok(content) => ([(header::CONTENT_TYPE, kind)], content).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

fn as_json(page: Page) -> String {
    html::to_json(&page, MAX_PAGE_BYTES)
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

async fn revision(State(served): Shared) -> Response {
    let answer = move || json!({ "revision": served.revision(), "is_watched": served.has_files() });
    reply(JSON, work::answer(move |_| Ok(Json(answer()))).await)
}

async fn outline(State(served): Shared, Json(choice): Json<Choice>) -> Response {
    reply(JSON, work::answer(move |_| outline::of(&served, &choice).map(Json)).await)
}

async fn run(State(served): Shared, Json(choice): Json<Choice>) -> Response {
    let lines = work::stream(move |stop, send| campaign::play(&served, &choice, stop, send)).await;
    reply("application/x-ndjson", Ok(lines))
}

async fn compare(
    State(served): Shared,
    Json(Comparison { baseline, scenario }): Json<Comparison>,
) -> Response {
    reply(
        JSON,
        work::answer(move |stop| campaign::compare(&served, &baseline, &scenario, stop).map(as_json)).await,
    )
}

async fn trace(State(served): Shared, Json(Trace { scenario, run }): Json<Trace>) -> Response {
    reply(JSON, work::answer(move |_| campaign::trace(&served, &scenario, run).map(as_json)).await)
}

async fn download(State(served): Shared, Path(name): Path<String>, Json(choice): Json<Choice>) -> Response {
    let file = work::answer(move |stop| campaign::file(&served, &choice, &name, stop)).await;
    reply("application/octet-stream", file)
}

async fn selector(State(served): Shared, Json(Form { scenario, fields }): Json<Form>) -> Response {
    reply(
        JSON,
        work::answer(move |_| fields.selector(served.build(&scenario)?.stack().clone()).map(as_json)).await,
    )
}

async fn odds(Json(Form { fields, .. }): Json<Form>) -> Response {
    reply(JSON, work::answer(move |_| fields.odds().map(as_json)).await)
}
