//! The limits, over pipes in memory and on a clock that jumps ahead whenever every task is waiting.

use crate::Audience;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream},
    task::JoinHandle,
    time::{Instant, sleep, timeout},
};
use twenty48_ai::{InstructionSet, Machine};
use twenty48_api::Engine;

use super::*;

const ROOM: usize = 1000;
const IMPORT: &str = "import\n4x4-1_00000g";

fn host(machine: Machine) -> Host {
    Host {
        engine: Engine::new(machine),
        audience: Audience::ThisComputer,
        allowed_origins: Vec::new(),
        tiles: None,
    }
}

fn with_server(test: impl AsyncFnOnce(Arc<Server>)) {
    let host = host(Machine::native(1, InstructionSet::fastest()).unwrap());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    runtime.unwrap().block_on(test(Server::new(host, ROOM)));
}

async fn send(server: &Arc<Server>, text: &str) -> (DuplexStream, JoinHandle<()>) {
    let (mut client, stream) = tokio::io::duplex(64 << 10);
    let connection = tokio::spawn(converse(server.clone(), stream));
    client.write_all(text.as_bytes()).await.unwrap();
    // The server takes what it can before the test goes on.
    sleep(Duration::from_millis(1)).await;
    (client, connection)
}

async fn upload(server: &Arc<Server>, length: usize, sent: &str) -> DuplexStream {
    let head = format!("POST /api/bulk HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n");
    send(server, &(head + sent)).await.0
}

async fn status(mut client: DuplexStream) -> u16 {
    let mut start = [0; 12];
    timeout(2 * PATIENCE, client.read_exact(&mut start)).await.expect("an answer").unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    with_server(async |server| {
        let began = Instant::now();
        let (_client, connection) =
            send(&server, &"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(1000)).await;
        timeout(2 * PATIENCE, connection).await.expect("the connection ends").unwrap();
        assert_eq!(began.elapsed().as_secs(), PATIENCE.as_secs());
    });
}

#[test]
fn stalled_uploads_delay_no_other_and_run_out_of_time_together() {
    with_server(async |server| {
        let (began, mut stalled) = (Instant::now(), Vec::new());
        for _ in 0..6 {
            stalled.push(upload(&server, MAX_BULK_BYTES, "import\n").await);
        }
        assert_eq!(status(upload(&server, IMPORT.len(), IMPORT).await).await, 200);
        assert_eq!(began.elapsed().as_secs(), 0);
        for client in stalled {
            assert_eq!(status(client).await, 408);
        }
        assert_eq!(began.elapsed().as_secs(), PATIENCE.as_secs());
    });
}

#[test]
fn an_upload_without_room_is_refused_at_once_and_the_room_comes_back() {
    with_server(async |server| {
        let (began, large) = (Instant::now(), upload(&server, 2 * ROOM, &"x".repeat(ROOM)).await);
        assert_eq!(status(upload(&server, IMPORT.len(), IMPORT).await).await, 503);
        assert_eq!(began.elapsed().as_secs(), 0);
        assert_eq!(status(large).await, 408);
        assert_eq!(status(upload(&server, IMPORT.len(), IMPORT).await).await, 200);
    });
}

/// The engine's clock stands still, so only a closed connection can end these searches.
#[test]
fn searches_are_limited_and_end_when_their_page_goes() {
    use std::io::{Read, Write};

    let machine =
        Machine { clock: || Duration::ZERO, ..Machine::native(1, InstructionSet::fastest()).unwrap() };
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || serve(listener, host(machine), &AtomicBool::new(false)));
    let ask = |depth: u32| {
        let mut page = std::net::TcpStream::connect(address).unwrap();
        let request = format!("GET /move?board=1120000003000001&ai=weighted&depth={depth} HTTP/1.1\r\n\r\n");
        page.write_all(request.as_bytes()).unwrap();
        page
    };
    let is_answered = |status: &str| {
        let mut start = [0; 12];
        ask(1).read_exact(&mut start).unwrap();
        std::thread::sleep(Duration::from_millis(10));
        start.ends_with(status.as_bytes())
    };
    // A short search may be in the place that a long one asks for, so more are sent until all are taken.
    let pages: Vec<_> = (0..100).map(|_| ask(8)).take_while(|_| !is_answered("503")).collect();
    assert!((3..100).contains(&pages.len()));
    drop(pages);
    assert!((0..10_000).any(|_| is_answered("200")));
}
