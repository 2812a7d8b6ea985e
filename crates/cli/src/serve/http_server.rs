//! Puts a [`Host`] on a socket.

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::Result;
use bytes::Bytes;
use http::{Request, StatusCode};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    body::{Body, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{net::TcpListener, sync::Semaphore};
use twenty48_host::{Host, MAX_REQUEST_BYTES, Response, refusal};

const MAX_CONNECTIONS: usize = 256;
/// Whole records are read two at a time, which bounds the memory that requests hold.
static BULK_TURNS: Semaphore = Semaphore::const_new(2);
const MAX_HEAD_BYTES: usize = 64 << 10;
/// For a request's head, and again for its body.
const READ_TIMEOUT: Duration = Duration::from_secs(30);

pub fn serve(listener: std::net::TcpListener, host: Host) -> Result<()> {
    listener.set_nonblocking(true)?;
    let (host, connections) = (Arc::new(host), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            let permit = connections.clone().acquire_owned().await?;
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, most likely: they come back as connections end.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let host = host.clone();
            tokio::spawn(async move {
                let _permit = permit;
                let _ = stream.set_nodelay(true);
                let service = service_fn(async |request| {
                    let response = respond(host.clone(), request).await;
                    Ok::<_, Infallible>(response.map(|body| Full::new(Bytes::from_owner(body))))
                });
                let mut builder = http1::Builder::new();
                builder
                    .timer(TokioTimer::new())
                    .header_read_timeout(READ_TIMEOUT)
                    .max_buf_size(MAX_HEAD_BYTES);
                // A connection that breaks is its client's affair.
                let _ = builder.serve_connection(TokioIo::new(stream), service).await;
            });
        }
    })
}

/// hyper drops a request's future when its client goes away, and that raises this flag.
#[derive(Default)]
struct RaiseOnDrop(Arc<AtomicBool>);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

async fn respond(host: Arc<Host>, request: Request<Incoming>) -> Response {
    let (head, body) = request.into_parts();
    let max_bytes = match host.admit(&head) {
        Ok(max_bytes) => max_bytes,
        Err(refused) => return *refused,
    };
    let bulk_turn = if max_bytes > MAX_REQUEST_BYTES { BULK_TURNS.acquire().await.ok() } else { None };
    let body = match read_body(body, max_bytes).await {
        Ok(body) => body,
        Err(refused) => return *refused,
    };
    let flag = RaiseOnDrop::default();
    let abandoned = flag.0.clone();
    tokio::task::spawn_blocking(move || {
        let _turn = bulk_turn;
        host.respond(&Request::from_parts(head, &body[..]), &|| abandoned.load(Relaxed))
    })
    .await
    .unwrap_or_else(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed on this request"))
}

async fn read_body(body: Incoming, max_bytes: usize) -> Result<Bytes, Box<Response>> {
    let too_large =
        || refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("this request may hold at most {max_bytes} bytes"));
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large().into());
    }
    match tokio::time::timeout(READ_TIMEOUT, Limited::new(body, max_bytes).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large().into()),
        Ok(Err(error)) => Err(refusal(StatusCode::BAD_REQUEST, error).into()),
        Err(_) => Err(refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive").into()),
    }
}
