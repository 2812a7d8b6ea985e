//! The app's life: from the launch, through its events, to a close that loses no move.

use std::{
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use tao::{
    event::{Event as SystemEvent, WindowEvent},
    event_loop::{ControlFlow, EventLoopBuilder, EventLoopProxy},
    platform::run_return::EventLoopExtRunReturn,
    window::Fullscreen,
};

use crate::{
    complain,
    data_folder::{Claim, DataFolder},
    dialogs::{self, Purpose},
    protocol::Protocol,
    say,
    size::SizeFile,
    window,
};

const CHECK_LIMIT: Duration = Duration::from_secs(60);
/// A page that has hung must not keep its window open.
const SAVING_LIMIT: Duration = Duration::from_secs(3);

pub enum Event {
    Playable,
    Close,
    /// The page has stored everything.
    Saved,
    SecondLaunch,
    ToggleFullscreen,
    Choose(Purpose, Box<dyn FnOnce(Option<PathBuf>) + Send>),
}

#[derive(Clone)]
pub struct Events(EventLoopProxy<Event>);

impl Events {
    /// Once the loop has ended, nothing is left to do.
    pub fn send(&self, event: Event) {
        let _ = self.0.send_event(event);
    }
}

pub fn run(is_check: bool) -> Result<ExitCode> {
    let mut warnings = Vec::new();
    let folder = match DataFolder::claim() {
        Ok(Claim::Ours(folder)) => Some(folder),
        Ok(Claim::Raised) if is_check => bail!("twenty48 is already open"),
        Ok(Claim::Raised) => return Ok(say("twenty48 is already open.")),
        Err(error) => {
            warnings
                .push(format!("Nothing is kept when this window closes: {error:#}. Ctrl+S exports a game."));
            None
        }
    };
    window::connect_to_display()?;
    let mut event_loop = EventLoopBuilder::with_user_event().build();
    let events = Events(event_loop.create_proxy());
    let signals = events.clone();
    ctrlc::set_handler(move || signals.send(Event::Close))?;
    let mut size =
        SizeFile::load(folder.as_ref().map(|folder| folder.path.join("window.json")), &mut warnings);
    warnings.iter().for_each(complain);

    let window = window::open(&event_loop, size.size)?;
    #[cfg(target_os = "macos")]
    let _menu = window::menu_bar(events.clone())?;
    let mut storage = wry::WebContext::new(folder.as_ref().map(|folder| folder.path.join("page")));
    let page = Protocol::new(events.clone(), warnings)
        .and_then(|protocol| window::show_page(&window, &mut storage, folder.is_some(), protocol))
        .inspect_err(|error| dialogs::alert(&format!("{error:#}")))?;
    if let Some(folder) = &folder {
        folder.listen(events);
    }

    let (mut deadline, mut is_playable, mut is_closing) =
        (is_check.then(|| Instant::now() + CHECK_LIMIT), false, false);
    event_loop.run_return(|event, _, flow| {
        let event = match event {
            SystemEvent::UserEvent(event) => Some(event),
            SystemEvent::WindowEvent { event: WindowEvent::CloseRequested, .. } => Some(Event::Close),
            SystemEvent::WindowEvent { event: WindowEvent::Resized(_), .. } if !is_closing => {
                size.size = window::size_of(&window, size.size);
                None
            }
            _ => None,
        };
        match event {
            Some(Event::Playable) => {
                is_playable = true;
                if is_check {
                    say("playable");
                    deadline = Some(Instant::now());
                }
            }
            Some(Event::Close) if !is_closing => {
                is_closing = true;
                folder.iter().for_each(DataFolder::stop_listening);
                let is_saving =
                    is_playable && page.evaluate_script("dispatchEvent(new Event('closing'))").is_ok();
                deadline = Some(Instant::now() + if is_saving { SAVING_LIMIT } else { Duration::ZERO });
            }
            Some(Event::Saved) => deadline = Some(Instant::now()),
            Some(Event::SecondLaunch) => {
                window.set_minimized(false);
                window.set_focus();
            }
            Some(Event::ToggleFullscreen) => {
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Some(Event::Choose(purpose, then)) => dialogs::choose(&window, &purpose, then),
            Some(Event::Close) | None => {}
        }
        *flow = match deadline {
            Some(deadline) if deadline <= Instant::now() => ControlFlow::Exit,
            Some(deadline) => ControlFlow::WaitUntil(deadline),
            None => ControlFlow::Wait,
        };
    });
    size.save()?;
    if is_check && !is_playable {
        bail!("the board was never drawn");
    }
    Ok(ExitCode::SUCCESS)
}
