//! Kernels' arguments and launches, on real drivers.

use bytemuck::{Pod, Zeroable};
use clscope::enums::{ArgAccess, ArgAddressSpace};
use clscope::flags::{ArgQualifiers, MemFlags};
use clscope::{
    ErrorCode, ErrorKind, Image, ImageShape, LocalMemory, NdRange, NullBuffer, Program, Vector3,
    info,
};
use clscope_testkit::{Driver, test_on, test_with};

use crate::rig::{RGBA8, Rig, assert_fails, complaint, on_rig};

const EVERY_KIND: &str = "
typedef struct { int low, high; } Span;
kernel void gather(global float *restrict out, char small, float3 point, Span span,
                   local float *scratch, global const int *absent) {
    scratch[0] = small;
    vstore4((float4)(scratch[0], point.z, span.high - span.low, absent == 0), 0, out);
}";

const COUNT: &str = "kernel void count(global int *total) { atomic_inc(total); }";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Span {
    low: i32,
    high: i32,
}

#[test_on(all)]
fn every_kind_of_argument_reaches_the_kernel(driver: Driver) {
    on_rig(driver, |rig| {
        let (mut kernel, out) = (rig.kernel(EVERY_KIND), rig.buffer(&[0f32; 4]));
        kernel.set_arg(0, &out).unwrap();
        kernel.set_arg("small", -3i8).unwrap();
        kernel.set_arg("point", Vector3::from([1.0f32, 2.0, 2.5])).unwrap();
        kernel.set_arg("span", Span { low: 10, high: 17 }).unwrap();
        kernel.set_arg("scratch", LocalMemory::of::<f32>(1)).unwrap();
        kernel.set_arg("absent", NullBuffer).unwrap();
        rig.run_once(&kernel);
        assert_eq!(rig.contents(&out), [-3.0, 2.5, 7.0, 1.0]);
    });
}

#[test_on(all)]
fn a_wrong_argument_is_named_with_its_declared_type(driver: Driver) {
    on_rig(driver, |rig| {
        let mut kernel = rig.kernel(EVERY_KIND);
        assert_eq!(
            complaint(kernel.set_arg(2, [0f32; 3])),
            "kernel `gather`: argument 2, `float3 point`, takes 16 bytes but was given 12; \
             pass 16 bytes: a 3-vector has the size of a 4-vector"
        );
        assert_fails(
            kernel.set_arg("point", [0; 4]),
            "floating-point number but was given an integer",
        );
        assert_fails(
            kernel.set_arg("out", 0xdead_beef_usize),
            "takes a buffer but was given a value",
        );
        assert_fails(kernel.set_arg("scratch", 64), "`local float* scratch`, takes a size");
        assert_fails(kernel.set_arg("span", &rig.buffer(&[0])), "`Span span`, takes a value");
        let shape = ImageShape::Image1d { width: 1 };
        let image = Image::new(&rig.context, MemFlags::READ_ONLY, RGBA8, shape).unwrap();
        assert_fails(kernel.set_arg("absent", &image), "takes a buffer but was given an image");
        assert_fails(kernel.set_arg("pint", 1), "no argument `pint`; did you mean `point`?");
        assert_fails(kernel.set_arg(6, 1), "no argument 6: it takes 6 arguments");

        let foreign = crate::rig::Rig::new(rig.device.clone()).buffer(&[0f32]);
        assert_fails(kernel.set_arg("out", &foreign), "the argument belongs to context");
    });
}

#[test_on(all)]
fn a_number_never_passes_for_a_handle_even_without_declarations(driver: Driver) {
    on_rig(driver, |rig| {
        let source = "kernel void put(global long *out, long value) { *out = value; }";
        let built = Program::build(&rig.context, source, "").unwrap();
        let binary = built.build_on(&rig.device).unwrap().binary().unwrap().unwrap();
        // SAFETY: the driver has just made the binary.
        let program =
            unsafe { Program::build_binaries(&rig.context, &[(&rig.device, &binary)], "") };
        let (mut kernel, out) = (program.unwrap().kernel("put").unwrap(), rig.buffer(&[0i64]));

        let error = kernel.set_arg(0, 0xdead_beef_i64).unwrap_err();
        assert_eq!(error.code(), Some(ErrorCode::INVALID_MEM_OBJECT), "{error}");
        kernel.set_arg(0, &out).unwrap();
        kernel.set_arg(1, 0xdead_beef_i64).unwrap();
        rig.run_once(&kernel);
        assert_eq!(rig.contents(&out), [0xdead_beef]);
    });
}

