//! What can be passed to a kernel, and how an argument is named.

use std::any::TypeId;

use bytemuck::{Pod, Zeroable};
use clscope_spec::argument::Number;

use crate::{Buffer, Image, Memory, Pipe, Queue, Sampler};

/// Something that [`Kernel::set_arg`](super::Kernel::set_arg) takes.
///
/// | OpenCL C | Rust |
/// |---|---|
/// | `int`, `float`, ... | `i32`, `f32`, ... |
/// | `float2`, `float4`, ... | `[f32; 2]`, `[f32; 4]`, ... |
/// | `float3` | [`Vector3<f32>`] |
/// | a struct | a `#[repr(C)]` struct that derives [`bytemuck::Pod`] |
/// | `global T*`, `constant T*` | `&`[`Buffer<T>`], [`NullBuffer`] |
/// | `local T*` | [`LocalMemory`] |
/// | `image2d_t`, ... | `&`[`Image`] |
/// | `sampler_t`, `pipe T`, `queue_t` | `&`[`Sampler`], `&`[`Pipe`], `&`[`Queue`] |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to a kernel",
    note = "pass a handle by reference, and a `bytemuck::Pod` by value"
)]
pub trait Argument: AsPassed {}

impl<T: Pod> Argument for T {}
impl Argument for LocalMemory {}
impl Argument for NullBuffer {}
impl<T> Argument for &Buffer<T> {}

/// No other crate can name this, so none can implement [`Argument`].
pub trait AsPassed {
    fn passed(&self) -> Passed<'_>;
}

/// An argument, sorted by how the driver takes it.
#[derive(Clone, Copy)]
pub enum Passed<'a> {
    Value(&'a [u8], Option<Number>),
    Local(usize),
    Null,
    Buffer(&'a Memory),
    /// One whose type must be asked for.
    Memory(&'a Memory),
    Sampler(&'a Sampler),
    Queue(&'a Queue),
}

/// An index from 0, or the name of a parameter.
///
/// Names need OpenCL 1.2, and some drivers do not keep them in binaries.
pub trait ArgId: AsId + Copy {}

impl ArgId for u32 {}
impl ArgId for &str {}

/// No other crate can name this, so none can implement [`ArgId`].
pub trait AsId {
    fn id(&self) -> Id<'_>;
}

#[derive(Clone, Copy)]
pub enum Id<'a> {
    Index(u32),
    Name(&'a str),
}

impl AsId for u32 {
    #[inline]
    fn id(&self) -> Id<'_> {
        Id::Index(*self)
    }
}

impl AsId for &str {
    #[inline]
    fn id(&self) -> Id<'_> {
        Id::Name(self)
    }
}

/// The argument for a `local` pointer: how much memory each work-group gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalMemory(usize);

impl LocalMemory {
    /// Room for `len` values of `T`.
    pub const fn of<T: Pod>(len: usize) -> Self {
        Self(len.saturating_mul(size_of::<T>()))
    }
}

/// The argument that makes a `global` or `constant` pointer null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NullBuffer;

/// A `float3`, an `int3` or the like. In OpenCL C these have the size of a 4-vector.
///
/// ```
/// let point = clscope::Vector3::from([1.0f32, 2.0, 3.0]);
/// assert_eq!(size_of_val(&point), 16);
/// assert_eq!(<[f32; 3]>::from(point), [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Vector3<T>([T; 4]);

// SAFETY: it is transparent over an array of `Zeroable`.
unsafe impl<T: Zeroable> Zeroable for Vector3<T> {}
// SAFETY: it is transparent over an array of `Pod`.
unsafe impl<T: Pod> Pod for Vector3<T> {}

impl<T: Pod> From<[T; 3]> for Vector3<T> {
    fn from([x, y, z]: [T; 3]) -> Self {
        Self([x, y, z, T::zeroed()])
    }
}

impl<T> From<Vector3<T>> for [T; 3] {
    fn from(Vector3([x, y, z, _]): Vector3<T>) -> Self {
        [x, y, z]
    }
}

/// The padding does not count: a kernel may leave anything there.
impl<T: PartialEq> PartialEq for Vector3<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0[..3] == other.0[..3]
    }
}

impl<T: Pod> AsPassed for T {
    #[inline]
    fn passed(&self) -> Passed<'_> {
        Passed::Value(bytemuck::bytes_of(self), number::<T>())
    }
}

/// The kind of number that a scalar or a vector is made of. It folds to a constant.
#[inline]
fn number<T: 'static>() -> Option<Number> {
    macro_rules! is_made_of {
        ($($lane:ty),*) => { $(is_made_of::<T, $lane>())||* };
    }
    if is_made_of!(f32, f64) {
        Some(Number::Float)
    } else if is_made_of!(i8, u8, i16, u16, i32, u32, i64, u64, isize, usize) {
        Some(Number::Integer)
    } else {
        None
    }
}

#[inline]
fn is_made_of<T: 'static, Lane: 'static>() -> bool {
    let id = TypeId::of::<T>();
    id == TypeId::of::<Lane>()
        || id == TypeId::of::<[Lane; 2]>()
        || id == TypeId::of::<Vector3<Lane>>()
        || id == TypeId::of::<[Lane; 4]>()
        || id == TypeId::of::<[Lane; 8]>()
        || id == TypeId::of::<[Lane; 16]>()
}

impl AsPassed for LocalMemory {
    fn passed(&self) -> Passed<'_> {
        Passed::Local(self.0)
    }
}

impl AsPassed for NullBuffer {
    fn passed(&self) -> Passed<'_> {
        Passed::Null
    }
}

impl<T> AsPassed for &Buffer<T> {
    #[inline]
    fn passed(&self) -> Passed<'_> {
        Passed::Buffer(self)
    }
}

macro_rules! handle_arguments {
    ($($handle:ty => $variant:ident),*) => {$(
        impl Argument for &$handle {}

        impl AsPassed for &$handle {
            #[inline]
            fn passed(&self) -> Passed<'_> {
                Passed::$variant(self)
            }
        }
    )*};
}

handle_arguments!(Memory => Memory, Image => Memory, Pipe => Memory, Sampler => Sampler, Queue => Queue);
