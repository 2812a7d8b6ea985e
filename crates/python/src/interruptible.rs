//! Long calls that release the GIL and answer Ctrl-C.

use std::{
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(30);

/// Runs `job` on another thread, since Python handles signals only on this one. Its flag asks it to end soon.
pub fn interruptible<T: Send>(py: Python<'_>, job: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (stop, (running, ended)) = (&AtomicBool::new(false), mpsc::channel::<()>());
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                job(stop)
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is shutting down has no more use for the answer.
                let signals = Python::try_attach(|py| py.check_signals());
                stop.fetch_or(!matches!(signals, Some(Ok(()))), Relaxed);
                signals.transpose()?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
