//! `generate`: makes a level that can be finished,
//! the same one for the same seed, difficulty and style on every machine.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{outputs, values};
use crate::level_tools::generator::{Difficulty, Style, generate, generate_in_style};
use crate::platform::atomic;

#[derive(clap::Args)]
pub struct Args {
    /// Any whole number
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: u64,
    /// From 1, gentle, to 5, fierce
    #[arg(long, value_name = "1..5", default_value = "3", value_parser = difficulty, allow_negative_numbers = true)]
    difficulty: Difficulty,
    /// In the manner of this cup of the Tour
    #[arg(long, value_name = "CUP", value_parser = styles())]
    style: Option<Style>,
    /// The level to write
    #[arg(long, value_name = "FILE.dat")]
    out: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    outputs::check(&[], &[("--out", Some(&args.out))])?;
    let level = match args.style {
        Some(style) => generate_in_style(args.seed, args.difficulty, style),
        None => generate(args.seed, args.difficulty),
    };
    atomic::write(&args.out, level.to_dat().as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn styles() -> impl TypedValueParser<Value = Style> {
    let names = PossibleValuesParser::new(Style::ALL.map(Style::name));
    names.try_map(|name| Style::from_name(&name).ok_or("no cup has this name"))
}

fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    let number = text.parse().ok().filter(|number| Difficulty::RANGE.contains(number));
    number.map(Difficulty::new).ok_or("expected 1, 2, 3, 4 or 5")
}
