//! What the examples share: reading arguments and files, and reporting failure.
#![allow(dead_code, reason = "each example uses a part of this")]

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use moveset::{Cell, Picture};

/// Runs an example. Any failure becomes one line on standard error and a non-zero status.
pub fn run<Args: clap::Parser>(example: fn(Args) -> Result<()>) -> ExitCode {
    let outcome = Args::try_parse().map_err(|error| match error.use_stderr() {
        true => {
            let message = error.to_string();
            let cause =
                message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            anyhow::anyhow!(
                "{} (see --help)",
                cause.split_whitespace().collect::<Vec<_>>().join(" ")
            )
        }
        false => error.exit(),
    });
    outcome.and_then(example).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The text of a file or, with no path or `-`, of standard input.
pub fn read_text(path: Option<&Path>) -> Result<String> {
    let mut bytes = Vec::new();
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            bytes =
                std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?
        }
        None => {
            _ = std::io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?
        }
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

#[derive(clap::Args)]
pub struct Pictures {
    /// Draw the board on standard error
    #[arg(long)]
    show: bool,
    /// Draw the board into an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Pictures {
    pub fn are_wanted(&self) -> bool {
        self.show || self.svg.is_some()
    }

    pub fn draw(&self, picture: &Picture) -> Result<()> {
        if self.show {
            std::io::stderr().write_all(picture.to_string().as_bytes())?;
        }
        match &self.svg {
            #[cfg(feature = "svg")]
            Some(path) => std::fs::write(path, picture.to_svg())
                .with_context(|| format!("cannot write {}", path.display())),
            #[cfg(not(feature = "svg"))]
            Some(_) => anyhow::bail!("--svg needs the `svg` feature"),
            None => Ok(()),
        }
    }
}

/// Reads a size such as `9x10`.
pub fn size(text: &str) -> Result<(u32, u32)> {
    let pair = text.split_once(['x', 'X', '×']);
    pair.and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)))
        .context("expected a width and a height, as in 9x10")
}

/// Reads cells such as `1,2 4,4`.
pub fn cells(text: &str) -> moveset::Result<Vec<Cell>> {
    text.replace(", ", ",").split_whitespace().map(str::parse).collect()
}

/// A progress bar on standard error, which stays hidden unless that is a terminal.
pub fn progress_bar(len: u64) -> indicatif::ProgressBar {
    let style =
        indicatif::ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {elapsed}");
    indicatif::ProgressBar::new(len).with_style(style.expect("a valid template"))
}
