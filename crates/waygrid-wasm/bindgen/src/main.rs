//! Writes `native.js`, `native.d.ts` and `native_bg.wasm` for a compiled module.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, folder] = &arguments[..] else { return Err("usage: waygrid-bindgen MODULE FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.demangle(false).remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
