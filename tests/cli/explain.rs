use std::fs;
use std::process::Command;

use crate::run;

#[test]
fn the_first_example_in_the_help_shows_what_loops_cost_backtracking() {
    let help = run(&["explain", "--help"], "").out;
    let example = help
        .split_whitespace()
        .find(|word| word.starts_with("examples/"))
        .unwrap();
    let methods = &run(&["explain", example, "--json"], "").json()[0]["methods"];
    let visits = |method: usize| methods[method]["visited"].as_u64().unwrap();
    assert!(visits(0) > 10 * visits(1), "{methods}");
}

#[test]
fn explain_gives_up_rather_than_hang_and_its_page_stays_small() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("replay.html");
    let open = format!("{}\n", ".".repeat(400)).repeat(400);
    let flags = [
        "--from",
        "200,200",
        "--to",
        "200,202",
        "--steps",
        "150000",
        "--json",
        "--out",
        page.to_str().unwrap(),
    ];
    let methods = run(&[&["explain", "-"], &flags[..]].concat(), open).json()[0]["methods"].clone();
    assert!(
        methods[0]["answer"].is_null() && methods[0]["visited"].as_u64() > Some(100_000),
        "{methods}"
    );
    assert!(fs::metadata(page).unwrap().len() < 3_000_000);
}

#[test]
#[ignore = "needs Chromium; .ci/run installs it"]
fn the_replay_plays_in_a_browser() {
    let park = fs::read_to_string("examples/park.txt").unwrap();
    let garden = fs::read_to_string("examples/garden.txt").unwrap();
    let open_row = format!("{}\n", ".".repeat(40));
    let field = format!(
        "{}{}S{}\n{}",
        open_row.repeat(20),
        ".".repeat(14) + "D.....",
        ".".repeat(19),
        open_row.repeat(19)
    );
    let key_beyond_the_window = format!("D.S{}K", ".".repeat(300));
    view(&park, &[], 1000);
    view(&garden, &[], 320);
    view(&garden, &["--steps", "20"], 1000);
    view(&garden, &["--steps", "58"], 320);
    view(&field, &["--steps", "14"], 320);
    view(&key_beyond_the_window, &[], 1000);
    view("a...@.A.^\n.##...###\n.........\n", &[], 1000);
    view(
        "S.~~~.E\n.......\n.......\n",
        &["--legend", "~=cost:5"],
        320,
    );
}

/// Runs `viewer.js` on the replay of `maze`. A window cannot be as narrow as a phone, so the page
/// is put in a frame. `CHROMIUM` names the browser, if it is not `chromium`.
fn view(maze: &str, flags: &[&str], width: u32) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("<!--<script>&.txt");
    let page = folder.path().join("replay.html");
    fs::write(&input, maze).unwrap();
    let command = [
        "explain",
        input.to_str().unwrap(),
        "--out",
        page.to_str().unwrap(),
    ];
    let explained = run(&[&command, flags].concat(), "");
    assert_eq!(explained.code, 0, "{explained:?}");

    let viewer = format!("<script>{}</script></head>", include_str!("viewer.js"));
    let replay = fs::read_to_string(&page)
        .unwrap()
        .replacen("</head>", &viewer, 1);
    let replay = replay.replace('&', "&amp;").replace('"', "&quot;");
    let host = format!(
        r#"<!doctype html><meta charset="utf-8">
        <script>onmessage = (event) => document.documentElement.dataset.viewed = event.data</script>
        <iframe sandbox="allow-scripts" width="{width}" height="568" srcdoc="{replay}"></iframe>"#
    );
    fs::write(&page, host).unwrap();

    let done = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
        .args([
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            // Virtual time waits only for frames in the page's own process.
            "--disable-features=IsolateSandboxedIframes",
            "--enable-logging=stderr",
            "--virtual-time-budget=20000",
            "--window-size=1100,900",
            "--dump-dom",
        ])
        .arg(format!(
            "--user-data-dir={}",
            folder.path().join("profile").display()
        ))
        .arg(&page)
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&done.stdout);
    let log = String::from_utf8_lossy(&done.stderr);
    assert!(
        dom.contains(r#"data-viewed="well""#) && !log.contains(":CONSOLE"),
        "{maze}\n{flags:?} at {width} px\n{dom:.300}\n{log}"
    );
}
