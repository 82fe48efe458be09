//! Input at and past the limits, and output that cannot be written.

use std::io::{BufRead, BufReader};

use crate::{run, start};

#[test]
fn a_claim_past_the_limits_is_refused() {
    let mut picture = Vec::new();
    drop(
        png::Encoder::new(&mut picture, 900_000, 900_000)
            .write_header()
            .unwrap(),
    );
    let map = b"type octile\nheight 900000\nwidth 900000\nmap\n";
    for (input, words) in [
        (&picture[..], "2^30"),
        (map, "2^30"),
        (&vec![b'['; 2_000_000], "nested"),
    ] {
        let done = run(&["route", "-"], input);
        assert!(
            done.code == 2 && done.err.contains(words) && done.err.len() < 600,
            "{}",
            done.err
        );
    }
}

#[test]
fn an_error_shows_a_harmless_excerpt_of_a_long_line() {
    let dots = ".".repeat(1_000_000);
    for (command, header) in [("route", ""), ("solve", "1 2000003 9\n")] {
        let done = run(&[command, "-"], format!("{header}S{dots}\x1b{dots}D\n"));
        assert!(
            done.err.contains(":1000002") && done.err.len() < 800 && !done.err.contains('\x1b'),
            "{:.900}",
            done.err
        );
    }
}

#[test]
fn a_long_row_and_a_long_column_are_answered() {
    for maze in [
        format!("S{}D", ".".repeat(299_999)),
        format!("S\n{}D", ".\n".repeat(299_999)),
    ] {
        for (command, begins) in [
            ("route", "300000 steps"),
            ("longest", "300000 steps"),
            ("lengths", "300000\n"),
            ("count", "1\n"),
        ] {
            assert!(
                run(&[command, "-"], &maze).out.starts_with(begins),
                "{command}"
            );
        }
    }
}

#[test]
fn a_mistaken_command_says_which_was_meant() {
    assert!(
        run(&["solve", "examples/dungeon.txt"], "")
            .err
            .contains("mazewise route")
    );
    assert!(
        run(&["solve"], "0 1 0 0\n0 1 0 0\n0 0 0 0\n")
            .err
            .contains("mazewise route")
    );
    assert!(
        run(&["solve"], "2 3\nS.#\n..E\n")
            .err
            .contains("mazewise route")
    );
    assert!(
        run(&["route", "examples/key.txt"], "")
            .err
            .contains("mazewise solve")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(&["gen", "exact", "--cases", "100000000"]);
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [
        &["solve", "examples/key.txt"][..],
        &["route", "examples/dungeon.txt"],
        &["gen", "maze"],
        &["man"],
    ] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mazewise"));
        let done = command
            .args(arguments)
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(done.status.code(), Some(2));
    }
}

#[test]
fn every_command_has_an_example_and_a_section_of_the_man_page() {
    let help = run(&["--help"], "").out;
    let page = run(&["man"], "").out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 19);
    for command in commands {
        assert!(
            run(&[command, "--help"], "")
                .out
                .contains(&format!("\n  mazewise {command} ")),
            "{command}"
        );
        assert!(
            page.contains(&format!("MAZEWISE {}", command.to_uppercase()))
                && run(&["completions", "bash"], "").out.contains(command)
        );
    }
}

#[test]
fn the_man_page_shows_how_to_name_the_program_to_stress() {
    assert!(run(&["man"], "").out.contains(r"\-\- <PROGRAM>"));
}

#[test]
fn the_font_comes_with_its_license() {
    assert!(
        run(&["licenses"], "")
            .out
            .contains("Bitstream Vera Fonts Copyright")
    );
}

#[test]
fn an_error_names_the_flag_that_settles_it() {
    for (maze, flag) in [
        ("..#\n..E", "with --from"),
        ("S.#\n...", "with --to"),
        ("S#1\n1.E", "--legend"),
    ] {
        assert!(run(&["route", "-"], maze).err.contains(flag), "{maze}");
    }
}
