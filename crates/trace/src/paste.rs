//! What was wrong with a pasted text, and what it lacked.

use serde::{Deserialize, Serialize};

use crate::{Options, Scenario};

/// One kind of thing that was set right before the text ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Repair {
    /// Markdown fences, with the text around them.
    Fences,
    /// A site's buttons and captions, such as "Copy code".
    Labels,
    LineNumbers,
    /// A REPL's prompts and answers, or a quotation's `>`.
    Prompts,
    /// A diff's signs and removed lines.
    Diff,
    /// A highlighter's tags.
    Highlighting,
    /// Sections under headings such as `// worker.js` became files.
    Files,
    /// HTML became the page, and its script the snippet.
    Page,
    Entities,
    Invisible,
    Quotes,
    /// Typeset dashes, ellipses, arrows and the like.
    Symbols,
    /// Sentences and sample output became comments.
    Prose,
}

/// What was done so that a text could run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preparation {
    pub repairs: Vec<Repair>,
    /// What was added to the scenario in place of the things that the snippet refers to.
    pub stand_ins: Scenario,
}

/// A text as it arrives in an editor, between what was already there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paste {
    pub before: String,
    pub text: String,
    pub after: String,
    pub options: Options,
}

/// What to make of a [`Paste`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pasted {
    /// To go in the place of the pasted text.
    pub text: String,
    /// With the host that it needs, its page and files, and its stand-ins.
    pub options: Options,
    pub preparation: Preparation,
}

impl Scenario {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Of two files with one name, the added one stays.
    pub fn add(&mut self, added: &Self) {
        if !self.html.contains(&added.html) {
            let gap = if self.html.is_empty() || self.html.ends_with('\n') { "" } else { "\n" };
            self.html = format!("{}{gap}{}", self.html, added.html);
        }
        self.clicks.extend_from_slice(&added.clicks);
        self.responses.extend_from_slice(&added.responses);
        self.files.extend(added.files.clone());
        self.traffic.extend_from_slice(&added.traffic);
    }

    /// Leaves out whatever `other` has in exactly the same form.
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        if !other.html.is_empty() && rest.html.contains(&other.html) {
            rest.html = rest.html.replacen(&other.html, "", 1).trim().to_owned();
        }
        rest.clicks.retain(|click| !other.clicks.contains(click));
        rest.responses.retain(|response| !other.responses.contains(response));
        rest.files.retain(|name, text| other.files.get(name) != Some(text));
        rest.traffic.retain(|traffic| !other.traffic.contains(traffic));
        rest
    }
}
