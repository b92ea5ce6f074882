//! The inputs file of `simulate`: lines of `SECONDS X Y`, with `#` or `//` comments.
//! Each line pushes with (X, Y) for that long, rounded to ticks.

use std::path::Path;

use anyhow::anyhow;

use crate::level::{Problem, Source};
use crate::physics::Push;
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Command, TIME_LIMIT};

const EXAMPLE: &str = "write three numbers such as `1.5 0 1`: the seconds, then X and Y from -1 to 1";

/// One command a tick, up to the time limit.
pub fn read(path: &Path) -> anyhow::Result<Vec<Command>> {
    Source::read(path)
        .and_then(|source| parse(&source))
        .map_err(|problem| anyhow!(problem.render(path.display())))
}

fn parse(source: &Source) -> Result<Vec<Command>, Problem> {
    let mut commands = Vec::new();
    let mut line_start = 0;
    for line in source.text().split_inclusive('\n') {
        let refuse = |message: &str| source.problem(line_start..line_start + line.len(), message, EXAMPLE);
        let words = line.split('#').next().and_then(|text| text.split("//").next()).unwrap_or_default();
        let numbers: Result<Vec<f64>, _> =
            words.split_whitespace().map(|word| word.replace('−', "-").parse()).collect();
        match numbers.as_deref() {
            Ok([]) => {}
            Ok(&[seconds, x, y]) => {
                if !(seconds >= 0.0 && seconds.is_finite()) {
                    return Err(refuse("the seconds must be a number from 0 up"));
                }
                if !(x.abs() <= 1.0 && y.abs() <= 1.0) {
                    return Err(refuse("X and Y must be from -1 to 1"));
                }
                let ticks = (seconds * f64::from(TICKS_PER_SECOND)).round() as usize;
                let room = TIME_LIMIT.0 as usize + 1 - commands.len();
                commands.extend(std::iter::repeat_n(Command::from(Push::new(x, y)), ticks.min(room)));
            }
            _ => return Err(refuse("this line is not SECONDS X Y")),
        }
        line_start += line.len();
    }
    Ok(commands)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_round_to_ticks_and_comments_are_skipped() {
        let commands = parse(&Source::new("# warm up\r\n0.021 0 1 // go\r\n\r\n0.01\t−1 0")).unwrap();
        let (up, left) = (Push::new(0.0, 1.0).into(), Push::new(-1.0, 0.0).into());
        assert_eq!(commands, [up, up, up, left]);
    }

    #[test]
    fn an_endless_push_allocates_one_race() {
        assert_eq!(parse(&Source::new("1e300 0 1\n5 0 0")).unwrap().len(), TIME_LIMIT.0 as usize + 1);
    }

    #[test]
    fn a_bad_line_is_named() {
        for line in ["1 0", "1 0 2", "-1 0 0", "NaN 0 0", "1 NaN 0", "1,5 0 1", "go"] {
            assert_eq!(parse(&Source::new(&format!("1 0 1\n{line}"))).unwrap_err().line(), Some(2), "{line}");
        }
    }
}
