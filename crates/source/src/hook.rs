//! The names that hooked code uses. The runtime binds them as global lexicals, which no reflection can list.

/// Holds a value for the length of one expression.
pub const TEMPORARY: &str = "$ls_t";

/// The object that checks values and keeps notes, for V8's error messages.
pub const CHECKS: &str = "$ls_checks";

/// Closes each function's text, so that the text alone leads back to the function's site.
pub(crate) const FUNCTION_TAG: &str = "/*$ls";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// `(site, ...parameters)`, first thing in a function. True asks for a handover.
    Enter,
    /// `(value)`, which it returns.
    Return,
    /// `(site)`, first thing in each iteration. True asks for a handover.
    Iterate,
    /// `(site, ...variables)`: hands a loop or a call over to the numeric kernel. `()`: that came to nothing.
    Kernel,
    /// `(site, value)`, which it returns.
    Await,
    /// `(site, value)`, which it returns.
    Yield,
    /// `(exception)`, first thing in a `catch` block.
    Caught,
    /// `(site, outcome)`, which it returns, around a test that depends on the clock.
    Decide,
    /// `(value, key)`: a stand-in for `null` or `undefined` whose every property throws V8's error.
    Nullish,
    /// `()`, before a call that can recurse without entering a function's body.
    Descend,
    /// `(code)`: returns code for `eval`, hooked.
    HookScript,
    /// `(code)`: returns a body for `Function`, hooked.
    HookBody,
}

impl Hook {
    pub const ALL: [Self; 12] = [
        Self::Enter,
        Self::Return,
        Self::Iterate,
        Self::Kernel,
        Self::Await,
        Self::Yield,
        Self::Caught,
        Self::Decide,
        Self::Nullish,
        Self::Descend,
        Self::HookScript,
        Self::HookBody,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Enter => "$ls_enter",
            Self::Return => "$ls_return",
            Self::Iterate => "$ls_iterate",
            Self::Kernel => "$ls_kernel",
            Self::Await => "$ls_await",
            Self::Yield => "$ls_yield",
            Self::Caught => "$ls_caught",
            Self::Decide => "$ls_decide",
            Self::Nullish => "$ls_nullish",
            Self::Descend => "$ls_descend",
            Self::HookScript => "$ls_script",
            Self::HookBody => "$ls_body",
        }
    }
}

impl std::fmt::Display for Hook {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}

/// The site of the function whose hooked text this is.
pub fn function_site(hooked: &str) -> Option<usize> {
    hooked.strip_suffix("*/}")?.rsplit_once(FUNCTION_TAG)?.1.parse().ok()
}
