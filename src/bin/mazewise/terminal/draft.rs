//! Replaces a file whole or not at all, by way of a hidden draft beside it.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The draft being written. It is kept here so that a signal can remove it.
static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<TempPath>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Makes `target` what `fill` writes. A file that was there keeps its permissions.
pub(super) fn replace(target: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let file = {
        let mut current = current();
        let made = tempfile::Builder::new()
            .prefix(".mazewise")
            .make_in(folder_of(target), |path| File::create_new(path))?;
        let (file, path) = made.into_parts();
        *current = Some(path);
        file
    };
    let filled = take_over_rights(&file, target).and_then(|()| fill(&file));
    drop(file);
    let mut current = current();
    let draft = current.take().ok_or(io::ErrorKind::Interrupted)?;
    filled?;
    draft.persist(target).map_err(|failure| failure.error)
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

/// Removes the draft, if there is one. No other is begun or finished while the result lives.
pub(super) fn discard() -> impl Sized {
    let mut current = current();
    *current = None;
    current
}
