//! Gives the wasm build a stack on which Boa's recursive parser and compiler fit, and the limit on its memory.

const STACK_BYTES: u32 = 32 << 20;
const MEMORY_BYTES: u32 = 2 << 30;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--max-memory={MEMORY_BYTES}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
