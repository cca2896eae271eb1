//! The well-known globals that only some settings have.

use super::Setting;
use crate::Host;

#[derive(Clone, Copy)]
enum Home {
    Browser,
    Node,
    CommonJs,
}

pub(super) struct Global {
    pub name: &'static str,
    home: Home,
    /// What does the nearest thing where it is missing.
    pub counterpart: Option<&'static str>,
}

const fn global(name: &'static str, home: Home, counterpart: Option<&'static str>) -> Global {
    Global { name, home, counterpart }
}

static GLOBALS: [Global; 23] = [
    global("process", Home::Node, None),
    global("setImmediate", Home::Node, Some("setTimeout(callback, 0)")),
    global("clearImmediate", Home::Node, Some("clearTimeout")),
    global("global", Home::Node, Some("globalThis")),
    global("Buffer", Home::Node, Some("Uint8Array")),
    global("require", Home::CommonJs, Some("import")),
    global("module", Home::CommonJs, Some("export")),
    global("exports", Home::CommonJs, Some("export")),
    global("__filename", Home::CommonJs, Some("import.meta.url")),
    global("__dirname", Home::CommonJs, Some("import.meta.url")),
    global("requestAnimationFrame", Home::Browser, Some("setImmediate")),
    global("cancelAnimationFrame", Home::Browser, Some("clearImmediate")),
    global("requestIdleCallback", Home::Browser, Some("setImmediate")),
    global("cancelIdleCallback", Home::Browser, Some("clearImmediate")),
    global("scheduler", Home::Browser, Some("node:timers/promises")),
    global("window", Home::Browser, Some("globalThis")),
    global("self", Home::Browser, Some("globalThis")),
    global("document", Home::Browser, None),
    global("MutationObserver", Home::Browser, None),
    global("addEventListener", Home::Browser, Some("process.on")),
    global("alert", Home::Browser, Some("console.log")),
    global("XMLHttpRequest", Home::Browser, Some("fetch")),
    global("Worker", Home::Browser, Some("node:worker_threads")),
];

impl Global {
    pub fn named(name: &str) -> Option<&'static Self> {
        GLOBALS.iter().find(|global| global.name == name)
    }

    pub fn is_in(&self, Setting { host, module }: Setting) -> bool {
        match self.home {
            Home::Browser => host == Host::Browser,
            Home::Node => host == Host::Node,
            Home::CommonJs => host == Host::Node && !module,
        }
    }
}