#[test_on(all)]
fn a_kernel_tells_its_arguments_and_limits(driver: Driver) {
    on_rig(driver, |rig| {
        let kernel = rig.kernel(
            "__attribute__((reqd_work_group_size(4, 2, 1)))
             kernel void tile(global const int *input, write_only image2d_t output) {
                 local int shared[64];
                 shared[get_local_id(0)] = *input;
                 barrier(CLK_LOCAL_MEM_FENCE);
                 write_imagei(output, (int2)(0), shared[*input]);
             }",
        );
        let (input, output) = (kernel.arg(0).unwrap(), kernel.arg(1).unwrap());
        assert_eq!(input.get(info::arg::AddressQualifier).unwrap(), ArgAddressSpace::GLOBAL);
        assert_eq!(input.get(info::arg::TypeQualifier).unwrap(), ArgQualifiers::CONST);
        assert_eq!(output.get(info::arg::AccessQualifier).unwrap(), ArgAccess::WRITE_ONLY);
        assert_eq!(output.declaration().unwrap(), "write_only image2d_t output");
        if !rig.has_bug(&["Oclgrind"], "it tells no attributes") {
            assert!(kernel.get(info::kernel::Attributes).unwrap().contains("reqd_work_group_size"));
        }

        let group = kernel.work_group(&rig.device).unwrap();
        assert_eq!(group.get(info::work_group::CompileSize).unwrap(), [4, 2, 1]);
        assert!(group.get(info::work_group::LocalMemSize).unwrap() >= 256);
        let range = kernel.range_covering(&rig.device, [5, 5]).unwrap();
        assert_eq!(range, NdRange::new([8, 6]).with_local([4, 2]));
    });
}

#[test_on(all)]
fn sub_groups_are_asked_for_only_where_there_are_some(driver: Driver) {
    on_rig(driver, |rig| {
        let kernel = rig.kernel(COUNT);
        let groups = kernel.sub_groups(&rig.device);
        if rig.device.get(info::device::MaxNumSubGroups).unwrap_or(0) == 0 {
            return assert_eq!(groups.unwrap_err().kind(), ErrorKind::Unsupported);
        }
        let groups = groups.unwrap();
        assert!(groups.get(info::sub_group::MaxNumSubGroups).unwrap() > 0);
        assert_fails(groups.get(info::sub_group::CountForNdrange), "`with_local_size`");

        let local = groups.with_count(1).get(info::sub_group::LocalSizeForCount).unwrap();
        let of_one = groups.with_local_size(&local);
        assert_eq!(of_one.get(info::sub_group::CountForNdrange).unwrap(), 1);
        assert_eq!(
            of_one.get(info::sub_group::MaxSizeForNdrange).unwrap(),
            local.iter().product::<usize>()
        );
    });
}

#[test_on(all)]
fn chosen_ranges_run_in_every_dimension(driver: Driver) {
    on_rig(driver, |rig| {
        let (mut kernel, total) = (rig.kernel(COUNT), rig.buffer(&[0]));
        kernel.set_arg(0, &total).unwrap();
        let line = kernel.range_covering(&rig.device, [1000]).unwrap();
        let plane = kernel.range_covering(&rig.device, [33, 7]).unwrap();
        let volume = kernel.range_covering(&rig.device, [3, 5, 70]).unwrap();
        // SAFETY: every work-item counts in the one element.
        unsafe {
            rig.queue.launch(&kernel, line.with_offset([5]), &[]).unwrap();
            rig.queue.launch(&kernel, plane, &[]).unwrap();
            rig.queue.launch_without_event(&kernel, volume, &[]).unwrap();
        }
        let sizes = [&line.global()[..], &plane.global(), &volume.global()];
        let items: usize = sizes.iter().map(|size| size.iter().product::<usize>()).sum();
        assert_eq!(rig.contents(&total), [items as i32]);
    });
}

