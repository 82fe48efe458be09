//! Files that a command writes: whole or not at all, and never over the input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use mazewise::report::inert;
use same_file::Handle;

use super::draft::{self, folder_of};
use super::exit::{Failure, Outcome};
use super::input::Input;

/// As many as the system itself follows.
const MOST_LINKS: usize = 40;

pub(crate) fn name(path: &Path) -> String {
    inert(&path.to_string_lossy())
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Whether `path` is a plain file, and the same as `other`.
fn is_same_file(path: &Path, other: io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| other.is_ok_and(|other| file == other))
}

/// Checks, before any work is done, what can be checked of `path`.
pub(crate) fn check(path: &Path, input: Input) -> Outcome<()> {
    let source = if input.is_stdin() {
        Handle::stdin()
    } else {
        Handle::from_path(input.0)
    };
    if is_same_file(path, source) {
        Err(Failure::with_help(
            format!("--out {} is the input", name(path)),
            "choose another name",
        ))
    } else {
        check_folder(path)
    }
}

pub(crate) fn check_folder(path: &Path) -> Outcome<()> {
    if !folder_of(path).is_dir() {
        Err(Failure::new(format!(
            "cannot write {}: its folder does not exist",
            name(path)
        )))
    } else {
        Ok(())
    }
}

pub(crate) fn make_folder(path: &Path) -> Outcome<()> {
    fs::create_dir_all(path)
        .map_err(|error| Failure::new(format!("cannot make the folder {}: {error}", name(path))))
}

/// What a path stands for.
enum Destination {
    /// Something that is open already, or is no file: it cannot be replaced, only added to.
    Stream,
    /// A file, which may not exist yet, at the end of any links.
    File(PathBuf),
}

fn destination(path: &Path) -> io::Result<Destination> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        let is_descriptor =
            folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
        match fs::read_link(&path) {
            _ if is_descriptor => return Ok(Destination::Stream),
            Ok(target) => path = folder.join(target),
            Err(_) if path.exists() && !path.is_file() => return Ok(Destination::Stream),
            Err(_) => return Ok(Destination::File(path)),
        }
    }
    Err(io::Error::other("too many levels of links"))
}

pub(crate) fn write_text(path: &Path, text: &str) -> Outcome<()> {
    write_texts([(path.to_owned(), text)])
}

/// Replaces no file until all are written.
pub(crate) fn write_texts<'a>(files: impl IntoIterator<Item = (PathBuf, &'a str)>) -> Outcome<()> {
    let prepare_text =
        |(path, text): (PathBuf, &str)| prepare(&path, |out| out.write_all(text.as_bytes()));
    finish(files.into_iter().try_for_each(prepare_text))
}

pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome<()> {
    finish(prepare(path, fill))
}

fn finish(prepared: Outcome<()>) -> Outcome<()> {
    prepared.inspect_err(|_| drop(draft::discard()))?;
    draft::finish().map_err(|(path, error)| failure(&path, &error))
}

fn prepare(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
    let fill = |sink: &mut dyn Write| {
        let mut out = BufWriter::new(sink);
        fill(&mut out).and_then(|()| out.flush())
    };
    let written = destination(path).and_then(|destination| match destination {
        // Opened afresh, it would have a position of its own, and other output would overwrite it.
        Destination::Stream if is_same_file(path, Handle::stdout()) => fill(&mut io::stdout()),
        Destination::Stream if is_same_file(path, Handle::stderr()) => fill(&mut io::stderr()),
        Destination::Stream => fill(&mut File::options().append(true).open(path)?),
        Destination::File(target) => draft::add(&target, |mut draft| fill(&mut draft)),
    });
    written.map_err(|error| failure(path, &error))
}

fn failure(path: &Path, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format!("cannot write {}: {error}", name(path))),
    }
}

/// Checks that text may be written to `path`: it has one of `endings`, or none, as a stream has.
pub(crate) fn check_ending(path: &Path, endings: &[&str]) -> Outcome<()> {
    if path.extension().is_none() || endings.iter().any(|ending| has_extension(path, ending)) {
        return Ok(());
    }
    let endings = endings.join(", .");
    let endings = endings
        .rsplit_once(", ")
        .map_or(endings.clone(), |(others, last)| {
            format!("{others} or {last}")
        });
    Err(Failure::new(format!(
        "--out {} must end in .{endings}",
        name(path)
    )))
}
