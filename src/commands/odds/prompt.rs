//! `ufosim odds warlight --prompt`: a small window to keep beside the game.

use std::io::{BufRead, Read};

use super::warlight::armies;
use crate::commands::console::{Console, print, print_error};
use crate::commands::odds::report::{WarlightQuestion, warlight};
use crate::error::{Error, Result};
use crate::odds::warlight::Rules;

const LONGEST_LINE: usize = 200;

/// Answers each line of standard input. A slip of the finger does not close the window.
pub fn answer_each_line(rules: Rules, console: Console) -> Result<()> {
    console.note("Type the attackers and the defenders, like 7 2. An empty line ends.");
    while let Some(line) = next_line().map_err(|error| error.at("standard input"))? {
        match armies(&line) {
            Ok((attackers, defenders)) => {
                let answer = warlight(&WarlightQuestion::new(rules.attack(attackers, defenders)));
                console.show(&answer.page, &answer.summary)?;
                print("\n")?;
            }
            Err(error) => print_error(&error),
        }
    }
    Ok(())
}

fn next_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let read = std::io::stdin().lock().take(LONGEST_LINE as u64).read_until(b'\n', &mut line);
    if read.map_err(|cause| Error::input(cause.to_string()))? == LONGEST_LINE {
        return Err(Error::input("a line is too long to be two armies").help("write each like 7 2"));
    }
    let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
    Ok(Some(line).filter(|line| !line.is_empty()))
}
