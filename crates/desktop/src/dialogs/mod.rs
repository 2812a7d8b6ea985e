//! The system's own dialogs. The web view opens the one for choosing files itself.

// rfd would run a second GTK loop on a thread of its own, beside the web view's.
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "others.rs")]
mod system;

pub use system::{alert, choose};

pub enum Purpose {
    Save { name: String },
    Folder,
}

impl Purpose {
    fn title(&self) -> &'static str {
        match self {
            Self::Save { .. } => "Export",
            Self::Folder => "Choose a folder of pictures",
        }
    }
}
