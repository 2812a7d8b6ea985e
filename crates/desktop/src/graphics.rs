//! How WebKitGTK draws on a computer with no graphics device, such as a virtual machine.
#![allow(unsafe_code, reason = "WebKitGTK takes this setting only from the environment")]

use std::{env, path::Path};

/// Or WebKitGTK would emulate one, which is slower to start. Call it before any thread is started.
pub fn choose() {
    const ON_THE_PROCESSOR: &str = "WEBKIT_SKIA_ENABLE_CPU_RENDERING";
    let has_device =
        ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"].iter().any(|device| Path::new(device).exists());
    if !has_device && env::var_os(ON_THE_PROCESSOR).is_none() {
        // SAFETY: `main` calls this first, when no other thread can be reading the environment.
        unsafe { env::set_var(ON_THE_PROCESSOR, "1") };
    }
}
