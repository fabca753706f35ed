//! Serves the editor's page and its requests, to the one browser that has the address.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::de::DeserializeOwned;
use serde_json::json;
use waygrid::Cancel;
use waygrid_editor::MOST_BYTES;
use waygrid_json::ErrorJson;

use super::drafts;
use super::file::Files;
use crate::exit::Failure;
use crate::locale_flags::translated;

/// The page's own policy cannot forbid framing.
const HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];
const JSON: &str = "application/json";
/// As on the main thread, where the other commands search and draw.
const STACK: usize = 8 << 20;

pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    /// `127.0.0.1:PORT`.
    host: String,
    token: String,
    /// Held for every write, as only one at a time can put off Ctrl-C.
    files: Mutex<Files>,
}

type Refusal = (StatusCode, String);

/// Stops a search when its request is dropped, as it is when the browser closes the connection.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Server {
    pub fn bind(port: u16, files: Files) -> Result<Self, Failure> {
        let failure = |error| Failure::io(format_args!("listen on port {port}"), &error);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failure)?;
        let address = listener.local_addr().map_err(failure)?;
        // Browsers leave the default port out of `Host` and `Origin`.
        let host = if address.port() == 80 { address.ip().to_string() } else { address.to_string() };
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| Failure::new(format!("cannot make a token: {error}")))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Self { listener, site: Arc::new(Site { host, token, files: Mutex::new(files) }) })
    }

    pub fn address(&self) -> String {
        format!("http://{}/?token={}", self.site.host, self.site.token)
    }

    /// Returns only if it cannot go on.
    pub fn run(self) -> Result<(), Failure> {
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                // A connection that fails is no reason to lose the user's editor.
                let Ok((stream, _)) = listener.accept().await else { continue };
                let _ = stream.set_nodelay(true);
                let site = self.site.clone();
                let service = service_fn(move |request| site.clone().respond(request));
                tokio::spawn(
                    http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
                );
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK).build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(|error| Failure::io("serve the editor", &error))
    }
}

impl Site {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, (media_type, body)) = match self.content(request).await {
            Ok(content) => (StatusCode::OK, content),
            Err((status, message)) => (status, (JSON, json!(ErrorJson::new(translated(&message))).to_string().into())),
        };
        let mut response = Response::new(Full::new(body));
        *response.status_mut() = status;
        let headers = HEADERS.into_iter().chain([(header::CONTENT_TYPE, media_type)]);
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }

    /// The page's own files hold no level, and need no token.
    async fn content(self: Arc<Self>, request: Request<Incoming>) -> Result<(&'static str, Bytes), Refusal> {
        let values = |name| Vec::from_iter(request.headers().get_all(name).iter().map(HeaderValue::as_bytes));
        let origin = format!("http://{}", self.host);
        // Another site can point its own name at 127.0.0.1, or post from its own page.
        if values(header::HOST) != [self.host.as_bytes()]
            || values(header::ORIGIN).iter().any(|it| *it != origin.as_bytes())
        {
            return Err((StatusCode::FORBIDDEN, format!("the editor answers only at {origin}")));
        }
        let path = request.uri().path().to_owned();
        if [Method::GET, Method::HEAD].contains(request.method()) {
            let file = waygrid_editor::file(&path).map(|(media_type, text)| (media_type, text.into()));
            return file.ok_or((StatusCode::NOT_FOUND, "there is no such page".into()));
        }
        let expected = format!("Bearer {}", self.token);
        if !values(header::AUTHORIZATION).iter().any(|it| constant_time_eq::constant_time_eq(it, expected.as_bytes())) {
            return Err((StatusCode::FORBIDDEN, "open the whole address that `waygrid edit` printed".into()));
        }
        let too_large =
            || (StatusCode::PAYLOAD_TOO_LARGE, format!("a request may have up to {} MiB", MOST_BYTES >> 20));
        if request.body().size_hint().lower() > MOST_BYTES as u64 {
            return Err(too_large());
        }
        let body = Limited::new(request.into_body(), MOST_BYTES).collect().await.map_err(|_| too_large())?.to_bytes();
        let guard = CancelOnDrop(Cancel::default());
        let cancel = guard.0.clone();
        let answer = tokio::task::spawn_blocking(move || self.answer(&path, &body, cancel)).await;
        Ok((JSON, answer.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))??.into()))
    }

    fn answer(&self, path: &str, body: &[u8], cancel: Cancel) -> Result<String, Refusal> {
        if path == "/answer" {
            return Ok(waygrid_editor::answer(body, cancel));
        }
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let result = match path {
            "/file" => Ok(files.describe()),
            "/folder" => Ok(files.folder()),
            "/revision" => files.revision(parsed(body)?),
            "/save" => files.save(parsed(body)?),
            "/drafts" => drafts::answer(parsed(body)?),
            _ => return Err((StatusCode::NOT_FOUND, "there is no such request".into())),
        };
        Ok(result.unwrap_or_else(|failure| json!(ErrorJson::new(super::message(failure)))).to_string())
    }
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
}
