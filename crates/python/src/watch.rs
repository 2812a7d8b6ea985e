//! A Python function among the page's players.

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
use twenty48_ai::{Answer, Machine, OwnAi, Stop};
use twenty48_host::{Audience, Host};

use crate::{board::Board, convert::answer_of, player::machine};

const POLL: Duration = Duration::from_millis(2);

struct Watched {
    /// It gives an answer, or else text that says what went wrong.
    ask: Arc<Py<PyAny>>,
    name: String,
    /// The function need not be safe to call from two threads.
    is_busy: Arc<AtomicBool>,
}

impl OwnAi for Watched {
    fn name(&self) -> &str {
        &self.name
    }

    /// Python cannot be interrupted from here. So the call has a thread of its own, and a late answer is dropped.
    fn answer(&self, board: &twenty48_game::Board, stop: Stop) -> Result<Answer, String> {
        while self.is_busy.swap(true, SeqCst) {
            if stop() {
                return Err("is still thinking about an earlier board".into());
            }
            thread::sleep(POLL);
        }
        let (ask, is_busy, board) = (self.ask.clone(), self.is_busy.clone(), Board(*board));
        let ((sender, answers), started) = (mpsc::channel(), Instant::now());
        thread::spawn(move || {
            let answer = call(&ask, board);
            is_busy.store(false, SeqCst);
            sender.send(answer).is_ok()
        });
        loop {
            match answers.recv_timeout(POLL) {
                Ok(answer) => return answer,
                Err(_) if stop() => {
                    return Err(format!("has given no answer in {:.0} s", started.elapsed().as_secs_f64()));
                }
                Err(_) => {}
            }
        }
    }
}

fn call(ask: &Py<PyAny>, board: Board) -> Result<Answer, String> {
    let answer = Python::try_attach(|py| {
        let failed = |error: PyErr| format!("failed, as {}", error.value(py));
        let (answer, fault): (Bound<PyAny>, Option<String>) =
            ask.bind(py).call1((board,)).and_then(|pair| pair.extract()).map_err(failed)?;
        fault.map_or_else(|| answer_of(&answer).map_err(failed), Err)
    });
    answer.unwrap_or_else(|| Err("has gone, since Python is ending".into()))
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Server {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
    thread: Mutex<Option<JoinHandle<std::io::Result<()>>>>,
}

#[pymethods]
impl Server {
    #[new]
    fn new(ask: Py<PyAny>, name: String, port: u16) -> PyResult<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let guest: Arc<dyn OwnAi> = Arc::new(Watched { ask: ask.into(), name, is_busy: Arc::default() });
        let engine = twenty48_api::Engine::new(Machine { guest: Some(guest), ..machine(Machine::cores())? });
        let host =
            Host { engine, audience: Audience::ThisComputer, allowed_origins: Vec::new(), tiles: None };
        let (address, is_closed) = (listener.local_addr()?, Arc::<AtomicBool>::default());
        let flag = is_closed.clone();
        let thread = thread::Builder::new().spawn(move || twenty48_server::serve(listener, host, &flag))?;
        Ok(Self { address, is_closed, thread: Mutex::new(Some(thread)) })
    }

    #[getter]
    fn port(&self) -> u16 {
        self.address.port()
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
