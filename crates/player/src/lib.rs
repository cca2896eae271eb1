//! Plays a trace file in `<loop-scope>`, with no engine and no editor. Every byte here is downloaded by each reader.

mod reader;
mod view;

use loopscope_app::Run;
use loopscope_app::embed::{Embedder, mount};
use loopscope_app::messages::{Catalogue, Translator};
use loopscope_trace::{Host, TRACE_VERSION};
use wasm_bindgen::prelude::*;

use view::{Light, LightProps};

#[wasm_bindgen]
extern "C" {
    /// `LightEmbedder` in `web/embed/light.ts`.
    #[wasm_bindgen(extends = Embedder)]
    #[derive(Clone, PartialEq)]
    pub type LightEmbedder;

    #[wasm_bindgen(method)]
    fn mark(this: &LightEmbedder, marks: JsValue);

    /// Asks for the full embed, on this host if one is named.
    #[wasm_bindgen(method)]
    fn upgrade(this: &LightEmbedder, host: Option<&str>);
}

#[wasm_bindgen(js_name = traceVersion)]
pub fn trace_version() -> u32 {
    TRACE_VERSION
}

/// Mounts a player and returns the function that unmounts it, or throws what is wrong with the entries.
#[wasm_bindgen]
pub fn play(embedder: LightEmbedder, host: JsValue, entries: JsValue) -> Result<JsValue, String> {
    let host: Host = reader::read(host);
    let run = Run::whole(reader::read(entries))?;
    let say = Catalogue::new(Translator::clone(&embedder));
    Ok(mount::<Light>(embedder.root(), LightProps { embedder, say, host, run }))
}
