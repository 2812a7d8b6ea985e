//! How WebKitGTK draws on a computer with no graphics device, such as a virtual machine.
#![allow(unsafe_code, reason = "GTK and WebKit take these settings only from the environment")]

use std::{env, path::Path};

/// Or WebKitGTK would emulate one, which is slower to start. Call it before any thread is started.
pub fn choose() {
    if ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"].iter().any(|device| Path::new(device).exists()) {
        return;
    }
    for (name, value) in [("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1"), ("GDK_GL", "disable")] {
        if env::var_os(name).is_none() {
            // SAFETY: `main` calls this first, when no other thread can be reading the environment.
            unsafe { env::set_var(name, value) };
        }
    }
}
