//! What the code can find to be different from one host, or one kind of module, to the next.

use serde::{Deserialize, Serialize};

use crate::Text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Quirk {
    /// The code looked for a global that is not here, and that the other host or CommonJS has.
    Lacks(Text),
    /// The code read `this` outside any function that has its own.
    TopLevelThis,
}
