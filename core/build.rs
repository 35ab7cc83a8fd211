//! Tells the engine whether it is being built for speed or for size, which only steers inlining.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(compact)");
    if matches!(std::env::var("OPT_LEVEL").as_deref(), Ok("0" | "s" | "z")) {
        println!("cargo::rustc-cfg=compact");
    }
}
