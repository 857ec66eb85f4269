//! Reference counts, raw pointers and descriptions, on real drivers.

use clscope::enums::{AddressingMode, FilterMode, PartitionProperty};
use clscope::flags::MemFlags;
use clscope::{
    Buffer, Context, Coordinates, Description, Device, Event, Image, ImageShape, Kernel, Memory,
    Partition, Program, Queue, Sampler, UserEvent, info,
};
use clscope_testkit::{Driver, Mock, Stack, in_child, test_on, test_with};

use crate::rig::{RGBA8, Rig, assert_fails, on_rig};

const SOURCE: &str = "kernel void first(global int *out) { *out = 1; }";

fn sampler(context: &Context) -> Sampler {
    Sampler::new(context, Coordinates::Pixels, AddressingMode::NONE, FilterMode::NEAREST).unwrap()
}

fn image(context: &Context) -> Image {
    let shape = ImageShape::Image2d { width: 2, height: 2 };
    Image::new(context, MemFlags::READ_ONLY, RGBA8, shape).unwrap()
}

/// Shows that each way to copy a handle takes a reference or not, as it says.
macro_rules! assert_counts {
    ($type:ident, $handle:expr, $module:ident) => {{
        let handle: &$type = &$handle;
        let count = || handle.get(info::$module::ReferenceCount).unwrap();
        let before = count();
        // SAFETY: `handle` keeps the object alive, and the clone's reference is handed over.
        unsafe {
            let borrowed = $type::borrow_raw(handle.as_raw());
            assert_eq!((&*borrowed, count()), (handle, before));
            let raw = borrowed.clone().into_raw();
            drop(borrowed);
            assert_eq!(count(), before + 1, stringify!($type));
            drop($type::from_raw(raw));
        }
        assert_eq!(count(), before, stringify!($type));
    }};
}

#[test_on(all)]
fn clones_retain_and_borrows_do_not(driver: Driver) {
    on_rig(driver, |Rig { context, queue, .. }| {
        assert_counts!(Context, context, context);
        assert_counts!(Queue, queue, queue);
        assert_counts!(
            Memory,
            Buffer::<u8>::new(&context, MemFlags::READ_WRITE, 1).unwrap(),
            memory
        );
        assert_counts!(Image, image(&context), memory);
        assert_counts!(Sampler, sampler(&context), sampler);
        assert_counts!(Program, Program::build(&context, SOURCE, "").unwrap(), program);
        assert_counts!(Event, UserEvent::new(&context).unwrap(), event);
    });
}

#[test_on(all)]
fn a_kernel_holds_an_argument_until_it_is_replaced(driver: Driver) {
    on_rig(driver, |rig| {
        let (mut kernel, buffer) = (rig.kernel(SOURCE), rig.buffer(&[0]));
        // A second reference shows whether the first is still there.
        let watcher = buffer.clone();
        let count = || watcher.get(info::memory::ReferenceCount).unwrap();
        kernel.set_arg(0, &{ buffer }).unwrap();
        let held = count();
        kernel.set_arg(0, &rig.buffer(&[0])).unwrap();
        assert_eq!((held > 1, count()), (true, 1));

        // SAFETY: the kernel's one reference is handed over, and no other thread has it.
        let kernel = unsafe { Kernel::from_raw(kernel.into_raw()) };
        assert_eq!(kernel.get(info::kernel::ReferenceCount).unwrap(), 1);
    });
}

#[test_on(all)]
fn objects_work_after_the_handles_of_their_parents_are_gone(driver: Driver) {
    on_rig(driver, |rig| {
        let (mut kernel, out) = (rig.kernel(SOURCE), rig.buffer(&[0]));
        let Rig { device, context, queue } = rig;
        drop(context);
        kernel.set_arg(0, &out).unwrap();
        assert_eq!(
            kernel.get(info::kernel::Program).unwrap().get(info::program::Source).unwrap(),
            SOURCE
        );
        let filled = queue.fill(&out, .., 2, &[]).unwrap();
        let context = out.get(info::memory::Context).unwrap();
        assert_eq!(context.get(info::context::Devices).unwrap(), [device]);

        filled.wait().unwrap();
        drop(queue);
        let described = filled.describe().to_string();
        assert!(described.contains("FILL_BUFFER"), "{described}");
    });
}

