//! Links the command so that it starts sooner, which is most of the time of a small question.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// The functions that small questions call, so that they lie together. `benches/start_order.py` writes it.
const START_ORDER: &str = "start-order.ld";

fn main() {
    let is = |name: &str, value: &str| variable(&format!("CARGO_CFG_TARGET_{name}")) == value;
    let is_static = variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if is("OS", "linux") && is("ENV", "gnu") && is("ARCH", "x86_64") && !is_static {
        // A fixed address spares the loader 16,000 relocations. The libraries, the heap and the stack
        // are still placed at random.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder built in, there is one library less to load.
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state"
        );
    }
    let has_command = env::var_os("CARGO_FEATURE_CLI").is_some();
    if is("OS", "linux") && has_command && variable("PROFILE") == "release" {
        let script = Path::new(&variable("CARGO_MANIFEST_DIR")).join(START_ORDER);
        let argument = format!("-T{}", script.display());
        if linker_takes(&argument) {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={START_ORDER}");
}

/// Whether an empty program links with `argument`. Gold, for one, knows too little of linker scripts.
fn linker_takes(argument: &str) -> bool {
    let source = Path::new(&variable("OUT_DIR")).join("empty.rs");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc
        .arg(&source)
        .args([
            "--out-dir",
            &variable("OUT_DIR"),
            "--target",
            &variable("TARGET"),
        ])
        .args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'))
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .arg(format!("-Clink-arg={argument}"))
        .stderr(Stdio::null());
    std::fs::write(&source, "fn main() {}").is_ok() && rustc.status().is_ok_and(|end| end.success())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
