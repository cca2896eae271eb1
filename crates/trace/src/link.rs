//! Share links. The fragment is `share=VERSION.DATA`, where the data is JSON, then zlib, then URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{Draft, Unreadable};

/// Rises whenever a shared link would no longer read as it is.
const VERSION: u32 = 1;
const PREFIX: &str = "share=";
/// Of the JSON, so that a short link cannot unfold into gigabytes.
pub const MAX_BYTES: usize = 8 << 20;
/// Chromium opens no address over 2 MiB.
pub const MAX_FRAGMENT_BYTES: usize = 2_000_000;
const COMPRESSION_LEVEL: u8 = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub draft: Draft,
    #[serde(default)]
    pub step: usize,
}

/// The fragment, without its `#`. `None` if the draft is too large for a link.
pub fn encode(link: &Link) -> Option<String> {
    let json = serde_json::to_vec(link).ok().filter(|json| json.len() <= MAX_BYTES)?;
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, COMPRESSION_LEVEL));
    (data.len() <= MAX_FRAGMENT_BYTES).then(|| format!("{PREFIX}{VERSION}.{data}"))
}

/// `None` if the fragment is no share link at all.
pub fn decode(fragment: &str) -> Option<Result<Link, Unreadable>> {
    fragment.strip_prefix(PREFIX).map(read)
}

fn read(text: &str) -> Result<Link, Unreadable> {
    let cut = || Unreadable::damaged("it was cut short or changed");
    let (version, data) = text.split_once('.').ok_or_else(cut)?;
    let version = version.parse().map_err(|_| cut())?;
    if version > VERSION {
        return Err(Unreadable::Newer(version));
    }
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| cut())?;
    let json = decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Unreadable::damaged(format_args!("it holds over {} MiB", MAX_BYTES >> 20)),
        _ => cut(),
    })?;
    serde_json::from_str(str::from_utf8(&json).map_err(Unreadable::damaged)?).map_err(Unreadable::damaged)
}
