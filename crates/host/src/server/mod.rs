//! Puts a [`Host`] on a socket.

use std::{
    convert::Infallible,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use bytes::Bytes;
use http::{Request, StatusCode};
use http_body_util::{BodyExt, Full};
use hyper::{
    body::{Body, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
    sync::{OwnedSemaphorePermit, Semaphore, oneshot},
};
use tokio_io_timeout::TimeoutStream;
use twenty48_api::MAX_BULK_BYTES;

use crate::{Host, Response, refusal, routes::MAX_REQUEST_BYTES};

const MAX_CONNECTIONS: usize = 256;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// For a request's head, again for its body, and for a client to take any more of a reply.
const PATIENCE: Duration = Duration::from_secs(30);
/// The whole records that are worked on at once, and that there is room for at their largest.
const BULK_REQUESTS: usize = 2;

struct Server {
    host: Host,
    /// A permit a byte, taken as the bytes arrive, so that an upload that stalls keeps no other waiting.
    bulk_room: Arc<Semaphore>,
    bulk_turns: Arc<Semaphore>,
}

impl Server {
    fn new(host: Host, bulk_bytes: usize) -> Arc<Self> {
        let [bulk_room, bulk_turns] =
            [bulk_bytes, BULK_REQUESTS].map(|permits| Arc::new(Semaphore::new(permits)));
        Arc::new(Self { host, bulk_room, bulk_turns })
    }
}

/// It ends at the first connection that comes once `is_closed`.
pub fn serve(listener: std::net::TcpListener, host: Host, is_closed: &AtomicBool) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let server = Server::new(host, (BULK_REQUESTS * MAX_BULK_BYTES).min(Semaphore::MAX_PERMITS));
    let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        while !is_closed.load(Relaxed) {
            let permit = connections.clone().acquire_owned().await.map_err(io::Error::other)?;
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, most likely: they come back as connections end.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let server = server.clone();
            tokio::spawn(async move {
                converse(server, stream).await;
                drop(permit);
            });
        }
        Ok(())
    });
    // A guest that hangs must not keep its owner waiting.
    runtime.shutdown_background();
    served
}

/// Answers one connection until it ends.
async fn converse(server: Arc<Server>, stream: impl AsyncRead + AsyncWrite) {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let service = service_fn(|request| async {
        let response = respond(server.clone(), request).await.unwrap_or_else(|refused| *refused);
        Ok::<_, Infallible>(response.map(|body| Full::new(Bytes::from_owner(body))))
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD_BYTES);
    // A connection that breaks is its client's affair.
    let _ = builder.serve_connection(TokioIo::new(Box::pin(stream)), service).await;
}

async fn respond(server: Arc<Server>, request: Request<Incoming>) -> Result<Response, Box<Response>> {
    let (head, body) = request.into_parts();
    let max_bytes = server.host.admit(&head)?;
    let is_bulk = max_bytes > MAX_REQUEST_BYTES;
    let reading = read_body(body, max_bytes, is_bulk.then_some(&server.bulk_room));
    let too_slow = |_| refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
    let (body, room) = tokio::time::timeout(PATIENCE, reading).await.map_err(too_slow)??;
    let turn = if is_bulk { server.bulk_turns.clone().acquire_owned().await.ok() } else { None };
    // hyper drops a request's future when its client goes away, and that closes this channel.
    let (reply, response) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        let response = server.host.respond(&Request::from_parts(head, body), &|| reply.is_closed());
        drop((room, turn));
        let _ = reply.send(response);
    });
    response
        .await
        .map_err(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed on this request").into())
}

/// Gives the body, and the share of `room` that it fills.
async fn read_body(
    mut body: Incoming,
    max_bytes: usize,
    room: Option<&Arc<Semaphore>>,
) -> Result<(Vec<u8>, Option<OwnedSemaphorePermit>), Box<Response>> {
    let too_large =
        || refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("this request may hold at most {max_bytes} bytes"));
    let no_room = |_| refusal(StatusCode::SERVICE_UNAVAILABLE, "other large games are being read: try again");
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large().into());
    }
    let (mut bytes, mut filled) = (Vec::new(), None::<OwnedSemaphorePermit>);
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|error| refusal(StatusCode::BAD_REQUEST, error))?;
        let Some(data) = frame.data_ref() else { continue };
        if bytes.len() + data.len() > max_bytes {
            return Err(too_large().into());
        }
        if let Some(room) = room {
            let mut share = room.clone().try_acquire_many_owned(data.len() as u32).map_err(no_room)?;
            filled.into_iter().for_each(|earlier| share.merge(earlier));
            filled = Some(share);
        }
        bytes.extend_from_slice(data);
    }
    Ok((bytes, filled))
}

#[cfg(test)]
mod tests;
