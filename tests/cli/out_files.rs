//! `--out` destroys nothing but the old content of the file that it names.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::run;

const GENERATE: [&str; 6] = ["gen", "maze", "--size", "7", "--seed", "1"];

#[test]
fn an_open_stream_is_added_to() {
    let maze = run(&GENERATE, "").out;
    let folder = tempfile::tempdir().unwrap();
    symlink("/dev/stdout", folder.path().join("link")).unwrap();
    for ending in [
        "/dev/stdout >>log",
        "/dev/stderr 2>>log",
        "/dev/fd/3 3>>log",
        "link >>log",
    ] {
        fs::write(folder.path().join("log"), "before\n").unwrap();
        let script = format!("\"$0\" {} --out {ending}", GENERATE.join(" "));
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_mazewise")]);
        assert!(shell.current_dir(&folder).status().unwrap().success());
        assert_eq!(
            fs::read_to_string(folder.path().join("log")).unwrap(),
            format!("before\n{maze}"),
            "{ending}"
        );
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_the_links_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("private.txt");
    let link = folder.path().join("link.txt");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
    symlink("private.txt", &link).unwrap();
    assert_eq!(
        run(
            &[&GENERATE[..], &["--out", link.to_str().unwrap()]].concat(),
            ""
        )
        .code,
        0
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), run(&GENERATE, "").out);
    assert_eq!(
        fs::metadata(&file).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert!(link.is_symlink());
}

#[test]
fn a_pack_that_cannot_be_written_leaves_the_old_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let generate = |seed| run(&["gen", "exact", "--seed", seed, "--out", path], "").code;
    let files = || {
        let paths = fs::read_dir(path)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (fs::read(&path).ok(), path)).collect();
        files.sort();
        files
    };
    assert_eq!(generate("1"), 0);
    let last = files().into_iter().map(|(_, path)| path).max().unwrap();
    fs::remove_file(&last).unwrap();
    fs::create_dir(&last).unwrap();
    let before = files();
    assert_eq!(generate("2"), 2);
    assert_eq!(files(), before);
}
