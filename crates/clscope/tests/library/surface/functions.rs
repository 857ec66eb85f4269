//! Each function, with its signature.

#![expect(clippy::type_complexity, reason = "a signature is spelt out")]

use std::ffi::c_void;
use std::ops::RangeFull;
use std::panic::Location;
use std::path::Path;

use clscope::enums::{AddressingMode, ChannelOrder, ChannelType, FilterMode, MemType};
use clscope::flags::{DeviceType, MapFlags, MemFlags, MigrationFlags, QueueProperties};
use clscope::{
    Answer, Arg, Borrowed, Buffer, Build, BuildLog, Color, Context, Coordinates, Description,
    Device, Diagnostic, Error, ErrorCode, ErrorKind, Event, Filter, GlObject, Image, ImageFormat,
    ImageMapping, ImageShape, Kernel, Key, Link, Loader, LocalMemory, Mapping, Memory, NdRange,
    Object, Partition, Pipe, Platform, Profile, Program, Property, Provider, Query, Queue, Rect,
    Region, Result, Sampler, Scope, SourceFile, SubGroups, UserEvent, Value, Version, WorkGroup,
    object, value,
};

type Raw = *mut c_void;
type Wait<'a, 'b> = &'a [&'b Event];
type Enqueued = Result<Event>;
type Floats = Buffer<f32>;
type Part = Option<Region>;
type Size = [usize; 2];
type Devices = Filter<'static, Device>;
type Transfers = Scope<'static, 'static>;
type Rows = ImageMapping<'static, u8>;

macro_rules! functions {
    ($($owner:ty { $($name:ident: $signature:ty;)* })*) => {
        $($(const _: $signature = <$owner>::$name;)*)*
    };
}

