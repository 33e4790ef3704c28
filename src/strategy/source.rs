//! A strategy file: finding it, parsing it, and lowering it for a kind of board.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::Level;

use super::diagnostic::Diagnostic;
use super::ir::{Program, Topology};
use super::syntax::{self, Module};
use super::{BUNDLED, lower, optimise};
use crate::base::{Error, Result, text, words};

/// The longest strategy file, in bytes.
const MAX_BYTES: u64 = 1 << 20;

/// A strategy that is valid Python and keeps to the language's constructs. It is cheap to clone.
#[derive(Clone)]
pub struct Strategy(Arc<Parsed>);

struct Parsed {
    name: String,
    source: String,
    module: Module,
}

/// A strategy translated for one kind of board.
#[derive(Debug, Clone)]
pub struct Lowered {
    pub program: Program,
    /// Rendered diagnostics about code that is legal but suspicious.
    pub warnings: Vec<String>,
}

impl fmt::Debug for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Strategy").field(&self.name()).finish()
    }
}

impl Strategy {
    /// Parses `source`, which messages call `name`.
    pub fn parse(name: &str, source: &str) -> Result<Self> {
        if source.len() as u64 > MAX_BYTES {
            let (name, most) = (words::printable(name), words::bytes(MAX_BYTES.into()));
            return Err(Error::input(format!("{name} is larger than {most}, the limit for a strategy")));
        }
        let source = decode(name, source.as_bytes())?;
        let module = syntax::parse(&source).map_err(|problem| refusal(&problem, name, &source))?;
        Ok(Self(Arc::new(Parsed { name: name.into(), source, module })))
    }

    /// Reads a file, standard input for `-`, or else the bundled strategy of that name.
    pub fn load(path_or_bundled_name: &str) -> Result<Self> {
        let path = Path::new(path_or_bundled_name);
        let is_file = path_or_bundled_name == "-" || (path.exists() && !path.is_dir());
        if !is_file
            && let Some((name, source)) = BUNDLED.iter().find(|(name, _)| *name == path_or_bundled_name)
        {
            return Self::parse(name, source);
        }
        if !is_file && matches!(path.try_exists(), Ok(false)) {
            return Err(not_found(path));
        }
        let (name, bytes) = (text::name(path), text::read_bytes(path, MAX_BYTES)?);
        let source = decode(&name, &bytes)?;
        if std::str::from_utf8(&bytes).is_ok() {
            syntax::check_saved_as_utf8(&source).map_err(|problem| refusal(&problem, &name, &source))?;
        }
        Self::parse(&name, &source)
    }

    /// The path or the bundled name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text, with `\n` line ends.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The first line of the docstring, or nothing.
    pub(crate) fn summary(&self) -> &str {
        self.0.module.docstring().and_then(|text| text.trim().lines().next()).unwrap_or_default()
    }

    /// Checks the types, and translates the strategy for every board of this topology.
    pub(crate) fn lower(&self, topology: Topology) -> Result<Lowered> {
        let mut lowered = self.lower_plainly(topology)?;
        optimise::program(&mut lowered.program);
        Ok(lowered)
    }

    /// The translation before it is optimised.
    pub(super) fn lower_plainly(&self, topology: Topology) -> Result<Lowered> {
        let Parsed { name, source, module } = &*self.0;
        let (program, warnings) =
            lower::program(module, topology).map_err(|problem| refusal(&problem, name, source))?;
        let warnings = warnings.iter().map(|warning| warning.render(Level::WARNING, name, source)).collect();
        Ok(Lowered { program, warnings })
    }
}

fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    text::decode(bytes).map_err(|why| Error::input(format!("{} {why}", words::printable(name))))
}

fn refusal(problem: &Diagnostic, name: &str, source: &str) -> Error {
    Error::Input(problem.render(Level::ERROR, name, source))
}

fn not_found(path: &Path) -> Error {
    let name = text::name(path);
    let with_extension = format!("{name}.py");
    let suggestion = if Path::new(&with_extension).is_file() {
        format!(" Did you mean `{with_extension}`?")
    } else if name.parse::<crate::board::Board>().is_ok() {
        " That is a board, and the strategy comes first.".into()
    } else {
        words::did_you_mean(name.trim_end_matches(".py"), BUNDLED.iter().map(|(name, _)| *name))
    };
    Error::input(format!(
        "cannot read {name}: there is no such file, and no bundled strategy of that name \
         (`ghostcheck strategies` lists them).{suggestion}"
    ))
}
