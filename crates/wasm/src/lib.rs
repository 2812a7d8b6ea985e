//! `api` for a Web Worker; `site-files/js/engine/worker.js` is the other side. Internal to twenty48.
//!
//! Bytes go in and bytes come out through one buffer. That needs no binding generator, so the site builds with
//! Rust's WebAssembly target and nothing else.
#![cfg(target_family = "wasm")]
#![expect(unsafe_code, reason = "importing and exporting symbols is unsafe; no block is")]

use std::{
    cell::RefCell,
    sync::{Arc, LazyLock, Mutex},
    time::Duration,
};

use twenty48_ai::{InstructionSet, Machine, Weights, Workers};
use twenty48_api::Engine;
use twenty48_tables::{News, Problem, Shelf};

// SAFETY: the worker supplies `now` with this signature, and instantiation fails without it.
#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    /// Milliseconds since the worker began.
    safe fn now() -> f64;
}

static NETWORKS: Mutex<Vec<Weights>> = Mutex::new(Vec::new());
static TABLES: LazyLock<Arc<Shelf>> = LazyLock::new(|| Shelf::in_memory().into());
/// The table that was made last, until the worker has taken a copy.
static NEW_TABLE: Mutex<Option<Problem>> = Mutex::new(None);

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: Engine = Engine::new(machine());
}

fn machine() -> Machine {
    let clock = || Duration::from_secs_f64(now() / 1000.0);
    let report = |news: News| {
        if let (News::Ended(Some(table)), Ok(mut new)) = (news, NEW_TABLE.lock()) {
            *new = Some(table.problem);
        }
    };
    Machine {
        workers: Workers::default(),
        instructions: InstructionSet::fastest(),
        clock,
        network: Arc::new(|size| NETWORKS.lock().ok()?.iter().find(|network| network.plays(size)).cloned()),
        tables: TABLES.clone(),
        report: Arc::new(report),
        guest: None,
    }
}

/// Sets the buffer's length, keeping its start, and gives its address.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn twenty48_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its reply, and gives the reply's length.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn twenty48_answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        // The page stops a search by ending its worker.
        let reply = ENGINE.with(|engine| engine.answer(buffer, &|| false));
        *buffer = reply.unwrap_or_else(|error| error.to_json()).into_bytes();
        buffer.len()
    })
}

/// Takes the buffer as a network's file, and says whether it is one.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[cfg(feature = "thinker")]
pub extern "C" fn twenty48_load_network() -> bool {
    let network = Weights::from_bytes(BUFFER.take());
    network.is_ok_and(|network| NETWORKS.lock().map(|mut all| all.push(network)).is_ok())
}

/// Takes the buffer as a table, and says whether it is a sound one.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[cfg(feature = "thinker")]
pub extern "C" fn twenty48_load_table() -> bool {
    let table = twenty48_tables::Table::from_bytes(BUFFER.take());
    table.and_then(|table| table.verify().and_then(|()| TABLES.put(table))).is_ok()
}

/// Puts the table that the last request made in the buffer, and gives its length, which is 0 if there is none.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[cfg(feature = "thinker")]
pub extern "C" fn twenty48_new_table() -> usize {
    let problem = NEW_TABLE.lock().ok().and_then(|mut new| new.take());
    let table = problem.and_then(|problem| TABLES.find(&problem, &|_| {}).ok()?);
    BUFFER.set(table.and_then(|table| Some(table.bytes()?.to_vec())).unwrap_or_default());
    BUFFER.with_borrow(Vec::len)
}

/// Puts the signature of `twenty48 bench`, or the reason why there is none, in the buffer, and gives its length.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[cfg(feature = "thinker")]
pub extern "C" fn twenty48_bench() -> usize {
    let bench = twenty48_coach::Bench::run(&machine());
    let text = bench.map_or_else(|error| error.to_string(), |bench| bench.signature());
    BUFFER.set(text.into_bytes());
    BUFFER.with_borrow(Vec::len)
}
