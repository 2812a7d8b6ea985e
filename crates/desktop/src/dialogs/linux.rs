use std::{cell::Cell, path::PathBuf};

use gtk::{ButtonsType, FileChooserAction, FileChooserNative, MessageDialog, ResponseType, glib, prelude::*};
use tao::{platform::unix::WindowExtUnix, window::Window};

use super::Purpose;

/// Returns at once. `then` gets `None` if the dialog is cancelled.
pub fn choose(window: &Window, purpose: &Purpose, then: Box<dyn FnOnce(Option<PathBuf>) + Send>) {
    let action = match purpose {
        Purpose::Save { .. } => FileChooserAction::Save,
        Purpose::Folder => FileChooserAction::SelectFolder,
    };
    let dialog = FileChooserNative::new(Some(purpose.title()), Some(window.gtk_window()), action, None, None);
    dialog.set_modal(true);
    if let Purpose::Save { name } = purpose {
        dialog.set_current_folder(
            glib::user_special_dir(glib::UserDirectory::Downloads).unwrap_or_else(glib::home_dir),
        );
        dialog.set_current_name(name);
        dialog.set_do_overwrite_confirmation(true);
    }
    // GTK keeps no reference to a native dialog, so its handler holds one until the answer.
    let waiting = Cell::new(Some((dialog.clone(), then)));
    dialog.connect_response(move |_, response| {
        if let Some((dialog, then)) = waiting.take() {
            then(dialog.filename().filter(|_| response == ResponseType::Accept));
        }
    });
    dialog.show();
}

pub fn alert(message: &str) {
    MessageDialog::builder().title("twenty48").text(message).buttons(ButtonsType::Close).build().run();
}
