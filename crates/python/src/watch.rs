//! A Python function among the page's players.
//!
//! A thread of Python's own fetches each board and calls the function. When Python ends it ends such a thread
//! wherever it is, which would abort the process if Rust had made the call.

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use twenty48_ai::{Answer, Fault, Guest, Machine, OwnAi, Reply, Stop};
use twenty48_game::Board;
use twenty48_host::{Audience, Host};

use crate::{board, convert::answer_of, player::machine};

const POLL: Duration = Duration::from_millis(2);

struct Watched {
    boards: mpsc::Sender<Board>,
    replies: mpsc::Receiver<Reply>,
    /// It owes a reply. Boards do not queue up behind a slow one.
    is_busy: bool,
}

impl Guest for Watched {
    fn answer(&mut self, boards: &[Board], stop: Stop, replies: &mut Vec<Reply>) -> Result<(), Fault> {
        Answer::each(boards, replies, |board| Ok(self.ask(board, stop)))
    }
}

impl Watched {
    /// Python cannot be interrupted from here. So a late answer is dropped.
    fn ask(&mut self, board: Board, stop: Stop) -> Reply {
        if self.is_busy && self.wait(stop).is_none() {
            return Err("is still thinking about an earlier board".into());
        }
        let started = Instant::now();
        self.boards.send(board).map_err(|_| "has gone")?;
        let reply = self.wait(stop);
        self.is_busy = reply.is_none();
        reply.ok_or_else(|| format!("has given no answer in {:.0} s", started.elapsed().as_secs_f64()))?
    }

    /// `None` if it is stopped first.
    fn wait(&self, stop: Stop) -> Option<Reply> {
        loop {
            match self.replies.recv_timeout(POLL) {
                Ok(reply) => return Some(reply),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Some(Err("has gone".into())),
                Err(_) if stop() => return None,
                Err(_) => {}
            }
        }
    }
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Server {
    address: SocketAddr,
    boards: Mutex<mpsc::Receiver<Board>>,
    replies: mpsc::Sender<Reply>,
    is_closed: Arc<AtomicBool>,
    thread: Mutex<Option<JoinHandle<std::io::Result<()>>>>,
}

#[pymethods]
impl Server {
    #[new]
    fn new(name: String, port: u16) -> PyResult<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let (to_python, boards) = mpsc::channel();
        let (replies, from_python) = mpsc::channel();
        let guest = OwnAi::new(name, Watched { boards: to_python, replies: from_python, is_busy: false });
        let engine = twenty48_api::Engine::new(Machine { guest: Some(guest), ..machine(Machine::cores())? });
        let host =
            Host { engine, audience: Audience::ThisComputer, allowed_origins: Vec::new(), tiles: None };
        let (address, is_closed) = (listener.local_addr()?, Arc::<AtomicBool>::default());
        let flag = is_closed.clone();
        let thread = thread::Builder::new().spawn(move || twenty48_host::serve(listener, host, &flag))?;
        Ok(Self { address, boards: Mutex::new(boards), replies, is_closed, thread: Mutex::new(Some(thread)) })
    }

    #[getter]
    fn port(&self) -> u16 {
        self.address.port()
    }

    /// Waits for one. `None` once the server has ended.
    fn next_board(&self, py: Python<'_>) -> Option<board::Board> {
        py.detach(|| self.boards.lock().ok()?.recv().ok()).map(board::Board)
    }

    /// `fault` says what went wrong, if there is no answer.
    fn reply(&self, answer: &Bound<PyAny>, fault: Option<String>) {
        // The server may have ended.
        let _ = self.replies.send(fault.map_or_else(|| answer_of(answer), Err));
    }

    #[getter]
    fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    /// Returns once the port is free.
    fn close(&self, py: Python<'_>) {
        let Some(thread) = self.thread.lock().ok().and_then(|mut thread| thread.take()) else { return };
        self.is_closed.store(true, SeqCst);
        py.detach(|| {
            // The server looks at the flag whenever a connection comes.
            if TcpStream::connect(self.address).is_ok() {
                let _ = thread.join();
            }
        });
    }
}
