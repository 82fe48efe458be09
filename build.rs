//! Links the command so that it starts sooner, which is most of the time of a small question.

use std::env;

fn main() {
    let is = |name: &str, value: &str| {
        env::var(format!("CARGO_CFG_TARGET_{name}")).is_ok_and(|own| own == value)
    };
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is("OS", "linux") && is("ENV", "gnu") && is("ARCH", "x86_64") && !is_static {
        // A fixed address spares the loader 16,000 relocations. The libraries, the heap and the stack
        // are still placed at random.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder built in, there is one library less to load.
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state"
        );
    }
    println!("cargo::rerun-if-changed=build.rs");
}
