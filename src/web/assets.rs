//! The page's own files, which are built into the program.

use crate::render::html::{self, scripts};

/// The browser follows their imports, so they are served from where they lie under `src/`.
const SCRIPTS: &[(&str, &str)] = scripts![
    "address.js",
    "api.js",
    "bench.js",
    "calculator.js",
    "campaign.js",
    "choice.js",
    "command.js",
    "controls.js",
    "fights.js",
    "goals.js",
    "live.js",
    "odds.js",
    "panel.js",
    "picker.js",
    "pin.js",
    "selector.js",
    "server.js",
    "settings.js",
    "trace.js",
];

/// The type and content of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, String)> {
    const SCRIPT: &str = "text/javascript; charset=utf-8";
    let (scripts, name) = match path.rsplit_once('/')? {
        ("", "") => return Some(("text/html; charset=utf-8", include_str!("assets/index.html").into())),
        ("", "live.css") => {
            return Some((
                "text/css; charset=utf-8",
                [html::STYLE, include_str!("assets/live.css")].concat(),
            ));
        }
        ("", "icon.svg") => return Some(("image/svg+xml", html::ICON.into())),
        ("", "live.js") => return Some((SCRIPT, "import \"/web/assets/live.js\";\n".into())),
        ("/web/assets", name) => (SCRIPTS, name),
        ("/render/html/assets", name) => (html::SCRIPTS, name),
        _ => return None,
    };
    scripts.iter().find(|script| script.0 == name).map(|script| (SCRIPT, script.1.into()))
}
