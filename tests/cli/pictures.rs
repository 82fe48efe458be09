use std::fs;
use std::process::Command;

use crate::run;

#[test]
fn piped_output_has_a_picture_only_when_asked_and_no_colour() {
    assert!(!run(&["route", "-"], "S.E").out.contains('→'));
    assert!(
        run(&["route", "-", "--show"], "A.B")
            .out
            .ends_with("\nA → B\n")
    );
    assert_eq!(run(&["solve", "--show"], "1 3 2 S.D").out, "YES\nS → D\n\n");
}

#[test]
fn a_picture_is_never_written_over_the_input_or_in_part() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("maze.svg"), "S.E").unwrap();
    fs::create_dir(path("folder.png")).unwrap();
    for target in ["./maze.svg", "missing/out.png", "out.gif", "folder.png"] {
        assert_eq!(
            run(&["route", &path("maze.svg"), "--out", &path(target)], "").code,
            2,
            "{target}"
        );
    }
    assert_eq!(
        (
            fs::read_to_string(path("maze.svg")).unwrap().as_str(),
            fs::read_dir(folder.path()).unwrap().count()
        ),
        ("S.E", 2)
    );
}

#[test]
fn the_picture_in_the_readme_is_what_the_tool_draws() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dungeon.svg");
    run(
        &[
            "route",
            "examples/dungeon.txt",
            "--out",
            path.to_str().unwrap(),
        ],
        "",
    );
    assert!(
        fs::read(path).unwrap() == fs::read("docs/dungeon.svg").unwrap(),
        "draw docs/dungeon.svg afresh with --out"
    );
}

#[test]
fn explain_gives_up_rather_than_hang_and_its_page_stays_small() {
    let folder = tempfile::tempdir().unwrap();
    let (page, open) = (
        folder.path().join("replay.html"),
        format!("{}\n", ".".repeat(400)).repeat(400),
    );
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

/// `CHROMIUM` names the browser, if it is not `chromium`.
#[test]
#[ignore = "needs Chromium; .ci/run installs it"]
fn the_replay_plays_in_a_browser() {
    let folder = tempfile::tempdir().unwrap();
    let (maze, page) = (
        folder.path().join("<!--<script>&.txt"),
        folder.path().join("replay.html"),
    );
    fs::copy("examples/garden.txt", &maze).unwrap();
    for flags in [&["--steps", "58"][..], &["--steps", "20"], &[]] {
        assert_eq!(
            run(
                &[
                    &[
                        "explain",
                        maze.to_str().unwrap(),
                        "--out",
                        page.to_str().unwrap()
                    ],
                    flags
                ]
                .concat(),
                ""
            )
            .code,
            0
        );
        let viewer = format!("<script>{}</script></head>", include_str!("viewer.js"));
        fs::write(
            &page,
            fs::read_to_string(&page)
                .unwrap()
                .replacen("</head>", &viewer, 1),
        )
        .unwrap();
        let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        browser.args([
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--enable-logging=stderr",
        ]);
        browser.args([
            "--virtual-time-budget=20000",
            "--window-size=500,900",
            "--dump-dom",
        ]);
        let done = browser
            .arg(format!(
                "--user-data-dir={}",
                folder.path().join("profile").display()
            ))
            .arg(&page)
            .output()
            .unwrap();
        let (dom, log) = (
            String::from_utf8_lossy(&done.stdout),
            String::from_utf8_lossy(&done.stderr),
        );
        assert!(
            dom.contains(r#"data-viewed="well""#) && !log.contains(":CONSOLE"),
            "{dom:.300}\n{log}"
        );
    }
}

/// What `--show` adds to the answer.
fn shown(arguments: &[&str], maze: &str) -> String {
    let done = run(&[arguments, &["-", "--show"]].concat(), maze);
    done.out.split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn a_route_is_drawn_with_its_rules() {
    assert_eq!(
        shown(&["route", "--legend", "X=portal ~=cost:2.5"], "S~X#X.E"),
        "S →▅X»██X«→ E\n·▁▂▃▄▅ costs 1 to 2.5\n»  a jump, which lands at «\n"
    );
    assert_eq!(
        shown(&["route", "--arrows"], "S.<.E"),
        "S ░░◄!· E\n░░ can be reached\n!  bars the way\n"
    );
    assert_eq!(
        shown(&["route", "--spend-keys"], "@aAA^"),
        "@ a A A!^\n!  no key is left\n"
    );
}

#[test]
fn an_audit_is_drawn_with_its_losing_move() {
    assert_eq!(
        shown(&["audit", "--spend-keys"], ".A.@aA^"),
        "· A!⇐ @ a A?^\n⇐  the losing move\n!  wastes a key\n?  stays shut\n"
    );
    assert_eq!(
        shown(&["audit", "--arrows"], "KS>.E"),
        "K?S⇒►!· E\n⇒  the losing move\n!  no way back\n?  left behind\n"
    );
    assert_eq!(shown(&["audit"], "S.E"), "S → E\n");
}
