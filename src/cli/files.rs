//! The files that a command reads and writes.
//!
//! An output is checked before the work starts, appears whole or not at all, and never replaces an input or another
//! output. Files are compared by identity, so no spelling of a path and no link hides a clash.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::base::words::printable;
use crate::base::{Error, Input, Result};

/// The most symbolic links that Linux follows in a row.
const MAX_LINKS: usize = 40;

/// The files that a command has named so far.
#[derive(Debug, Default)]
pub struct Files {
    /// The regular files that are read, each with its name.
    inputs: Mutex<Vec<(Handle, String)>>,
    /// Each output's destination, with its flag.
    outputs: Mutex<Vec<(Destination, &'static str)>>,
}

/// How an output reaches its file.
#[derive(Debug, Clone, PartialEq)]
enum Destination {
    /// It is written to standard output, however that was spelled. The report then goes to standard error.
    StandardOutput,
    /// It is appended to a device, a pipe or an open descriptor, none of which may be replaced.
    Stream(PathBuf),
    /// It replaces or creates the regular file at this path, which has no link left in it.
    Regular(PathBuf),
}

impl Files {
    /// Notes that `input` is read, so that no output replaces it.
    pub fn protect(&self, input: &Input) {
        let handle = match input.path() {
            Some(path) => regular_file(path),
            None => Handle::stdin().ok().filter(is_regular),
        };
        // Each handle keeps its file open, so a file that is read many times is noted once.
        let mut inputs = locked(&self.inputs);
        if let Some(handle) = handle.filter(|handle| inputs.iter().all(|(known, _)| known != handle)) {
            inputs.push((handle, input.shown()));
        }
    }

    pub fn output(&self, flag: &'static str, path: &Path) -> Result<OutputFile<'_>> {
        let name = printable(&path.to_string_lossy());
        let destination = Destination::of(path).map_err(|cause| unwritable(&name, &cause))?;
        let file = OutputFile { files: self, flag, name, destination, writer: None };
        file.refuse_to_replace_an_input()?;
        let mut outputs = locked(&self.outputs);
        if let Some((_, other)) = outputs.iter().find(|(other, _)| other.clashes_with(&file.destination)) {
            return Err(Error::input(format!(
                "{other} and {flag} would both write {}: give each its own file",
                if file.destination == Destination::StandardOutput { "standard output" } else { &file.name }
            )));
        }
        file.destination.probe().map_err(|cause| unwritable(&file.name, &cause))?;
        outputs.push((file.destination.clone(), flag));
        Ok(file)
    }

    /// Whether an output has taken standard output for itself.
    pub fn has_standard_output(&self) -> bool {
        locked(&self.outputs).iter().any(|(destination, _)| *destination == Destination::StandardOutput)
    }
}

impl Destination {
    /// Follows the links at the end of `path` one by one, since the last may dangle or lead to a descriptor.
    fn of(path: &Path) -> io::Result<Self> {
        if path == "-" || regular_file(path).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file))
        {
            return Ok(Self::StandardOutput);
        }
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
            let folder = folder.canonicalize()?;
            let (resolved, is_first_descriptor) = (folder.join(name), name == "1");
            if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
                return Ok(if is_first_descriptor { Self::StandardOutput } else { Self::Stream(resolved) });
            }
            match resolved.symlink_metadata() {
                Ok(found) if found.is_symlink() => path = folder.join(resolved.read_link()?),
                Ok(found) if !found.is_file() => return Ok(Self::Stream(resolved)),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => return Ok(Self::Regular(resolved)),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }

    /// The regular file that stands there now.
    fn existing_file(&self) -> Option<Handle> {
        match self {
            Self::StandardOutput => Handle::stdout().ok().filter(is_regular),
            Self::Stream(path) | Self::Regular(path) => regular_file(path),
        }
    }

    fn clashes_with(&self, other: &Self) -> bool {
        (self == other && !matches!(self, Self::Stream(_)))
            || self.existing_file().is_some_and(|file| other.existing_file() == Some(file))
    }

    /// Fails if writing would. Opening a pipe would wait for its reader, so a stream is not tried.
    fn probe(&self) -> io::Result<()> {
        let Self::Regular(path) = self else { return Ok(()) };
        // Renaming ignores the old file's permissions, and a read-only file is meant to be kept.
        if path.exists() {
            OpenOptions::new().append(true).open(path)?;
        }
        AtomicWriteFile::open(path)?.discard()
    }

    fn open(&self) -> io::Result<Writer> {
        Ok(match self {
            Self::StandardOutput => Writer::StandardOutput(io::stdout()),
            Self::Stream(path) => Writer::Stream(OpenOptions::new().append(true).open(path)?),
            Self::Regular(path) => Writer::Replacement(AtomicWriteFile::open(path)?),
        })
    }
}

#[derive(Debug)]
enum Writer {
    StandardOutput(io::Stdout),
    Stream(File),
    /// It has no name on Linux, and a hidden one elsewhere, until it is committed.
    Replacement(AtomicWriteFile),
}

impl Writer {
    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::StandardOutput(out) => out,
            Self::Stream(file) => file,
            Self::Replacement(file) => file,
        }
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}

/// An output that has passed its checks. Dropping it leaves the file as it was.
#[derive(Debug)]
pub struct OutputFile<'a> {
    files: &'a Files,
    flag: &'static str,
    name: String,
    destination: Destination,
    /// Opened by the first write.
    writer: Option<BufWriter<Writer>>,
}

impl OutputFile<'_> {
    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes the whole file.
    pub fn save(mut self, contents: impl AsRef<[u8]>) -> Result<()> {
        let written = self.write_all(contents.as_ref()).map_err(Error::Output);
        self.finish(written)
    }

    /// Puts the file in place if `written` is a success. There, [`Error::Output`] stands for a failed write to it.
    pub fn finish(mut self, written: Result<()>) -> Result<()> {
        let committed = written.and_then(|()| {
            self.refuse_to_replace_an_input()?;
            self.commit().map_err(Error::Output)
        });
        committed.map_err(|error| match error {
            Error::Output(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                unwritable(&self.name, &cause)
            }
            other => other,
        })
    }

    fn commit(&mut self) -> io::Result<()> {
        self.flush()?;
        match self.writer.take().map(|writer| writer.into_parts().0) {
            Some(Writer::Replacement(file)) => file.commit(),
            _ => Ok(()),
        }
    }

    fn writer(&mut self) -> io::Result<&mut BufWriter<Writer>> {
        Ok(match &mut self.writer {
            Some(writer) => writer,
            unopened => unopened.insert(BufWriter::new(self.destination.open()?)),
        })
    }

    fn refuse_to_replace_an_input(&self) -> Result<()> {
        let Some(file) = self.destination.existing_file() else { return Ok(()) };
        match locked(&self.files.inputs).iter().find(|(input, _)| *input == file) {
            Some((_, input)) => Err(Error::input(format!(
                "{} {} would overwrite {input}, which this command reads: give it another file",
                self.flag, self.name
            ))),
            None => Ok(()),
        }
    }
}

impl Write for OutputFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer()?.flush()
    }
}

/// The identity of the regular file at `path`. Anything else is not opened, since a pipe would block.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|file| file.is_file())
}

fn unwritable(name: &str, cause: &io::Error) -> Error {
    let why = if cause.kind() == io::ErrorKind::NotFound {
        "its folder does not exist".into()
    } else {
        cause.to_string()
    };
    Error::input(format!("cannot write {name}: {why}"))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
