//! The traits, variants and fields of each type.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitOrAssign, Deref, DerefMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use bytemuck::Pod;
use clscope::enums::{ChannelOrder, ChannelType, GlObjectType};
use clscope::flags::{AffinityDomains, MemFlags, QueueCapabilitiesIntel, QueueProperties};
use clscope::value::{
    DotProductAcceleration, Enum, Flags, Luid, NameVersion, PciAddress, PointedWords, QueueFamily,
    TopologyAmd, Uuid, Words,
};
use clscope::{
    Answer, Arg, ArgId, Argument, Borrowed, Buffer, Build, BuildLog, Color, Context, Coordinates,
    Description, Device, Diagnostic, Error, ErrorCode, ErrorKind, Event, Filter, GlObject, Image,
    ImageFormat, ImageMapping, ImageShape, Kernel, Loader, LocalMemory, Mapping, Memory, NdRange,
    NullBuffer, Object, Partition, Pipe, Platform, Profile, Program, Property, Provider, Queue,
    Rect, Region, Sampler, Scope, Severity, SourceFile, SourceLocation, SubGroups, UserEvent,
    Value, Vector3, Version, WorkGroup, object,
};
use serde::Serialize;

macro_rules! implement {
    ($([$($bounds:tt)*]: $($type:ty),*;)*) => {$(
        const _: fn() = || {
            fn holds<T: $($bounds)*>() {}
            $(holds::<$type>();)*
        };
    )*};
}

