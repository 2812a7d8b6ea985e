//! The page's requests: `host`'s own, and those under `/desktop/` that the modules in `page/` make.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use anyhow::{Context, Result};
use http::{Request, StatusCode};
use percent_encoding::percent_decode_str;
use twenty48_ai::{InstructionSet, Machine};
use twenty48_api::Engine;
use twenty48_host::{Audience, Host, Response, TileFolder, file_response, json_response, refusal};
use twenty48_system::files;

use crate::{
    dialogs::Purpose,
    events::{Event, Events},
};

/// Stored games belong to this address, so it never changes.
pub const ADDRESS: &str = "twenty48://localhost/";
pub const SCHEME: &str = "twenty48";
/// What wry makes of [`ADDRESS`] on Windows.
const WINDOWS_ADDRESS: &str = "http://twenty48.localhost/";

pub fn is_ours(address: &str) -> bool {
    address.starts_with(if cfg!(windows) { WINDOWS_ADDRESS } else { ADDRESS })
}

pub struct Protocol {
    events: Events,
    /// For the page to show once it is playable.
    warnings: Vec<String>,
    host: Host,
    /// Whether each request under way is abandoned, by the name in its query. A web view does not report an abort.
    jobs: Mutex<HashMap<String, Arc<AtomicBool>>>,
    chosen_folder: Mutex<Option<TileFolder>>,
}

impl Protocol {
    pub fn new(events: Events, warnings: Vec<String>) -> Result<Self> {
        let instructions = InstructionSet::chosen().map_err(anyhow::Error::msg)?;
        let engine = Engine::new(Machine::native(Machine::cores(), instructions)?.with_cache());
        let host =
            Host { engine, audience: Audience::ThisComputer, allowed_origins: Vec::new(), tiles: None };
        Ok(Self { events, warnings, host, jobs: Mutex::default(), chosen_folder: Mutex::default() })
    }

    /// Runs on the window's thread, so whatever may be slow goes to another. Only the page can call, so there is no
    /// caller to admit.
    pub fn answer(self: Arc<Self>, request: Request<Vec<u8>>, reply: impl FnOnce(Response) + Send + 'static) {
        let query =
            percent_decode_str(request.uri().query().unwrap_or_default()).decode_utf8_lossy().into_owned();
        let tell = |event| {
            self.events.send(event);
            json_response(())
        };
        let at_once = match request.uri().path() {
            name @ "/js/engine/transport.js" => {
                file_response(name, include_bytes!("../page/js/engine/transport.js"))
            }
            name @ "/js/system.js" => file_response(name, include_bytes!("../page/js/system.js")),
            "/desktop/playable" => {
                self.events.send(Event::Playable);
                json_response(self.warnings.clone())
            }
            "/desktop/close" => tell(Event::Close),
            "/desktop/saved" => tell(Event::Exit),
            "/desktop/fullscreen" => tell(Event::ToggleFullscreen),
            "/desktop/leave-fullscreen" => tell(Event::LeaveFullscreen),
            "/desktop/abandon" => {
                lock(&self.jobs).get(&query).inspect(|abandoned| abandoned.store(true, Relaxed));
                json_response(())
            }
            "/desktop/export" => {
                return self.choose(Purpose::Save { name: query }, reply, move |path| {
                    files::replace(&path, request.body())?;
                    Ok(json_response(true))
                });
            }
            "/desktop/folder" => {
                return self.clone().choose(Purpose::Folder, reply, move |path| {
                    let folder = TileFolder::open(&path).with_context(|| format!("cannot read {path:?}"))?;
                    Ok(lock(&self.chosen_folder).insert(folder).listing())
                });
            }
            "/desktop/picture" => {
                return apart(reply, move || {
                    let name = request.uri().query().unwrap_or_default();
                    let picture = lock(&self.chosen_folder).as_ref().and_then(|folder| folder.picture(name));
                    picture.unwrap_or_else(|| refusal(StatusCode::NOT_FOUND, "the picture cannot be read"))
                });
            }
            "/api" => {
                let abandoned = lock(&self.jobs).entry(query.clone()).or_default().clone();
                return apart(reply, move || {
                    let response = self.host.respond(&request, &|| abandoned.load(Relaxed));
                    lock(&self.jobs).remove(&query);
                    response
                });
            }
            _ => self.host.respond(&request, &|| false),
        };
        reply(at_once);
    }

    /// A cancelled dialog is answered with `null`.
    fn choose(
        &self,
        purpose: Purpose,
        reply: impl FnOnce(Response) + Send + 'static,
        take: impl FnOnce(PathBuf) -> Result<Response> + Send + 'static,
    ) {
        let then = move |path: Option<PathBuf>| {
            apart(reply, move || match path.map(take) {
                Some(Ok(response)) => response,
                Some(Err(error)) => refusal(StatusCode::BAD_REQUEST, format!("{error:#}")),
                None => json_response(()),
            });
        };
        self.events.send(Event::Choose(purpose, Box::new(then)));
    }
}

fn apart(reply: impl FnOnce(Response) + Send + 'static, job: impl FnOnce() -> Response + Send + 'static) {
    let failed = |_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed on this request");
    thread::spawn(move || reply(catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(failed)));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
