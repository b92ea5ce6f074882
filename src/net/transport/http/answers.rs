//! The response to each request: a file of the site, a WebSocket's handshake, or a sentence that says why not.

use std::sync::Arc;

use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, StatusCode};
use tungstenite::handshake::server::create_response_with_body;

use super::site::SiteFile;
use super::{WebOptions, headers};

/// `web/game/socket.js` has the same, relative to the page.
const SOCKET_PATH: &str = "/socket";
const KEEP_FOR_GOOD: &str = "public, max-age=31536000, immutable";

type Response = hyper::Response<Bytes>;

pub async fn answer(request: &Request<()>, options: &WebOptions) -> Response {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let mut response = refusal(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served.");
        set(&mut response, header::ALLOW, "GET, HEAD");
        return response;
    }
    if request.uri().path() == SOCKET_PATH {
        return handshake(request, options);
    }
    match options.site.find(request.uri().path()) {
        Some(file) => send_file(request, file).await,
        None => refusal(StatusCode::NOT_FOUND, "The site has no such file."),
    }
}

pub fn too_many_requests() -> Response {
    let mut response = refusal(StatusCode::TOO_MANY_REQUESTS, "Too many requests came from your address.");
    set(&mut response, header::RETRY_AFTER, "1");
    set(&mut response, header::CONNECTION, "close");
    response
}

fn handshake(request: &Request<()>, options: &WebOptions) -> Response {
    if !headers::has_allowed_origin(request.headers(), &options.allowed_origins) {
        let sentence = "A page from another origin may not join, unless serve --allow-origin names it.";
        return refusal(StatusCode::FORBIDDEN, sentence);
    }
    create_response_with_body(request, Bytes::new).unwrap_or_else(|_| {
        // By this status a page tells the game's server from a host that has only its files.
        let mut response = refusal(StatusCode::UPGRADE_REQUIRED, "This is the game's WebSocket.");
        set(&mut response, header::UPGRADE, "websocket");
        response
    })
}

async fn send_file(request: &Request<()>, file: &Arc<SiteFile>) -> Response {
    let mut response = Response::new(Bytes::new());
    set(&mut response, header::CACHE_CONTROL, if file.never_changes { KEEP_FOR_GOOD } else { "no-cache" });
    set(&mut response, header::VARY, "Accept-Encoding");
    response.headers_mut().insert(header::ETAG, file.tag.clone());
    if headers::has_version(request.headers(), &file.tag) {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        return response;
    }
    set(&mut response, header::CONTENT_TYPE, file.content_type);
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    *response.body_mut() = file.bytes.clone();
    if headers::takes_gzip(request.headers())
        && let Some(gzipped) = file.gzipped().await
    {
        set(&mut response, header::CONTENT_ENCODING, "gzip");
        *response.body_mut() = gzipped;
    }
    response
}

fn refusal(status: StatusCode, sentence: &str) -> Response {
    let mut response = Response::new(format!("{sentence}\n").into());
    *response.status_mut() = status;
    set(&mut response, header::CONTENT_TYPE, "text/plain; charset=utf-8");
    set(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}
