//! Names the linker scripts of `probe`. `engine` is never run, so it needs none.

fn main() {
    let arch = std::env::var("CARGO_CFG_TARGET_ARCH").unwrap_or_default();
    println!("cargo::rustc-link-search={}/memory/{arch}", env!("CARGO_MANIFEST_DIR"));
    if arch == "riscv32" {
        println!("cargo::rustc-link-arg-bin=probe=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg-bin=probe=-Tlink.x");
}
