//! The app's data folder. Two web views would corrupt one store, so a launch that finds it taken calls the
//! window that has it to the front.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use interprocess::local_socket::{GenericNamespaced, ListenerOptions, Name, Stream, prelude::*};
use twenty48_system::{files, settings::data_folder};

use crate::events::{Event, Events};

/// Longer than the other window takes to open or to close.
const PATIENCE: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(50);

pub struct DataFolder {
    pub path: PathBuf,
    is_closing: Arc<AtomicBool>,
    /// The system releases it however this process ends.
    _lock: files::Lock,
}

impl DataFolder {
    /// `None` if the window that has it has come to the front.
    pub fn claim() -> Result<Option<Self>> {
        let path = std::path::absolute(data_folder()?.join("desktop"))?;
        fs::create_dir_all(&path).with_context(|| files::cannot_write(&path))?;
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match files::Lock::try_take(path.join("lock")).with_context(|| files::cannot_write(&path))? {
                Some(lock) => return Ok(Some(Self { path, is_closing: Arc::default(), _lock: lock })),
                None if knock(&path) => return Ok(None),
                None => thread::sleep(RETRY),
            }
        }
        bail!("another twenty48 holds {path:?}, and does not answer")
    }

    /// Nothing is read from a caller: the call itself is the message.
    pub fn listen(&self, events: Events) {
        let listener = door(&self.path)
            .and_then(|name| ListenerOptions::new().name(name).try_overwrite(true).create_sync());
        // The lock alone keeps the game safe.
        let Ok(listener) = listener else { return };
        let is_closing = self.is_closing.clone();
        thread::spawn(move || {
            for mut caller in
                listener.incoming().map_while(Result::ok).take_while(|_| !is_closing.load(Relaxed))
            {
                events.send(Event::SecondLaunch);
                let _ = caller.write_all(b"!");
            }
        });
    }

    /// A launch from now on waits for this process to end, and opens a window of its own.
    pub fn stop_listening(&self) {
        self.is_closing.store(true, Relaxed);
    }
}

/// A socket's name is too short to hold a path.
fn door(folder: &Path) -> io::Result<Name<'static>> {
    let digest = crc32fast::hash(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    format!("twenty48-{digest:08x}").to_ns_name::<GenericNamespaced>()
}

/// Whether a window answered. Windows' pipes have no time-out, hence the thread.
fn knock(folder: &Path) -> bool {
    let (name, (sender, answer)) = (door(folder), mpsc::channel());
    thread::spawn(move || {
        sender.send(name.and_then(Stream::connect).and_then(|mut door| door.read_exact(&mut [0])))
    });
    matches!(answer.recv_timeout(PATIENCE), Ok(Ok(())))
}
