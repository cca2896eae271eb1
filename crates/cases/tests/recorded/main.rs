//! One test for each recorded case: natively in a process of its own, and as wasm in a worker.

#[cfg(not(target_arch = "wasm32"))]
mod native;
mod outcome;

use outcome::Failure;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

fn case_named(name: &str) -> loopscope_cases::Case {
    loopscope_cases::named(name).expect("the tests are written from the same list")
}

macro_rules! case {
    ($test:ident, $name:literal) => {
        #[cfg(not(target_arch = "wasm32"))]
        #[test]
        fn $test() -> Result<(), Failure> {
            native::check(stringify!($test), &case_named($name))
        }

        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen_test::wasm_bindgen_test]
        fn $test() -> Result<(), Failure> {
            let case = case_named($name);
            outcome::Outcome::of(&case).check(&case)
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/tests.rs"));
