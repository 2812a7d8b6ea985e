//! The native window, and the web view that fills it.

use anyhow::{Context, Result};
use tao::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::EventLoop,
    window::{Icon, Theme, Window, WindowBuilder},
};
use wry::{NewWindowResponse, WebContext, WebView, WebViewBuilder};

use crate::{
    events::Event,
    protocol::{self, Protocol},
    size::WindowSize,
};

const SMALLEST: LogicalSize<u32> = LogicalSize::new(320, 400);
/// Of the screen's height, for a title bar and a task bar.
const BARS: u32 = 90;

/// tao would panic without one.
pub fn connect_to_display() -> Result<()> {
    #[cfg(target_os = "linux")]
    gtk::init()
        .ok()
        .context("there is no display to open a window on. `twenty48 play` needs only a terminal")?;
    Ok(())
}

pub fn open(event_loop: &EventLoop<Event>, size: WindowSize) -> Result<Window> {
    // The screen that the size was chosen on may be gone.
    let screens =
        event_loop.available_monitors().map(|screen| screen.size().to_logical::<u32>(screen.scale_factor()));
    let room = screens.max_by_key(|screen| screen.width).unwrap_or(LogicalSize::new(1280, 1024));
    let width = size.width.min(room.width).max(SMALLEST.width);
    let height = size.height.min(room.height.saturating_sub(BARS)).max(SMALLEST.height);
    let builder = WindowBuilder::new()
        .with_title("twenty48")
        .with_window_icon(Some(icon()?))
        .with_min_inner_size(SMALLEST)
        .with_inner_size(LogicalSize::new(width, height))
        .with_maximized(size.maximised);
    builder.build(event_loop).context("cannot open a window")
}

/// `inner` is from the resize event. On Linux it includes GTK's own title bar and shadow, so the window would grow.
#[cfg_attr(target_os = "linux", expect(unused_variables))]
pub fn size_of(window: &Window, inner: PhysicalSize<u32>, before: WindowSize) -> WindowSize {
    if window.fullscreen().is_some() || window.is_minimized() {
        return before;
    }
    if window.is_maximized() {
        return WindowSize { maximised: true, ..before };
    }
    #[cfg(not(target_os = "linux"))]
    let (width, height): (i32, i32) = inner.to_logical::<i32>(window.scale_factor()).into();
    #[cfg(target_os = "linux")]
    let (width, height) =
        gtk::prelude::GtkWindowExt::size(tao::platform::unix::WindowExtUnix::gtk_window(window));
    WindowSize { width: width.unsigned_abs(), height: height.unsigned_abs(), maximised: false }
}

pub fn show_page(
    window: &Window,
    storage: &mut WebContext,
    is_kept: bool,
    protocol: Protocol,
) -> Result<WebView> {
    // The colours of the page before its theme is read.
    let background =
        if window.theme() == Theme::Dark { (0x1a, 0x1b, 0x26, 255) } else { (0xfa, 0xf8, 0xef, 255) };
    let protocol = std::sync::Arc::new(protocol);
    let builder = WebViewBuilder::new_with_web_context(storage)
        .with_incognito(!is_kept)
        .with_background_color(background)
        .with_clipboard(true)
        .with_asynchronous_custom_protocol(protocol::SCHEME.into(), move |_, request, responder| {
            protocol.clone().answer(request, move |response| responder.respond(response));
        })
        // A link that is dropped on the window must not take the game's place.
        .with_navigation_handler(|address| protocol::is_ours(&address))
        .with_new_window_req_handler(|_, _| NewWindowResponse::Deny)
        .with_url(protocol::ADDRESS);
    #[cfg(target_os = "linux")]
    let page = {
        use tao::platform::unix::WindowExtUnix;
        // Unlike `build`, this works on Wayland too.
        wry::WebViewBuilderExtUnix::build_gtk(
            builder,
            window.default_vbox().context("the window has no room")?,
        )
    };
    #[cfg(not(target_os = "linux"))]
    let page = builder.build(window);
    page.context(if cfg!(windows) {
        "Microsoft's WebView2 Runtime did not start: is it installed?"
    } else {
        "the system's web view did not start"
    })
}

fn icon() -> Result<Icon> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(include_bytes!("../package/icon-128.png")));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels)?;
    Ok(Icon::from_rgba(pixels, frame.width, frame.height)?)
}

/// macOS has no keys for copy, paste or quit but those of a menu.
#[cfg(target_os = "macos")]
pub fn menu_bar(events: crate::events::Events) -> Result<muda::Menu> {
    use muda::{Menu, MenuEvent, MenuItem, PredefinedMenuItem as Usual, Submenu};
    // This closes the window as Ctrl+Q does elsewhere. The usual item would ask the system to end the process.
    let quit = MenuItem::with_id("quit", "Quit twenty48", true, "Cmd+Q".parse().ok());
    MenuEvent::set_event_handler(Some(std::sync::Arc::new(move |event: MenuEvent| {
        if event.id == "quit" {
            events.send(Event::Close);
        }
    })));
    let edits = [Usual::cut(None), Usual::copy(None), Usual::paste(None), Usual::select_all(None)];
    let menu = Menu::with_items(&[
        &Submenu::with_items("twenty48", true, &[&Usual::about(None, None), &Usual::hide(None), &quit])?,
        &Submenu::with_items("Edit", true, &[&edits[0], &edits[1], &edits[2], &edits[3]])?,
        &Submenu::with_items("Window", true, &[&Usual::minimize(None), &Usual::fullscreen(None)])?,
    ])?;
    menu.init_for_nsapp();
    Ok(menu)
}
