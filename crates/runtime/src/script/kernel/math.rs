//! The functions of `Math` that the kernel can stand in for. They are known by identity, since a snippet can replace them.

use std::cell::OnceCell;

use boa_engine::{Context, JsObject, JsString};
use loopscope_kernel::Builtin::{self, Binary, Random, Unary, Variadic};
use loopscope_kernel::{LIBRARY, Operation};

use crate::agent::Agent;

const INSTRUCTIONS: [(&str, Builtin); 14] = [
    ("abs", Unary(Operation::Abs)),
    ("ceil", Unary(Operation::Ceil)),
    ("clz32", Unary(Operation::Clz32)),
    ("floor", Unary(Operation::Floor)),
    ("fround", Unary(Operation::Fround)),
    ("imul", Binary(Operation::Imul)),
    ("max", Variadic(Operation::Max, f64::NEG_INFINITY)),
    ("min", Variadic(Operation::Min, f64::INFINITY)),
    ("pow", Binary(Operation::Power)),
    ("random", Random),
    ("round", Unary(Operation::Round)),
    ("sign", Unary(Operation::Sign)),
    ("sqrt", Unary(Operation::Sqrt)),
    ("trunc", Unary(Operation::Trunc)),
];

#[derive(Default)]
pub(super) struct Builtins(OnceCell<Vec<(JsObject, Builtin)>>);

impl Builtins {
    /// With a number that tells it from the others.
    pub fn find(&self, function: &JsObject) -> Option<(usize, Builtin)> {
        self.0
            .get()?
            .iter()
            .enumerate()
            .find_map(|(index, (known, builtin))| (known == function).then_some((index, *builtin)))
    }
}

/// Call it once `Math` is as the snippet will first see it.
pub fn note_math(context: &Context) {
    let math = context.intrinsics().objects().math();
    let library = LIBRARY.map(|function| (function.path.trim_start_matches("Math."), Builtin::Library(function)));
    let with_object = |(name, builtin)| {
        let property = math.borrow().properties().get(&JsString::from(name).into())?;
        Some((property.value()?.as_object()?, builtin))
    };
    Agent::of(context)
        .scripts
        .kernels
        .math
        .0
        .get_or_init(|| INSTRUCTIONS.into_iter().chain(library).filter_map(with_object).collect());
}
