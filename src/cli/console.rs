//! Standard output and standard error.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::error::{Error, Result, Warning};
use crate::input::{is_control, printable};
use crate::render::page::Page;
use crate::render::terminal;

/// A remark beside the result.
pub fn remark(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(text));
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    printed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn print_json(write: &dyn Fn(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    let mut stdout = EscapingControls(std::io::BufWriter::new(std::io::stdout().lock()));
    printed(write(&mut stdout).and_then(|()| stdout.flush()))
}

fn printed(outcome: std::io::Result<()>) -> Result<()> {
    match outcome {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::write(Path::new("standard output"), cause))
        }
        _ => Ok(()),
    }
}

pub fn warn(warnings: &[Warning]) {
    if !warnings.is_empty() {
        let _ = write!(
            anstream::stderr(),
            "\n{}",
            terminal::render(&Page { warnings: warnings.into(), ..Page::default() })
        );
    }
}

pub fn print_error(error: &Error) {
    const ALARM: Style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{ALARM}error:{ALARM:#} {error}");
}

/// JSON escapes only the control characters below the space; terminals obey some above it too.
struct EscapingControls<W>(W);

impl<W: Write> Write for EscapingControls<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if bytes.iter().all(|&byte| byte <= b'~') {
            return self.0.write(bytes);
        }
        // The serializer writes whole characters.
        for c in String::from_utf8_lossy(bytes).chars() {
            match c > ' ' && is_control(c) {
                true => write!(self.0, "\\u{:04x}", c as u32)?,
                false => write!(self.0, "{c}")?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}
