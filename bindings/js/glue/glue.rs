//! `glue MODULE FOLDER` writes the module, made ready to load, with its JavaScript and its types.
//!
//! This is what the `wasm-bindgen` command does. Built here, it is quicker to build, and the lock
//! file keeps it at the very version of the module's own `wasm-bindgen`, as it must be.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) = arguments
        .next()
        .zip(arguments.next())
        .ok_or("usage: glue MODULE FOLDER")?;
    Bindgen::new()
        .input_path(module)
        .out_name("mazewise")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
