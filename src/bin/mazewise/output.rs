//! Files that a command writes: whole or not at all, and never over the input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use same_file::Handle;

use crate::input::Input;
use crate::outcome::{Failure, Outcome};
use crate::report;

pub(crate) fn name(path: &Path) -> String {
    report::inert(&path.to_string_lossy())
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Checks, before any work is done, what can be checked of `path`.
pub(crate) fn check(path: &Path, input: Input) -> Outcome<()> {
    let source = if input.is_stdin() {
        Handle::stdin()
    } else {
        Handle::from_path(input.0)
    };
    if path.is_file()
        && Handle::from_path(path).is_ok_and(|target| source.is_ok_and(|source| source == target))
    {
        return Err(Failure::with_help(
            format!("--out {} is the input", name(path)),
            "choose another name",
        ));
    }
    match folder_of(path).is_dir() {
        true => Ok(()),
        false => Err(Failure::new(format!(
            "cannot write {}: its folder does not exist",
            name(path)
        ))),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub(crate) fn make_folder(path: &Path) -> Outcome<()> {
    fs::create_dir_all(path)
        .map_err(|error| Failure::new(format!("cannot make the folder {}: {error}", name(path))))
}

pub(crate) fn write_text(path: &Path, text: &str) -> Outcome<()> {
    write(path, |out| out.write_all(text.as_bytes()))
}

pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome<()> {
    let into = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    let replace = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        // A device or a pipe cannot be replaced, and need not be.
        if target.exists() && !target.is_file() {
            return into(&File::options().write(true).open(&target)?);
        }
        let draft = tempfile::Builder::new()
            .prefix(".mazewise")
            .make_in(folder_of(&target), |draft| File::create_new(draft))?;
        into(draft.as_file())?;
        draft
            .persist(&target)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    replace().map_err(|error| Failure::new(format!("cannot write {}: {error}", name(path))))
}
