//! The `audit` command.

use std::path::{Path, PathBuf};

use super::Context;
use super::files::OutputFile;
use crate::base::words::printable;
use crate::base::{Error, Result};
use crate::jobs::{self, Audit, AuditRequest};
use crate::render::audit as render;
use crate::report::Exit;
use crate::report::audit::ClaimReport;

/// Run a file of claims, and report what holds and what does not
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck audit verify/claims.toml
  ghostcheck audit my_claims.toml --report my_audit.md")]
pub struct Args {
    /// A TOML file of claims, each with the boards it is tried on and the expected outcome
    file: PathBuf,
    /// Write a Markdown report, with its pictures in a folder of the same name
    #[arg(long, value_name = "FILE.md")]
    report: Option<PathBuf>,
    /// Run only the claim with this id; repeat it for more
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request =
        AuditRequest { claims: context.input(&args.file), only: args.only, commands: Some(context) };
    let mut audit = jobs::audit(&request, &context.budget)?;
    for path in audit.files() {
        context.input(path);
    }
    args.report.as_deref().map(check_report_path).transpose()?;
    let file = context.output("--report", args.report.as_ref())?;

    let width = audit.claims().map(|claim| claim.id.len()).max().unwrap_or(0);
    let mut reports = Vec::new();
    for report in &mut audit {
        if context.json {
            context.print_line(&report)?;
        } else {
            context.print(&render::line(&report, width))?;
        }
        if let Err(error) = &report.findings {
            context.error(&error.copy().at(&report.claim.place));
        }
        context.record(report.exit());
        reports.push(report);
    }
    if !context.json {
        context.print(&render::summary(&reports))?;
    }
    if let Some((file, path)) = file.zip(args.report) {
        write_report(file, &path, &audit, &reports, context)?;
    }
    Ok(context.record(Exit::Success))
}

/// The folder for the report's pictures, which has the report's name without `.md`.
fn check_report_path(path: &Path) -> Result<PathBuf> {
    let (folder, name) = (path.with_extension(""), printable(&path.to_string_lossy()));
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md")) {
        return Err(Error::input(format!(
            "the report is Markdown, so its name must end in .md, unlike {name}"
        )));
    }
    if folder.exists() && !folder.is_dir() {
        let folder = printable(&folder.to_string_lossy());
        return Err(Error::input(format!(
            "{name} keeps its pictures in the folder {folder}, but that is a file"
        )));
    }
    Ok(folder)
}

/// Writes the pictures first, so that the report never points to one that is missing.
fn write_report(
    file: OutputFile,
    path: &Path,
    audit: &Audit,
    reports: &[ClaimReport],
    context: &Context,
) -> Result<()> {
    let answered =
        |report: &ClaimReport| report.findings.as_ref().is_ok_and(|found| !found.trials.is_empty());
    if reports.iter().any(|report| report.findings.is_err()) && !reports.iter().any(answered) {
        context.note(&format!("no claim got an answer, so {} was not written", file.name()));
        return Ok(());
    }
    let folder = check_report_path(path)?;
    for (name, svg) in render::pictures(reports) {
        std::fs::create_dir_all(&folder).map_err(|error| {
            Error::input(format!("cannot make the folder {}: {error}", printable(&folder.to_string_lossy())))
        })?;
        context.output("--report", Some(folder.join(name)))?.map(|picture| picture.save(svg)).transpose()?;
    }
    let folder = folder.file_name().unwrap_or_default().to_string_lossy();
    file.save(render::document(&audit.title, &audit.introduction, reports, &folder))
}
