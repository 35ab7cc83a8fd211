//! Reads numbers from a glTF's buffers. The `gltf` crate's own readers trust the file's offsets.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use gltf::json::accessor::{Accessor, ComponentType, sparse::Sparse};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;

pub(super) struct Buffers<'a> {
    pub contents: Vec<Cow<'a, [u8]>>,
    pub views: &'a [View],
    pub accessors: &'a [Accessor],
}

/// A list of vectors, each with `N` numbers. `None` from any method means a broken file.
pub(super) struct Vectors<'a, const N: usize> {
    pub count: usize,
    /// Zeros if there is none.
    base: Option<Strided<'a>>,
    /// How many vectors are replaced, their indices, and their values.
    sparse: Option<(usize, Strided<'a>, Strided<'a>)>,
    is_normalised: bool,
}

#[derive(Clone, Copy)]
struct Strided<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl Buffers<'_> {
    pub fn vectors<const N: usize>(&self, index: usize) -> Option<Vectors<'_, N>> {
        let accessor = self.accessors.get(index)?;
        let component = valid(&accessor.component_type)?.0;
        let count = usize::try_from(accessor.count.0).ok()?;
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let base =
            accessor.buffer_view.map(|view| self.strided(view.value(), offset, component, N));
        let sparse = accessor.sparse.as_ref().map(|sparse| self.sparse(sparse, component, N));
        let (base, sparse) = (whole(base)?, whole(sparse)?);
        // This keeps a small file from asking for a great deal of work.
        let stored = base.or(sparse.map(|(.., values)| values))?.bytes.len();
        (valid(&accessor.type_)?.multiplicity() == N && count <= stored).then_some(Vectors {
            count,
            base,
            sparse,
            is_normalised: accessor.normalized,
        })
    }

    fn sparse(
        &self,
        Sparse { count, indices, values, .. }: &Sparse,
        component: ComponentType,
        width: usize,
    ) -> Option<(usize, Strided<'_>, Strided<'_>)> {
        let index_type = valid(&indices.component_type)?.0;
        Some((
            usize::try_from(count.0).ok()?,
            self.strided(indices.buffer_view.value(), indices.byte_offset.0, index_type, 1)?,
            self.strided(values.buffer_view.value(), values.byte_offset.0, component, width)?,
        ))
    }

    fn strided(
        &self,
        view: usize,
        offset: u64,
        component: ComponentType,
        width: usize,
    ) -> Option<Strided<'_>> {
        let view = self.views.get(view)?;
        let size = |value: u64| usize::try_from(value).ok();
        let bytes = (self.contents.get(view.buffer.value())?)
            .get(size(view.byte_offset.unwrap_or_default().0)?..)?
            .get(size(offset)?..size(view.byte_length.0)?)?;
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(component.size() * width);
        Some(Strided { bytes, stride, component })
    }
}

fn valid<T: Copy>(checked: &Checked<T>) -> Option<T> {
    match *checked {
        Checked::Valid(value) => Some(value),
        Checked::Invalid => None,
    }
}

/// A part may be absent, but not broken.
fn whole<T>(part: Option<Option<T>>) -> Option<Option<T>> {
    part.map_or(Some(None), |part| part.map(Some))
}

impl<const N: usize> Vectors<'_, N> {
    pub fn get(&self, index: usize) -> Option<[f64; N]> {
        let source = self.replacement(index).or(self.base.map(|base| (base, index)));
        let mut vector = [0.0; N];
        if let Some((from, index)) = source {
            for (place, number) in vector.iter_mut().enumerate() {
                let (value, one) = from.number(index, place)?;
                *number = if self.is_normalised { (value / one).max(-1.0) } else { value };
            }
        }
        (index < self.count).then_some(vector)
    }

    fn replacement(&self, index: usize) -> Option<(Strided<'_>, usize)> {
        let (count, indices, values) = self.sparse?;
        let mut range = 0..count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match (indices.number(middle, 0)?.0 as usize).cmp(&index) {
                core::cmp::Ordering::Less => range.start = middle + 1,
                core::cmp::Ordering::Equal => return Some((values, middle)),
                core::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }
}

impl Strided<'_> {
    /// A number, and the value that stands for 1 if it is normalised.
    fn number(&self, index: usize, place: usize) -> Option<(f64, f64)> {
        let bytes = self.bytes.get(index.checked_mul(self.stride)?..)?;
        let bytes = bytes.get(place * self.component.size()..)?;
        Some(match self.component {
            ComponentType::I8 => (i8::from_le_bytes(*bytes.first_chunk()?).into(), 127.0),
            ComponentType::U8 => (u8::from_le_bytes(*bytes.first_chunk()?).into(), 255.0),
            ComponentType::I16 => (i16::from_le_bytes(*bytes.first_chunk()?).into(), 32_767.0),
            ComponentType::U16 => (u16::from_le_bytes(*bytes.first_chunk()?).into(), 65_535.0),
            ComponentType::U32 => (u32::from_le_bytes(*bytes.first_chunk()?).into(), 1.0),
            ComponentType::F32 => (f32::from_le_bytes(*bytes.first_chunk()?).into(), 1.0),
        })
    }
}
