//! Asks the rest of the chain for a property, as in `next.query(buffer, cl::MEM_SIZE).number()`.

use bytemuck::Pod;
use clscope_spec::cl;
use clscope_spec::function::Function;

use super::Next;
use crate::call::args::GetSupportedImageFormats;
use crate::call::{
    ClResult, Context, Device, Event, ImageFormat, Kernel, Mem, Object, Out, OutList, Platform,
    Program, Queue, Sampler, Target,
};

/// What a `clGet*Info` function is asked about: its arguments before `param_name`.
pub(crate) trait Subject {
    const FUNCTION: Function;

    fn words(self) -> (u64, Option<u64>);
}

/// An image, for `clGetImageInfo`.
pub(crate) struct Image(pub(crate) Mem);

/// An event, for `clGetEventProfilingInfo`.
pub(crate) struct Profiling(pub(crate) Event);

macro_rules! subjects {
    ($($function:ident($pattern:pat, $type:ty) = $words:expr;)*) => {$(
        impl Subject for $type {
            const FUNCTION: Function = Function::$function;

            fn words(self) -> (u64, Option<u64>) {
                let $pattern = self;
                $words
            }
        }
    )*};
}

subjects! {
    GetPlatformInfo(it, Platform) = (it.address(), None);
    GetDeviceInfo(it, Device) = (it.address(), None);
    GetContextInfo(it, Context) = (it.address(), None);
    GetCommandQueueInfo(it, Queue) = (it.address(), None);
    GetMemObjectInfo(it, Mem) = (it.address(), None);
    GetImageInfo(Image(it), Image) = (it.address(), None);
    GetSamplerInfo(it, Sampler) = (it.address(), None);
    GetProgramInfo(it, Program) = (it.address(), None);
    GetProgramBuildInfo((it, device), (Program, Device)) = (it.address(), Some(device.address()));
    GetKernelInfo(it, Kernel) = (it.address(), None);
    GetKernelArgInfo((it, index), (Kernel, u64)) = (it.address(), Some(index));
    GetKernelWorkGroupInfo((it, device), (Kernel, Device)) = (it.address(), Some(device.address()));
    GetEventInfo(it, Event) = (it.address(), None);
    GetEventProfilingInfo(Profiling(it), Profiling) = (it.address(), None);
}

/// A question that has yet to be asked. Its methods ask it, each for one type of answer.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    next: Next,
    function: Function,
    subject: (u64, Option<u64>),
    name: u64,
}

impl Next {
    #[inline]
    pub(crate) fn query<S: Subject>(self, subject: S, name: u64) -> Query {
        Query { next: self, function: S::FUNCTION, subject: subject.words(), name }
    }

    /// The devices of a context.
    pub(crate) fn devices(self, context: Context) -> ClResult<Vec<Device>> {
        self.query(context, cl::CONTEXT_DEVICES).list()
    }

    pub(crate) fn context_and_device(self, queue: Queue) -> ClResult<(Context, Device)> {
        let ask = |name| self.query(queue, name);
        Ok((ask(cl::QUEUE_CONTEXT).value()?, ask(cl::QUEUE_DEVICE).value()?))
    }

    /// Whether a queue runs its commands in order.
    pub(crate) fn is_in_order(self, queue: Queue) -> ClResult<bool> {
        let properties = self.query(queue, cl::QUEUE_PROPERTIES).number()?;
        Ok(properties & cl::QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0)
    }

    /// The name of a device's platform.
    pub(crate) fn platform_name(self, device: Device) -> ClResult<String> {
        let platform: Platform = self.query(device, cl::DEVICE_PLATFORM).value()?;
        self.query(platform, cl::PLATFORM_NAME).text()
    }

    /// Whether a program was made from source.
    pub(crate) fn has_source(self, program: Program) -> bool {
        self.query(program, cl::PROGRAM_SOURCE).size().is_ok_and(|size| size > 1)
    }

    /// The whole buffer that this one is, or is part of, and its offset there.
    pub(crate) fn root_of(self, buffer: Mem) -> ClResult<(Mem, u64)> {
        match self.query(buffer, cl::MEM_ASSOCIATED_MEMOBJECT).value::<Mem>()? {
            root if root.is_null() => Ok((buffer, 0)),
            root => Ok((root, self.query(buffer, cl::MEM_OFFSET).number()?)),
        }
    }