#[test_on(Pocl7, Intel)]
fn a_sub_device_lives_as_long_as_a_handle_to_it(driver: Driver) {
    let stacks = || [Stack::of(driver)];
    in_child(stacks, || {
        let root = clscope::devices().unwrap().remove(0);
        let by_one_unit = [opencl3::device::CL_DEVICE_PARTITION_EQUALLY, 1, 0];
        let theirs = opencl3::device::Device::new(root.as_raw()).create_sub_devices(&by_one_unit);
        let theirs = theirs.unwrap();
        // SAFETY: `theirs` outlives the borrow.
        let ours = unsafe { Device::borrow_raw(theirs[0].id()) }.clone();
        assert_eq!(ours.get(info::device::ReferenceCount).unwrap(), 2);
        drop(theirs);
        assert_eq!(ours.get(info::device::ReferenceCount).unwrap(), 1);
        assert_eq!(ours.get(info::device::ParentDevice).unwrap(), Some(root));

        let rig = Rig::new(ours);
        assert_eq!(rig.contents(&rig.buffer(&[7])), [7]);
    });
}

#[test_on(all)]
fn a_device_is_split_in_the_ways_that_it_lists(driver: Driver) {
    crate::on_driver(driver, |root| {
        let ways = root.get(info::device::PartitionProperties).unwrap();
        if !ways.contains(&PartitionProperty::EQUALLY) {
            let needs = "needs a device with CL_DEVICE_PARTITION_EQUALLY";
            return assert_fails(root.partition(&Partition::Equally(1)), needs);
        }
        let units = root.get(info::device::MaxComputeUnits).unwrap();
        assert_eq!(root.partition(&Partition::Equally(1)).unwrap().len(), units as usize);
        assert_fails(root.partition(&Partition::Equally(0)), "cannot be empty");
        assert_fails(
            root.partition(&Partition::ByCounts(vec![u32::MAX, 2])),
            &format!("CL_DEVICE_MAX_COMPUTE_UNITS is {units}"),
        );

        let [part] = root.partition(&Partition::ByCounts(vec![1])).unwrap().try_into().unwrap();
        assert_eq!(part.get(info::device::MaxComputeUnits).unwrap(), 1);
        assert_eq!(part.get(info::device::ReferenceCount).unwrap(), 1);
        assert_eq!(part.get(info::device::ParentDevice).unwrap(), Some(root));
        let rig = Rig::new(part);
        assert_eq!(rig.contents(&rig.buffer(&[7])), [7]);
    });
}

#[test]
fn a_device_of_another_driver_never_reaches_this_one() {
    let stacks = || [Stack::of(Driver::Pocl).with_mock(&Mock::new())];
    in_child(stacks, || {
        let mut devices = clscope::devices().unwrap();
        devices.sort_by_key(Device::is_gpu);
        assert_fails(Context::with_devices(&devices), "are devices of different platforms");
        assert_fails(Context::with_devices(&[]), "a context needs a device");

        let (rig, foreign) = (Rig::new(devices[0].clone()), &devices[1]);
        let message = "`Mock device` is not a device of the context";
        assert_fails(Queue::new(&rig.context, foreign), message);
        assert_fails(rig.kernel(SOURCE).work_group(foreign), message);
    });
}

