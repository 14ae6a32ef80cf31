//! Keeping other sites out. Any page in the user's browser can send requests to this computer.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const SAFEGUARDS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_local(request.headers(), port) {
        true => next.run(request).await,
        false => {
            let refusal =
                format!("this server answers only its own page\n  help: open http://127.0.0.1:{port}/");
            (StatusCode::FORBIDDEN, refusal).into_response()
        }
    };
    response.headers_mut().extend(SAFEGUARDS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A foreign `Host` is a name that someone pointed at this computer, and a foreign `Origin` is another site.
fn is_local(headers: &HeaderMap, port: u16) -> bool {
    let all_are_ours = |name: HeaderName, scheme: &str| {
        let mut values = headers.get_all(name).iter().map(|value| value.to_str().ok()?.strip_prefix(scheme));
        values.all(|authority| authority.is_some_and(|authority| is_ours(authority, port)))
    };
    headers.contains_key(header::HOST)
        && all_are_ours(header::HOST, "")
        && all_are_ours(header::ORIGIN, "http://")
}

fn is_ours(authority: &str, port: u16) -> bool {
    let (name, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && named_port == port.to_string()
}
