//! What the linker kept of the engine.

use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};

use crate::chip::Chip;

/// The image that holds one step, and all that it can reach.
pub struct Engine {
    pub code_bytes: u64,
    pub table_bytes: u64,
    /// Sizes and names, the largest first.
    pub symbols: Vec<(u64, String)>,
}

impl Engine {
    pub fn read(chip: Chip) -> Result<Self> {
        let elf = std::fs::read(chip.image("engine"))?;
        let image = object::File::parse(&*elf)?;
        let size_of = |kinds: &[SectionKind]| {
            let sections = image.sections().filter(|section| kinds.contains(&section.kind()));
            // The firmware's linker script discards the tables for unwinding.
            sections.filter(|part| part.name() != Ok(".eh_frame")).map(|part| part.size()).sum()
        };
        let mut symbols = Vec::new();
        for symbol in image.symbols().filter(|symbol| symbol.is_definition() && symbol.size() > 0) {
            let name = rustc_demangle::demangle(symbol.name()?);
            symbols.push((symbol.size(), format!("{name:#}")));
        }
        symbols.sort_by(|a, b| b.cmp(a));
        Ok(Self {
            code_bytes: size_of(&[SectionKind::Text]),
            table_bytes: size_of(&[SectionKind::ReadOnlyData, SectionKind::ReadOnlyString]),
            symbols,
        })
    }

    /// The allocator, soft-float and panic routines in the image.
    pub fn forbidden(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().map(|(_, name)| name.as_str()).filter(|name| is_forbidden(name))
    }
}

fn is_forbidden(name: &str) -> bool {
    let has_any = |name: &str, parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_soft_float = match name.strip_prefix("__aeabi_") {
        Some(routine) => routine.starts_with(['f', 'd']) || routine.ends_with(['f', 'd']),
        None => name.starts_with("__") && has_any(name, &["sf", "df"]),
    };
    let is_integer = name.ends_with("divmod");
    (is_soft_float && !is_integer)
        || has_any(name, &["panic", "alloc", "::float::", "libm", "rust_begin_unwind"])
}

#[cfg(test)]
mod tests {
    use super::is_forbidden;

    #[test]
    fn floats_panics_and_allocators_are_told_from_integer_routines() {
        let floats = ["__aeabi_dmul", "__aeabi_ui2f", "__aeabi_l2d", "__addsf3", "__fixdfsi"];
        let others = ["engine::reached_a_panic", "__rust_alloc", "compiler_builtins::float::add"];
        for name in floats.iter().chain(&others) {
            assert!(is_forbidden(name), "{name}");
        }
        for name in ["__aeabi_lmul", "__aeabi_uldivmod", "__aeabi_memcpy4", "__udivsi3", "_start"] {
            assert!(!is_forbidden(name), "{name}");
        }
    }
}
