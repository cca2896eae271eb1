//! The web platform's data types, which Node has too: URLs, text encodings, blobs and the types of `fetch`.

pub mod answers;
mod arrival;
pub mod blob;
mod body;
mod encoding;
mod headers;
pub mod idl;
mod pairs;
pub mod request;
pub mod response;
mod search_params;
pub mod url;

pub use arrival::Arrival;
pub use body::{Body, reject_on_abort};
pub use encoding::decode_utf8;
pub use headers::HeaderList;

use super::api::Members;
use idl::Interface;

pub fn define(global: Members) -> Members {
    global
        .lazy("Blob", blob::Blob::class)
        .lazy("Headers", headers::Headers::class)
        .lazy("Request", request::Request::class)
        .lazy("Response", response::Response::class)
        .lazy("TextDecoder", encoding::Decoder::class)
        .lazy("TextEncoder", encoding::Encoder::class)
        .lazy("URL", url::Address::class)
        .lazy("URLSearchParams", search_params::SearchParams::class)
        .method("atob", 1, encoding::atob)
        .method("btoa", 1, encoding::btoa)
}
