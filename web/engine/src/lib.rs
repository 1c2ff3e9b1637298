//! Hands the page's requests to the engine.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The Worker defines it.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(share: f64);

    /// The Worker defines it.
    #[wasm_bindgen(js_name = tellResultsSoFar)]
    fn tell_results_so_far(json: &str);
}

#[wasm_bindgen]
pub struct Page(vingt_un::Page);

#[wasm_bindgen]
impl Page {
    pub fn open() -> Page {
        Page(vingt_un::Page::new(tell_progress).telling_results_so_far(tell_results_so_far))
    }

    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request)
    }
}