#[test_on(all)]
fn every_object_describes_itself_without_an_error(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, kernel) = (rig.buffer(&[0u8; 3]), rig.kernel(SOURCE));
        let program = kernel.get(info::kernel::Program).unwrap();
        let event = rig.queue.write(&buffer, 0, &[1], &[]).unwrap();
        let name = rig.device.get(info::device::Name).unwrap();
        let cases: [(Description, &str, serde_json::Value); 9] = [
            (rig.context.describe(), "/properties/CL_CONTEXT_NUM_DEVICES", 1.into()),
            (rig.queue.describe(), "/devices/0/properties/CL_DEVICE_NAME", name.into()),
            (buffer.describe(), "/properties/CL_MEM_SIZE", 3.into()),
            (image(&rig.context).describe(), "/properties/CL_IMAGE_FORMAT/order", "CL_RGBA".into()),
            (sampler(&rig.context).describe(), "/object", "sampler".into()),
            (
                program.describe(),
                "/devices/0/properties/CL_PROGRAM_BUILD_STATUS",
                "CL_BUILD_SUCCESS".into(),
            ),
            (kernel.describe(), "/arguments/0/properties/CL_KERNEL_ARG_NAME", "out".into()),
            (
                kernel.describe(),
                "/devices/0/properties/CL_KERNEL_COMPILE_WORK_GROUP_SIZE/2",
                0.into(),
            ),
            (
                event.describe(),
                "/properties/CL_PROFILING_COMMAND_END",
                event.get(info::profiling::End).unwrap().into(),
            ),
        ];
        let mut refused = Vec::new();
        for (description, pointer, value) in cases {
            let json = serde_json::to_value(&description).unwrap();
            assert_eq!(json.pointer(pointer), Some(&value), "{description}");
            let parts = ["/errors", "/arguments/0/errors", "/devices/0/errors"];
            let errors = parts.iter().filter_map(|part| json.pointer(part)?.as_object());
            refused.extend(errors.flatten().map(|(name, error)| format!("{name} {error}")));
        }
        let known = [
            ("PoCL 7", "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL"),
            ("Intel", "CL_QUEUE_DEVICE_DEFAULT"),
        ];
        for (driver, property) in known {
            if rig.has_bug(&[driver], &format!("it refuses {property}")) {
                refused.retain(|error| !error.starts_with(property));
            }
        }
        assert_eq!(refused, [""; 0]);
    });
}

fn resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024
}

#[test_with(conda_forge)]
fn a_million_objects_made_and_dropped_leave_memory_flat() {
    const CYCLES: usize = 1_000_000;
    // The smallest allocation, lost in one cycle of ten, would come to 3.2 MB.
    const ALLOWED_GROWTH: usize = 2 << 20;

    // One driver, for time's sake: the code under test is the same on all.
    crate::on_driver(Driver::Pocl7, |device| {
        let rig = Rig::new(device);
        let Rig { context, device, queue } = &rig;
        let (program, parent) = (Program::build(context, SOURCE, "").unwrap(), rig.buffer(&[0; 4]));
        let cycle = |turn: usize| match turn % 10 {
            0 => drop(rig.buffer(&[0u8; 16])),
            1 => drop(parent.sub_buffer(MemFlags::empty(), ..1).unwrap()),
            2 => drop(image(context)),
            3 => drop(sampler(context)),
            4 => program.kernel("first").unwrap().set_arg("out", &parent).unwrap(),
            5 => UserEvent::new(context).unwrap().complete().unwrap(),
            6 => drop(queue.write(&parent, 0, &[1], &[]).unwrap()),
            7 => drop(parent.get(info::memory::Context).unwrap()),
            8 => drop(parent.sub_buffer(MemFlags::empty(), ..5).unwrap_err()),
            _ => drop(Queue::new(context, device).unwrap()),
        };
        (0..CYCLES / 50).for_each(cycle);
        let before = resident_bytes();
        (0..CYCLES).for_each(cycle);
        let growth = resident_bytes().saturating_sub(before);
        println!("resident memory grew by {growth} bytes");
        assert!(growth < ALLOWED_GROWTH, "resident memory grew by {growth} bytes");
    });
}
