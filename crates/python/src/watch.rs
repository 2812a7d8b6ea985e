//! A Python function among the page's players.
//!
//! A thread of Python's own fetches each [`Question`] and calls the function. When Python ends it ends such a thread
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
use twenty48_ai::{Answer, Fault, Guest, Machine, OwnAi, Stop};
use twenty48_host::{Audience, Host};

use crate::{board::Board, convert::answer_of, player::machine};

const POLL: Duration = Duration::from_millis(2);

struct Watched {
    questions: mpsc::Sender<Question>,
    /// Questions do not queue up behind a slow one.
    is_busy: Arc<AtomicBool>,
}

impl Guest for Watched {
    fn answer(
        &mut self,
        boards: &[twenty48_game::Board],
        stop: Stop,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Fault> {
        Answer::each(boards, answers, |board| self.ask(board, stop))
    }
}

impl Watched {
    /// Python cannot be interrupted from here. So a late answer is dropped.
    fn ask(&self, board: twenty48_game::Board, stop: Stop) -> Result<Answer, String> {
        while self.is_busy.swap(true, SeqCst) {
            if stop() {
                return Err("is still thinking about an earlier board".into());
            }
            thread::sleep(POLL);
        }
        let (sender, answers) = mpsc::channel();
        let started = Instant::now();
        let question = Question { board, answers: sender, is_busy: self.is_busy.clone() };
        self.questions.send(question).map_err(|_| "has gone")?;
        loop {
            match answers.recv_timeout(POLL) {
                Ok(answer) => return answer,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err("has gone".into()),
                Err(_) if stop() => {
                    return Err(format!("has given no answer in {:.0} s", started.elapsed().as_secs_f64()));
                }
                Err(_) => {}
            }
        }
    }
}

/// A board that waits for its move.
#[pyclass(frozen, module = "twenty48._native")]
pub struct Question {
    board: twenty48_game::Board,
    answers: mpsc::Sender<Result<Answer, String>>,
    is_busy: Arc<AtomicBool>,
}

#[pymethods]
impl Question {
    #[getter]
    fn board(&self) -> Board {
        Board(self.board)
    }

    /// `fault` says what went wrong, if there is no answer.
    fn reply(&self, answer: &Bound<PyAny>, fault: Option<String>) {
        let failed = |error: PyErr| format!("failed, as {}", error.value(answer.py()));
        let answer = fault.map_or_else(|| answer_of(answer).map_err(failed), Err);
        self.is_busy.store(false, SeqCst);
        // Nobody may be waiting any more.
        let _ = self.answers.send(answer);
    }
}

#[pyclass(frozen, module = "twenty48._native")]
pub struct Server {
    address: SocketAddr,
    questions: Mutex<mpsc::Receiver<Question>>,
    is_closed: Arc<AtomicBool>,
    thread: Mutex<Option<JoinHandle<std::io::Result<()>>>>,
}

#[pymethods]
impl Server {
    #[new]
    fn new(name: String, port: u16) -> PyResult<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let (sender, questions) = mpsc::channel();
        let guest = OwnAi::new(name, Watched { questions: sender, is_busy: Arc::default() });
        let engine = twenty48_api::Engine::new(Machine { guest: Some(guest), ..machine(Machine::cores())? });
        let host =
            Host { engine, audience: Audience::ThisComputer, allowed_origins: Vec::new(), tiles: None };
        let (address, is_closed) = (listener.local_addr()?, Arc::<AtomicBool>::default());
        let flag = is_closed.clone();
        let thread = thread::Builder::new().spawn(move || twenty48_host::serve(listener, host, &flag))?;
        Ok(Self { address, questions: Mutex::new(questions), is_closed, thread: Mutex::new(Some(thread)) })
    }

    #[getter]
    fn port(&self) -> u16 {
        self.address.port()
    }

    /// Waits for one. `None` once the server has ended.
    fn next_question(&self, py: Python<'_>) -> Option<Question> {
        py.detach(|| self.questions.lock().ok()?.recv().ok())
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