macro_rules! queried {
    ($($handle:ty),*) => {$(
        functions! { $handle {
            answer: fn(&$handle, &'static Property) -> Result<Answer>;
            get_by_name: fn(&$handle, &str) -> Result<Answer>;
        } }
        const _: () = {
            fn _get<Q: Query<$handle>>(handle: &$handle, key: Q) -> Result<Q::Value> {
                handle.get::<Q>(key)
            }
        };
    )*};
}

macro_rules! counted {
    ($($handle:ty),*) => {$(
        functions! { $handle {
            as_raw: fn(&$handle) -> Raw;
            into_raw: fn($handle) -> Raw;
            from_raw: unsafe fn(Raw) -> $handle;
            borrow_raw: unsafe fn(Raw) -> Borrowed<'static, $handle>;
        } }
    )*};
}

macro_rules! described {
    ($($handle:ty),*) => { $(functions! { $handle { describe: fn(&$handle) -> Description; } })* };
}

queried!(Loader, Platform, Device, Context, Queue, Memory, Image, Pipe, Sampler, Program, Kernel);
queried!(Event, Build<'static>, Arg<'static>, WorkGroup<'static>, SubGroups<'static>);
counted!(Device, Context, Queue, Memory, Floats, Image, Pipe, Sampler, Program, Kernel, Event);
described!(Platform, Device, Context, Queue, Memory, Sampler, Program, Kernel, Event);

const _: fn() -> Result<Vec<Platform>> = clscope::platforms;
const _: fn() -> Result<Vec<Device>> = clscope::devices;
const _: fn(&str, i32) -> Result<()> = clscope::check;
const _: fn(&str, i32) = clscope::check_or_exit;

functions! {
    Loader {
        open: fn() -> Result<&'static Loader>;
        path: fn(&Loader) -> &Path;
    }
    Platform {
        filter: fn() -> Filter<'static, Platform>;
        devices: fn(&Platform) -> Result<Vec<Device>>;
        name: fn(&Platform) -> Result<String>;
        version: fn(&Platform) -> Result<Version>;
        has_extension: fn(&Platform, &str) -> Result<bool>;
        as_raw: fn(&Platform) -> Raw;
        from_raw: unsafe fn(Raw) -> Platform;
    }
    Device {
        filter: fn() -> Devices;
        name: fn(&Device) -> Result<String>;
        platform: fn(&Device) -> Result<Platform>;
        version: fn(&Device) -> Result<Version>;
        has_extension: fn(&Device, &str) -> Result<bool>;
        is_gpu: fn(&Device) -> bool;
        is_cpu: fn(&Device) -> bool;
        partition: fn(&Device, &Partition) -> Result<Vec<Device>>;
    }
    Devices {
        device_type: fn(Devices, DeviceType) -> Devices;
        min_version: fn(Devices, Version) -> Devices;
        extension: fn(Devices, &'static str) -> Devices;
        matching: fn(Devices, fn(&Device) -> bool) -> Devices;
        all: fn(&Devices) -> Result<Vec<Device>>;
        first: fn(&Devices) -> Result<Device>;
    }
    Context {
        new: fn(&Device) -> Result<Context>;
        with_devices: fn(&[Device]) -> Result<Context>;
        with_properties: unsafe fn(&[Device], &[(isize, isize)]) -> Result<Context>;
        image_formats: fn(&Context, MemType, MemFlags) -> Result<Vec<ImageFormat>>;
    }
    Queue {
        new: fn(&Context, &Device) -> Result<Queue>;
        with_properties: fn(&Context, &Device, QueueProperties) -> Result<Queue>;
        on_device: fn(&Context, &Device, QueueProperties, u32) -> Result<Queue>;
        flush: fn(&Queue) -> Result<()>;
        finish: fn(&Queue) -> Result<()>;
        marker: fn(&Queue, Wait) -> Enqueued;
        barrier: fn(&Queue, Wait) -> Enqueued;
        migrate: fn(&Queue, &[&Memory], MigrationFlags, Wait) -> Enqueued;
        read: fn(&Queue, &Floats, usize, &mut [f32], Wait) -> Enqueued;
        write: fn(&Queue, &Floats, usize, &[f32], Wait) -> Enqueued;
        copy: fn(&Queue, &Floats, RangeFull, &Floats, usize, Wait) -> Enqueued;
        fill: fn(&Queue, &Floats, RangeFull, f32, Wait) -> Enqueued;
        read_rect: fn(&Queue, &Floats, Rect, &mut [f32], Wait) -> Enqueued;
        write_rect: fn(&Queue, &Floats, Rect, &[f32], Wait) -> Enqueued;
        copy_rect: fn(&Queue, &Floats, Rect, &Floats, Rect, Wait) -> Enqueued;
        read_image: fn(&Queue, &Image, Part, &mut [u8], Wait) -> Enqueued;
        write_image: fn(&Queue, &Image, Part, &[u8], Wait) -> Enqueued;
        copy_image: fn(&Queue, &Image, Part, &Image, [usize; 3], Wait) -> Enqueued;
        copy_image_to_buffer: fn(&Queue, &Image, Part, &Floats, usize, Wait) -> Enqueued;
        copy_buffer_to_image: fn(&Queue, &Floats, usize, &Image, Part, Wait) -> Enqueued;
        fill_image: fn(&Queue, &Image, Part, Color, Wait) -> Enqueued;
        map: for<'a> unsafe fn(&'a Queue, &'a Floats, RangeFull, MapFlags, Wait)
            -> Result<Mapping<'a, f32>>;
        map_image: for<'a> unsafe fn(&'a Queue, &'a Image, Part, MapFlags, Wait)
            -> Result<ImageMapping<'a, u8>>;
        scope: fn(&Queue, fn(&Scope<'_, 'static>) -> Result<u8>) -> Result<u8>;
        launch: unsafe fn(&Queue, &Kernel, Size, Wait) -> Enqueued;
        launch_without_event: unsafe fn(&Queue, &Kernel, usize, Wait) -> Result<()>;
        acquire_gl: unsafe fn(&Queue, &[&Memory], Wait) -> Enqueued;
        release_gl: unsafe fn(&Queue, &[&Memory], Wait) -> Enqueued;
    }
    Transfers {
        read: fn(&Transfers, &Floats, usize, &'static mut [f32], Wait) -> Enqueued;
        write: fn(&Transfers, &Floats, usize, &'static [f32], Wait) -> Enqueued;
        read_image: fn(&Transfers, &Image, Part, &'static mut [u8], Wait) -> Enqueued;
        write_image: fn(&Transfers, &Image, Part, &'static [u8], Wait) -> Enqueued;
    }
    Mapping<'static, f32> {
        unmap: fn(Mapping<'static, f32>, Wait) -> Enqueued;
    }
    Rows {
        row: for<'a> fn(&'a Rows, usize, usize) -> &'a [u8];
        row_mut: for<'a> fn(&'a mut Rows, usize, usize) -> &'a mut [u8];
        unmap: fn(Rows, Wait) -> Enqueued;
    }
    Memory {
        host_bytes: unsafe fn(&Memory) -> Result<Option<&[u8]>>;
        gl_object: fn(&Memory) -> Result<Option<GlObject>>;
    }
    Floats {
        new: fn(&Context, MemFlags, usize) -> Result<Floats>;
        from_slice: fn(&Context, MemFlags, &[f32]) -> Result<Floats>;
        over_host_memory: unsafe fn(&Context, MemFlags, *mut [f32]) -> Result<Floats>;
        from_gl_buffer: unsafe fn(&Context, MemFlags, u32) -> Result<Floats>;
        sub_buffer: fn(&Floats, MemFlags, RangeFull) -> Result<Floats>;
        len: fn(&Floats) -> Result<usize>;
    }
    Image {
        new: fn(&Context, MemFlags, ImageFormat, ImageShape) -> Result<Image>;
        from_slice: fn(&Context, MemFlags, ImageFormat, ImageShape, &[u8]) -> Result<Image>;
        over_host_memory:
            unsafe fn(&Context, MemFlags, ImageFormat, ImageShape, *mut [u8]) -> Result<Image>;
        from_buffer: fn(&Context, MemFlags, ImageFormat, usize, &Floats) -> Result<Image>;
        from_gl_texture: unsafe fn(&Context, MemFlags, u32, i32, u32) -> Result<Image>;
        from_gl_renderbuffer: unsafe fn(&Context, MemFlags, u32) -> Result<Image>;
        region: fn(&Image) -> Result<Region>;
    }
    Region {
        new: fn(Size, Size) -> Region;
        origin: fn(&Region) -> [usize; 3];
        size: fn(&Region) -> [usize; 3];
    }
    Rect { new: fn(Size, Size, Size) -> Rect; }
    Pipe { new: fn(&Context, u32, u32) -> Result<Pipe>; }
    Sampler { new: fn(&Context, Coordinates, AddressingMode, FilterMode) -> Result<Sampler>; }
    SourceFile {
        new: fn(String, Vec<u8>) -> SourceFile;
        read: fn(&'static Path) -> Result<SourceFile>;
        name: fn(&SourceFile) -> &str;
    }
    Program {
        build: fn(&Context, SourceFile, &str) -> Result<Program>;
        build_il: unsafe fn(&Context, &[u8], &str) -> Result<Program>;
        build_binaries: unsafe fn(&Context, &[(&Device, &[u8])], &str) -> Result<Program>;
        compile: fn(&Context, SourceFile, &[SourceFile], &str) -> Result<Program>;
        link: fn(&Context, &[&Program], &str) -> Result<Program>;
        kernel: fn(&Program, &str) -> Result<Kernel>;
        kernels: fn(&Program) -> Result<Vec<Kernel>>;
        build_on: for<'a> fn(&'a Program, &'a Device) -> Result<Build<'a>>;
        binaries: fn(&Program) -> Result<Vec<(Device, Option<Vec<u8>>)>>;
    }
    Build<'static> {
        log: fn(&Build<'static>) -> Result<BuildLog>;
        binary: fn(&Build<'static>) -> Result<Option<Vec<u8>>>;
    }
    BuildLog {
        device: fn(&BuildLog) -> &Device;
        raw: fn(&BuildLog) -> &str;
        diagnostics: fn(&BuildLog) -> &[Diagnostic];
        to_colored_string: fn(&BuildLog) -> String;
    }
    Kernel {
        name: fn(&Kernel) -> Result<String>;
        set_arg: fn(&mut Kernel, u32, f32) -> Result<()>;
        arg: fn(&Kernel, u32) -> Result<Arg<'_>>;
        work_group: for<'a> fn(&'a Kernel, &'a Device) -> Result<WorkGroup<'a>>;
        sub_groups: for<'a> fn(&'a Kernel, &'a Device) -> Result<SubGroups<'a>>;
        range_covering: fn(&Kernel, &Device, Size) -> Result<NdRange<2>>;
        check_range: fn(&Kernel, &Device, NdRange<2>) -> Result<()>;
    }
    Arg<'static> { declaration: fn(&Arg<'static>) -> Result<String>; }
    SubGroups<'static> {
        with_local_size: fn(&SubGroups<'static>, &[usize]) -> SubGroups<'static>;
        with_count: fn(&SubGroups<'static>, usize) -> SubGroups<'static>;
    }
    NdRange<2> {
        new: fn(Size) -> NdRange<2>;
        covering: fn(Size, Size) -> Result<NdRange<2>>;
        with_local: fn(NdRange<2>, Size) -> NdRange<2>;
        with_offset: fn(NdRange<2>, Size) -> NdRange<2>;
        global: fn(&NdRange<2>) -> Size;
        local: fn(&NdRange<2>) -> Option<Size>;
        groups: fn(&NdRange<2>) -> Option<Size>;
    }
    Event {
        wait: fn(&Event) -> Result<()>;
        profile: fn(&Event) -> Result<Profile>;
    }
    UserEvent {
        new: fn(&Context) -> Result<UserEvent>;
        complete: fn(UserEvent) -> Result<()>;
        fail: fn(UserEvent, ErrorCode) -> Result<()>;
    }
    Error {
        kind: fn(&Error) -> ErrorKind;
        call: fn(&Error) -> Option<&str>;
        code: fn(&Error) -> Option<ErrorCode>;
        name: fn(&Error) -> Option<&'static str>;
        location: fn(&Error) -> &'static Location<'static>;
        message: fn(&Error) -> String;
        help: fn(&Error) -> Option<&str>;
        build_logs: fn(&Error) -> &[BuildLog];
    }
    ErrorCode {
        from_raw: fn(i32) -> ErrorCode;
        from_name: fn(&str) -> Option<ErrorCode>;
        name: fn(ErrorCode) -> Option<&'static str>;
    }
    Answer {
        property: fn(&Answer) -> &'static Property;
        value: fn(&Answer) -> &Value;
        into_value: fn(Answer) -> Value;
        raw: fn(&Answer) -> &[u8];
    }
    Object {
        properties: fn(Object) -> &'static [&'static Property];
        function: fn(Object) -> &'static str;
        property: fn(Object, &str) -> Option<&'static Property>;
        property_with_code: fn(Object, u32) -> Option<&'static Property>;
    }
    Property {
        name: fn(&Property) -> &'static str;
        short_name: fn(&Property) -> String;
        code: fn(&Property) -> u32;
        object: fn(&Property) -> Object;
        label: fn(&Property) -> &'static str;
        providers: fn(&Property) -> &'static [Provider];
        is_provided: fn(&Property, Version, fn(&str) -> bool) -> bool;
        describe: fn(&Property, &Value) -> String;
    }
    Key<object::Device, u32> { property: fn(Key<object::Device, u32>) -> &'static Property; }
    Link<object::Queue, object::Device> {
        property: fn(Link<object::Queue, object::Device>) -> &'static Property;
    }
    Value {
        as_bool: fn(&Value) -> Option<bool>;
        as_u64: fn(&Value) -> Option<u64>;
        as_str: fn(&Value) -> Option<&str>;
        as_list: fn(&Value) -> Option<&[Value]>;
    }
    Version {
        new: fn(u32, u32) -> Version;
        with_patch: fn(Version, u32) -> Version;
        from_raw: fn(u32) -> Version;
        from_text: fn(&str) -> Option<Version>;
        raw: fn(Version) -> u32;
        major: fn(Version) -> u32;
        minor: fn(Version) -> u32;
        patch: fn(Version) -> u32;
    }
    ImageFormat {
        new: fn(ChannelOrder, ChannelType) -> ImageFormat;
        bytes_per_pixel: fn(ImageFormat) -> Option<usize>;
    }
    // One macro makes every enumeration, and another every bit set.
    ChannelOrder {
        from_raw: fn(u32) -> ChannelOrder;
        name: fn(ChannelOrder) -> Option<&'static str>;
        channels: fn(ChannelOrder) -> Option<usize>;
    }
    MemType {
        IMAGES: &[MemType];
        exists_in: fn(MemType, Version) -> bool;
    }
    MemFlags {
        IMAGE_ACCESS: &[MemFlags];
        from_raw: fn(u64) -> MemFlags;
        empty: fn() -> MemFlags;
        is_empty: fn(MemFlags) -> bool;
        contains: fn(MemFlags, MemFlags) -> bool;
        intersects: fn(MemFlags, MemFlags) -> bool;
        without: fn(MemFlags, MemFlags) -> MemFlags;
        exists_in: fn(MemFlags, Version) -> bool;
    }
    value::Enum {
        raw: fn(value::Enum) -> i64;
        name: fn(value::Enum) -> Option<&'static str>;
    }
    value::Flags {
        raw: fn(value::Flags) -> u64;
        unnamed: fn(value::Flags) -> u64;
    }
    value::Words {
        new: fn(String) -> value::Words;
        contains: fn(&value::Words, &str) -> bool;
        as_str: fn(&value::Words) -> &str;
    }
    value::Uuid { from_text: fn(&str) -> Option<value::Uuid>; }
    value::Luid { from_text: fn(&str) -> Option<value::Luid>; }
    value::PciAddress { from_text: fn(&str) -> Option<value::PciAddress>; }
    value::TopologyAmd { pci_address: fn(value::TopologyAmd) -> Option<value::PciAddress>; }
}

const _: LocalMemory = LocalMemory::of::<f32>(1);

/// The functions that give an iterator.
const _: fn(&Property, ErrorCode, value::Flags, &value::Words) = |property, code, flags, words| {
    let _: Vec<&'static str> = property.names().chain(code.names()).chain(flags.names()).collect();
    let _: Vec<&str> = words.iter().collect();
};
