//! Decoding a link never panics, and one that decodes can be shared again.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use libfuzzer_sys::fuzz_target;
use loopscope_trace::link::{decode, encode};
use miniz_oxide::deflate::compress_to_vec_zlib;

fuzz_target!(|bytes: &[u8]| {
    let fragment = |packed: &[u8]| format!("share=1.{}", URL_SAFE_NO_PAD.encode(packed));
    // The bytes as each layer in turn, since a checksum would keep random ones from the inner layers.
    let fragments = [String::from_utf8_lossy(bytes).into_owned(), fragment(bytes), fragment(&compress_to_vec_zlib(bytes, 0))];
    for link in fragments.iter().filter_map(|fragment| decode(fragment)?.ok()) {
        let again = decode(&encode(&link).expect("a short link")).expect("a share link").expect("a sound link");
        assert_eq!((again.draft.source, again.step), (link.draft.source, link.step));
    }
});