implement! {
    [Clone + Debug + Eq + Hash + Send + Sync + UnwindSafe + RefUnwindSafe]:
        Device, Context, Queue, Memory, Image, Pipe, Sampler, Event, NameVersion, QueueFamily,
        Diagnostic, SourceLocation;
    [Clone + Debug + Eq + Send + Sync]: Program, SourceFile, Partition, Words, PointedWords;
    [Clone + Debug + Send + Sync]: Buffer<f32>, Answer, BuildLog, Description, Build, Value;
    [Copy + Debug + Eq + Hash + Send + Sync]:
        Platform, NdRange<2>, Region, Rect, ImageShape, Severity, Uuid, Luid, PciAddress,
        TopologyAmd, DotProductAcceleration;
    [Copy + Debug + Ord + Hash + Send + Sync]:
        ErrorCode, Version, Object, ImageFormat, ChannelOrder, MemFlags;
    [Copy + Debug + Eq + Send + Sync]:
        ErrorKind, Profile, GlObject, Coordinates, LocalMemory, NullBuffer, Provider, Enum, Flags;
    [Copy + Debug + PartialEq]: Color, Vector3<f32>;
    [Copy + Debug]: Build, Arg, WorkGroup;
    [Clone + Debug]: SubGroups;
    [Debug + Send + Sync]: Loader, Property, UserEvent, Borrowed<Context>;
    [Debug + Send]: Kernel;
    [Debug]: Filter<Device>, Scope, Mapping<f32>, ImageMapping<u8>;
    [Eq]: Property;
    [PartialEq]: Value;
    [std::error::Error + Clone + Send + Sync + 'static]: Error;
    [Display]:
        Answer, BuildLog, Description, NdRange<2>, Region, Rect, ErrorCode, Version, ImageFormat,
        ChannelOrder, MemFlags, Property, Provider, Severity, SourceLocation, Value, Enum, Flags,
        Words, Uuid, Luid, NameVersion, PciAddress, QueueFamily, DotProductAcceleration;
    [Serialize]:
        Description, Value, Version, ImageFormat, ChannelOrder, MemFlags, Flags, NameVersion,
        PciAddress, QueueFamily, DotProductAcceleration;
    [Default]: MemFlags, Words, PointedWords, Vector3<f32>;
    [BitOr<Output = MemFlags> + BitAnd<Output = MemFlags> + BitOrAssign]: MemFlags;
    [Deref<Target = Memory> + TryFrom<Memory, Error = Error>]: Buffer<f32>, Image, Pipe;
    [Deref<Target = Event>]: UserEvent, Borrowed<Event>;
    [Deref<Target = Words>]: PointedWords;
    [DerefMut<Target = [f32]>]: Mapping<f32>;
    [Pod + From<[f32; 3]> + Into<[f32; 3]>]: Vector3<f32>;
    [From<i32>]: ErrorCode;
    [Into<Value>]: ChannelOrder, MemFlags;
    [Into<SourceFile>]: &str, String, &String, &SourceFile;
    [Into<NdRange<1>>]: usize, [usize; 1];
    [ArgId]: u32, &str;
    [Argument]:
        f32, [u8; 3], LocalMemory, NullBuffer, &Buffer<f32>, &Memory, &Image, &Pipe, &Sampler,
        &Queue;
    [Debug]:
        object::Arg, object::Build, object::Context, object::Device, object::Event,
        object::GlTexture, object::Image, object::Kernel, object::Loader, object::Memory,
        object::Pipe, object::Platform, object::Profiling, object::Program, object::Queue,
        object::Sampler, object::SubGroup, object::WorkGroup;
}

macro_rules! variants {
    ($($enum:ident: $($variant:ident $(($payload:ty))?)*;)*) => {
        $($(variants!(@one $enum $variant $($payload)?);)*)*
    };
    (@one $enum:ident $variant:ident) => { const _: $enum = $enum::$variant; };
    (@one $enum:ident $variant:ident $payload:ty) => {
        const _: fn($payload) -> $enum = $enum::$variant;
    };
}

variants! {
    ErrorKind: NoLoader NoPlatform NoDevice Call Unsupported BadAnswer UnknownProperty InvalidInput
        Build Command File;
    Object: Loader Platform Device Context Queue Memory Image Pipe GlTexture Sampler Program Build
        Kernel Arg WorkGroup SubGroup Event Profiling;
    Value: None Bool(bool) Unsigned(u64) Signed(i64) Text(String) Words(Words) Version(Version)
        Enum(Enum) Flags(Flags) Uuid(Uuid) Luid(Luid) NameVersion(NameVersion)
        PciAddress(PciAddress) DotProductAcceleration(DotProductAcceleration)
        QueueFamily(QueueFamily) ImageFormat(ImageFormat) Address(usize) Bytes(Vec<u8>)
        List(Vec<Value>);
    Color: Float([f32; 4]) Signed([i32; 4]) Unsigned([u32; 4]);
    Coordinates: Pixels Normalized;
    Partition: Equally(u32) ByCounts(Vec<u32>) ByAffinityDomain(AffinityDomains);
    Provider: Core(Version) Extension(&'static str);
    Severity: Error Warning Note;
}

const _: fn(usize) -> [ImageShape; 5] = |size| {
    [
        ImageShape::Image1d { width: size },
        ImageShape::Image1dArray { width: size, layers: size },
        ImageShape::Image2d { width: size, height: size },
        ImageShape::Image2dArray { width: size, height: size, layers: size },
        ImageShape::Image3d { width: size, height: size, depth: size },
    ]
};

macro_rules! fields {
    ($($struct:ident { $($field:tt: $type:ty),* })*) => {
        $($(const _: fn($struct) -> $type = |whole| whole.$field;)*)*
    };
}

// These may gain fields.
fields! {
    Profile { queued: Duration, submitted: Duration, running: Duration }
    GlObject { kind: GlObjectType, name: u32 }
    SourceLocation { file: String, line: usize, column: Option<usize> }
    Diagnostic {
        severity: Severity, message: String, location: Option<SourceLocation>,
        included_from: Vec<SourceLocation>, notes: Vec<Diagnostic>
    }
}

macro_rules! records {
    ($($struct:ident { $($field:ident: $type:ty),* })*) => {
        $(const _: fn($($type),*) -> $struct = |$($field),*| $struct { $($field),* };)*
    };
}

// These mirror structures of C, which cannot.
records! {
    ImageFormat { order: ChannelOrder, data_type: ChannelType }
    NameVersion { name: String, version: Version }
    PciAddress { domain: u32, bus: u32, device: u32, function: u32 }
    QueueFamily {
        name: String, count: u32, properties: QueueProperties, capabilities: QueueCapabilitiesIntel
    }
    DotProductAcceleration {
        signed: bool, unsigned: bool, mixed_signedness: bool, saturating_signed: bool,
        saturating_unsigned: bool, saturating_mixed_signedness: bool
    }
}

const _: (Uuid, Luid) = (Uuid([0; 16]), Luid([0; 8]));
