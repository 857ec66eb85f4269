//! A device with a context and a queue, and the bugs that its driver is known to have.

use clscope::enums::{ChannelOrder, ChannelType};
use clscope::flags::{MemFlags, QueueProperties};
use clscope::{Buffer, Context, Device, ImageFormat, Kernel, Program, Queue, info};
use clscope_testkit::Driver;

pub(crate) const RGBA8: ImageFormat =
    ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNSIGNED_INT8);

pub(crate) struct Rig {
    pub(crate) device: Device,
    pub(crate) context: Context,
    pub(crate) queue: Queue,
}

/// Runs `test` on a real driver.
#[track_caller]
pub(crate) fn on_rig(driver: Driver, test: impl FnOnce(Rig)) {
    crate::on_driver(driver, |device| test(Rig::new(device)));
}

impl Rig {
    pub(crate) fn new(device: Device) -> Self {
        let context = Context::new(&device).unwrap();
        let queue = Queue::with_properties(&context, &device, QueueProperties::PROFILING_ENABLE);
        Self { device, context, queue: queue.unwrap() }
    }

    pub(crate) fn buffer<T: bytemuck::Pod>(&self, values: &[T]) -> Buffer<T> {
        Buffer::from_slice(&self.context, MemFlags::READ_WRITE, values).unwrap()
    }

    pub(crate) fn contents<T: bytemuck::Pod>(&self, buffer: &Buffer<T>) -> Vec<T> {
        let mut values = vec![T::zeroed(); buffer.len().unwrap()];
        self.queue.read(buffer, 0, &mut values, &[]).unwrap();
        values
    }

    /// The one kernel in `source`.
    pub(crate) fn kernel(&self, source: &str) -> Kernel {
        Program::build(&self.context, source, "").unwrap().kernels().unwrap().remove(0)
    }

    /// Runs one work-item of a kernel that the tests wrote to be safe so.
    #[track_caller]
    pub(crate) fn run_once(&self, kernel: &Kernel) {
        // SAFETY: see above.
        unsafe { self.queue.launch(kernel, 1, &[]) }.unwrap().wait().unwrap();
    }

    /// Whether the platform's name or version holds this text.
    pub(crate) fn is(&self, driver: &str) -> bool {
        let platform = self.device.platform().unwrap();
        let version = platform.get(info::platform::Version).unwrap();
        format!("{} {version}", platform.name().unwrap()).contains(driver)
    }

    /// Whether this is one of the `drivers`, which have the `bug`.
    pub(crate) fn has_bug(&self, drivers: &[&str], bug: &str) -> bool {
        let driver = drivers.iter().find(|driver| self.is(driver));
        driver.inspect(|driver| println!("known bug of {driver}: {bug}")).is_some()
    }
}

/// The message and the help of a failure.
#[track_caller]
pub(crate) fn complaint<T>(result: clscope::Result<T>) -> String {
    let Err(error) = result else { panic!("it did not fail") };
    assert!(error.location().file().contains("tests"), "{error}");
    match error.help() {
        Some(help) => format!("{}; {help}", error.message()),
        None => error.message(),
    }
}

/// Asserts that `result` is a failure whose message or help holds `text`.
#[track_caller]
pub(crate) fn assert_fails<T>(result: clscope::Result<T>, text: &str) {
    let complaint = complaint(result);
    assert!(complaint.contains(text), "no {text:?} in {complaint:?}");
}
