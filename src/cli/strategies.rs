//! The `strategies` command: lists the bundled strategies, prints one, or prints the stub for editors.

use serde_json::json;

use super::{Context, Exit};
use crate::base::words::{did_you_mean, printable};
use crate::base::{Error, Result};
use crate::report::FORMAT;
use crate::strategy::{BUNDLED, STUB, Strategy};

/// List the bundled strategies, or print one as a starting point for your own
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck strategies
  ghostcheck strategies bands > mine.py
  ghostcheck strategies --stub > ghostcheck.pyi")]
pub struct Args {
    /// The strategy to print
    name: Option<String>,
    /// Print ghostcheck.pyi, which gives editors completion in strategy files
    #[arg(long, conflicts_with = "name")]
    stub: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let text = match args.name {
        Some(name) => source(&name, context.json)?,
        None if args.stub && context.json => {
            format!("{}\n", json!({"format": FORMAT, "name": "ghostcheck.pyi", "source": STUB}))
        }
        None if args.stub => STUB.into(),
        None => list(context.json)?,
    };
    context.print_raw(text.as_bytes())?;
    Ok(Exit::Success)
}

fn source(wanted: &str, as_json: bool) -> Result<String> {
    let stem = wanted.strip_suffix(".py").unwrap_or(wanted);
    let Some(&(name, source)) = BUNDLED.iter().find(|(name, _)| *name == stem) else {
        return Err(Error::input(format!(
            "no bundled strategy is called `{}` (`ghostcheck strategies` lists them).{}",
            printable(wanted),
            did_you_mean(stem, BUNDLED.iter().map(|(name, _)| *name))
        )));
    };
    if !as_json {
        return Ok(source.into());
    }
    let strategy = Strategy::parse(name, source)?;
    Ok(format!(
        "{}\n",
        json!({"format": FORMAT, "name": name, "summary": strategy.summary(), "source": source})
    ))
}

fn list(as_json: bool) -> Result<String> {
    let column = BUNDLED.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let row = |&(name, source): &(&str, &str)| {
        let strategy = Strategy::parse(name, source)?;
        Ok(if as_json {
            format!("{}\n", json!({"format": FORMAT, "name": name, "summary": strategy.summary()}))
        } else {
            format!("{name:column$}  {}\n", strategy.summary())
        })
    };
    BUNDLED.iter().map(row).collect()
}
