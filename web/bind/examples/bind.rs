//! `bind MODULE FOLDER` writes the module, its JavaScript and its types to the folder.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
