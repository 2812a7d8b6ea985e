//! The app's life: from the launch, through its events, to a close that loses no move.

use std::{fmt::Display, time::Duration};

use anyhow::{Result, bail};
use tao::{
    event::{Event as SystemEvent, WindowEvent},
    event_loop::{ControlFlow, EventLoopBuilder},
    platform::run_return::EventLoopExtRunReturn,
    window::Fullscreen,
};
use twenty48_system::{
    output::{note, print},
    settings::SettingsFile,
};

use crate::{
    data_folder::DataFolder,
    dialogs,
    events::{Event, Events, SAVING_LIMIT},
    protocol::Protocol,
    window,
};

const CHECK_LIMIT: Duration = Duration::from_secs(60);

pub fn complain(text: impl Display) {
    note(format_args!("twenty48-desktop: {text:#}"));
}

pub fn run(is_check: bool) -> Result<()> {
    let mut warnings = Vec::new();
    let folder = match DataFolder::claim() {
        Ok(None) if is_check => bail!("twenty48 is already open"),
        Ok(None) => {
            // Nobody may be listening to an app that was opened from a menu.
            let _ = print("twenty48 is already open.");
            return Ok(());
        }
        Ok(ours) => ours,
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
    let load = |folder: &DataFolder| SettingsFile::load(folder.path.join("window.json"), &mut warnings);
    let mut size = folder.as_ref().map(load).unwrap_or_default();
    warnings.iter().for_each(complain);

    let window = window::open(&event_loop, size.values)?;
    #[cfg(target_os = "macos")]
    let _menu = window::menu_bar(events.clone())?;
    #[cfg(any(target_os = "macos", windows))]
    crate::shutdown::delay(&window, events.clone());
    let mut storage = wry::WebContext::new(folder.as_ref().map(|folder| folder.path.join("page")));
    let page = Protocol::new(events.clone(), warnings)
        .and_then(|protocol| window::show_page(&window, &mut storage, folder.is_some(), protocol))
        .inspect_err(|error| dialogs::alert(&format!("{error:#}")))?;
    if let Some(folder) = &folder {
        folder.listen(events.clone());
    }
    if is_check {
        events.exit_after(CHECK_LIMIT);
    }

    let (mut is_playable, mut is_closing) = (false, false);
    event_loop.run_return(|event, _, flow| {
        *flow = ControlFlow::Wait;
        match event {
            SystemEvent::WindowEvent { event: WindowEvent::CloseRequested, .. } => events.send(Event::Close),
            SystemEvent::WindowEvent { event: WindowEvent::Resized(inner), .. } if !is_closing => {
                size.values = window::size_of(&window, inner, size.values);
            }
            // When macOS or Windows ends the app, the loop never returns.
            SystemEvent::LoopDestroyed => size.save().unwrap_or_else(complain),
            SystemEvent::UserEvent(Event::Playable) => {
                is_playable = true;
                if is_check {
                    let _ = print("playable");
                    *flow = ControlFlow::Exit;
                }
            }
            SystemEvent::UserEvent(Event::Close) if !is_closing => {
                is_closing = true;
                folder.iter().for_each(DataFolder::stop_listening);
                let is_saving =
                    is_playable && page.evaluate_script("dispatchEvent(new Event('closing'))").is_ok();
                events.exit_after(if is_saving { SAVING_LIMIT } else { Duration::ZERO });
            }
            SystemEvent::UserEvent(Event::Exit) => {
                #[cfg(any(target_os = "macos", windows))]
                crate::shutdown::allow();
                *flow = ControlFlow::Exit;
            }
            SystemEvent::UserEvent(Event::SecondLaunch) => {
                window.set_minimized(false);
                window.set_focus();
            }
            SystemEvent::UserEvent(Event::ToggleFullscreen) => {
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            SystemEvent::UserEvent(Event::LeaveFullscreen) if window.fullscreen().is_some() => {
                window.set_fullscreen(None);
            }
            SystemEvent::UserEvent(Event::Choose(purpose, then)) => dialogs::choose(&window, &purpose, then),
            _ => {}
        }
    });
    if is_check && !is_playable {
        bail!("the board was never drawn");
    }
    Ok(())
}
