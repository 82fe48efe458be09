//! Replaces files whole or not at all, by way of hidden drafts beside them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The drafts, each with the file that it is for. They are kept here so that a signal can remove them.
static DRAFTS: Mutex<Vec<(TempPath, PathBuf)>> = Mutex::new(Vec::new());

fn current() -> MutexGuard<'static, Vec<(TempPath, PathBuf)>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Drafts what `fill` writes for `target`. A file that was there keeps its permissions.
pub(super) fn add(target: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    super::signals::watch();
    let file = {
        let mut current = current();
        let made = tempfile::Builder::new()
            .prefix(".mazewise")
            .make_in(folder_of(target), |path| File::create_new(path))?;
        let (file, path) = made.into_parts();
        current.push((path, target.to_owned()));
        file
    };
    take_over_rights(&file, target)?;
    fill(&file)
}

/// Puts every draft in the place of its file. A signal waits until that is done.
pub(super) fn finish() -> Result<(), (PathBuf, io::Error)> {
    let mut current = current();
    let mut drafts = current.drain(..);
    drafts.try_for_each(|(draft, target)| {
        draft
            .persist(&target)
            .map_err(|failure| (target, failure.error))
    })
}

fn take_over_rights(draft: &File, target: &Path) -> io::Result<()> {
    let Ok(old) = fs::metadata(target) else {
        return Ok(());
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Few users may give a file away, but many may give it to a group.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}

/// Removes the drafts. No other is begun or finished while the result lives.
pub(super) fn discard() -> impl Sized {
    let mut current = current();
    current.clear();
    current
}