    /// The size of an image of this type in each coordinate, of which an array's layer is the last.
    pub(crate) fn image_extent(self, image: Mem, image_type: u64) -> ClResult<[u64; 3]> {
        let extent = |name| self.query(Image(image), name).number();
        let (height, depth) = match image_type {
            cl::MEM_OBJECT_IMAGE1D | cl::MEM_OBJECT_IMAGE1D_BUFFER => (1, 1),
            cl::MEM_OBJECT_IMAGE1D_ARRAY => (extent(cl::IMAGE_ARRAY_SIZE)?, 1),
            cl::MEM_OBJECT_IMAGE2D => (extent(cl::IMAGE_HEIGHT)?, 1),
            cl::MEM_OBJECT_IMAGE2D_ARRAY => {
                (extent(cl::IMAGE_HEIGHT)?, extent(cl::IMAGE_ARRAY_SIZE)?)
            }
            cl::MEM_OBJECT_IMAGE3D => (extent(cl::IMAGE_HEIGHT)?, extent(cl::IMAGE_DEPTH)?),
            _ => return Err(cl::INVALID_MEM_OBJECT),
        };
        Ok([extent(cl::IMAGE_WIDTH)?, height, depth])
    }

    /// The formats in which a context has images of this type, for these flags.
    pub(crate) fn image_formats(
        self,
        context: Context,
        flags: u64,
        image_type: u64,
    ) -> ClResult<Vec<ImageFormat>> {
        self.enumerate(|next, image_formats, num_image_formats| {
            next.invoke(GetSupportedImageFormats {
                context,
                flags,
                image_type,
                image_formats,
                num_image_formats,
            })
        })
    }

    /// The items of a function that fills an array and counts them. `ask` makes the call twice.
    pub(crate) fn enumerate<T: Pod>(
        self,
        ask: impl Fn(Self, OutList<T>, Out<u32>) -> ClResult<()>,
    ) -> ClResult<Vec<T>> {
        let mut count = 0;
        ask(self, OutList::NULL, Out::from(&mut count))?;
        let mut items = vec![T::zeroed(); count as usize];
        if count > 0 {
            ask(self, items.as_mut_slice().into(), Out::NULL)?;
        }
        Ok(items)
    }
}

impl Query {
    /// Has the answer stored in `room`, and returns its size.
    #[inline]
    fn ask(self, room: &mut [u8]) -> ClResult<usize> {
        let mut size = 0;
        let start = if room.is_empty() { 0 } else { room.as_mut_ptr() as u64 };
        let (first, second) = self.subject;
        let mut all = [
            first,
            second.unwrap_or(first),
            self.name,
            room.len() as u64,
            start,
            &raw mut size as u64,
        ];
        let words = &mut all[usize::from(second.is_none())..];
        // SAFETY: every query takes its subject, a name, and then the room and the size.
        unsafe { self.next.invoke_words(self.function, Target::Any, words) }.result()?;
        Ok(size)
    }

    /// Does `work`, and also returns whether it has raised this reference count. Drivers differ in
    /// whether they show the references that their objects hold to each other.
    pub(crate) fn rises_during<T>(self, work: impl FnOnce() -> T) -> (T, bool) {
        let before = self.number().ok();
        (work(), self.number().ok() > before)
    }

    /// The size of the answer.
    pub(crate) fn size(self) -> ClResult<usize> {
        self.ask(&mut [])
    }

    /// A number, an enum or a bit set, of 4 or 8 bytes.
    #[inline]
    pub(crate) fn number(self) -> ClResult<u64> {
        let mut bytes = [0; 8];
        Ok(match (self.ask(&mut bytes)?, bytes) {
            (4, [a, b, c, d, ..]) => u32::from_ne_bytes([a, b, c, d]).into(),
            _ => u64::from_ne_bytes(bytes),
        })
    }

    /// A handle, or any other value of a fixed size.
    pub(crate) fn value<T: Pod>(self) -> ClResult<T> {
        let mut value = T::zeroed();
        self.ask(bytemuck::bytes_of_mut(&mut value)).map(|_| value)
    }

    /// An array. Its type may be `u8`, with which a string keeps its NUL.
    pub(crate) fn list<T: Pod>(self) -> ClResult<Vec<T>> {
        let mut items = vec![T::zeroed(); self.size()? / size_of::<T>()];
        if !items.is_empty() {
            self.ask(bytemuck::cast_slice_mut(&mut items))?;
        }
        Ok(items)
    }

    /// A string, without its NUL.
    pub(crate) fn string(self) -> ClResult<Vec<u8>> {
        let mut bytes = self.list::<u8>()?;
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        Ok(bytes)
    }

    /// The same as text.
    pub(crate) fn text(self) -> ClResult<String> {
        self.string().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }
}