#[test_on(all)]
fn a_launch_that_cannot_work_says_why_and_what_would(driver: Driver) {
    on_rig(driver, |rig| {
        let mut kernel = rig.kernel(COUNT);
        // SAFETY: no launch here can start.
        let unset = unsafe { rig.queue.launch(&kernel, 1, &[]) };
        assert_fails(unset, "kernel `count`: nothing is set for argument 0, `global int* total`");

        kernel.set_arg(0, &rig.buffer(&[0])).unwrap();
        let launch = |global: [usize; 2], local| {
            // SAFETY: as above.
            unsafe { rig.queue.launch(&kernel, NdRange::new(global).with_local(local), &[]) }
        };
        let error = launch([32, 1080], [2, 16]).unwrap_err();
        let expected = format!(
            "clEnqueueNDRangeKernel failed with CL_INVALID_WORK_GROUP_SIZE (-54)\n  --> {}:{}\n   \
             = kernel `count`: global size 1080 in dimension 1 is not a multiple of local size 16\n   \
             = help: round the global size up to 1088 and check bounds in the kernel",
            file!(),
            error.location().line(),
        );
        assert_eq!(error.to_string(), expected);

        let side = rig.device.get(info::device::MaxWorkItemSizes).unwrap()[0];
        if !rig.has_bug(&["rusticl"], "it starts a group that is too large, and crashes") {
            assert_fails(launch([side, side], [side, side]), "WORK_GROUP_SIZE is");
        }
        assert_fails(launch([side * 2, 1], [side * 2, 1]), "CL_DEVICE_MAX_WORK_ITEM_SIZES[0]");
        assert_fails(launch([4, 4], [0, 1]), "local size is 0 in dimension 0; use local size 1x1");
    });
}

#[test_on(all)]
fn too_much_local_memory_can_be_found_before_the_launch(driver: Driver) {
    on_rig(driver, |rig| {
        let mut kernel = rig.kernel("kernel void spill(local char *scratch) { *scratch = 1; }");
        kernel.set_arg(0, LocalMemory::of::<u8>(16)).unwrap();
        kernel.check_range(&rig.device, 64).unwrap();
        if rig.has_bug(&["rusticl"], "CL_KERNEL_LOCAL_MEM_SIZE leaves out the arguments") {
            return;
        }
        let size = rig.device.get(info::device::LocalMemSize).unwrap() as usize;
        kernel.set_arg(0, LocalMemory::of::<u8>(size + 1)).unwrap();
        assert_fails(kernel.check_range(&rig.device, 64), "CL_DEVICE_LOCAL_MEM_SIZE is");
    });
}

#[test_on(all)]
fn threads_share_a_program_and_a_queue(driver: Driver) {
    on_rig(driver, |rig| {
        if rig.has_bug(&["Oclgrind"], "it aborts when two threads run kernels") {
            return;
        }
        let (program, total) = (Program::build(&rig.context, COUNT, "").unwrap(), rig.buffer(&[0]));
        let work = || {
            let mut kernel = program.kernel("count").unwrap();
            kernel.set_arg(0, &total).unwrap();
            (0..25).for_each(|_| rig.run_once(&kernel));
        };
        std::thread::scope(|threads| (0..4).for_each(|_| drop(threads.spawn(work))));
        assert_eq!(rig.contents(&total), [100]);
    });
}

#[test_on(all)]
fn a_number_is_not_followed_where_a_typedef_hides_a_sampler(driver: Driver) {
    on_rig(driver, |rig| {
        let mut kernel = rig.kernel(
            "typedef sampler_t Mode; typedef long Index;
             kernel void hidden(Mode mode, Index index) {}",
        );
        kernel.set_arg("index", 8i64).unwrap();
        let outcome = kernel.set_arg("mode", 8i64);
        if !rig.has_bug(&["rusticl", "Oclgrind"], "it takes such a sampler for a plain value") {
            assert_fails(outcome, "was given a value of 8 bytes");
        }
    });
}

#[test_with(conda_forge)]
fn a_binary_keeps_the_uneven_groups_that_its_source_was_built_with() {
    crate::on_driver(Driver::Intel, |device| {
        let rig = Rig::new(device);
        if !rig.device.get(info::device::NonUniformWorkGroupSupport).unwrap_or(false) {
            return assert!(!rig.is("Intel"));
        }
        let uneven = NdRange::new([10]).with_local([4]);
        assert_fails(rig.kernel(COUNT).check_range(&rig.device, uneven), "is not a multiple");

        let program = Program::build(&rig.context, COUNT, "-cl-std=CL3.0").unwrap();
        let binary = program.build_on(&rig.device).unwrap().binary().unwrap().unwrap();
        // SAFETY: the driver has just made the binary.
        let program =
            unsafe { Program::build_binaries(&rig.context, &[(&rig.device, &binary)], "") };
        let (mut kernel, total) = (program.unwrap().kernel("count").unwrap(), rig.buffer(&[0]));
        kernel.set_arg(0, &total).unwrap();
        // SAFETY: each work-item counts atomically.
        unsafe { rig.queue.launch(&kernel, uneven, &[]) }.unwrap();
        assert_eq!(rig.contents(&total), [10]);
        kernel.check_range(&rig.device, uneven).unwrap();
    });
}
