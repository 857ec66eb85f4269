//! Safe calls on which some real driver would crash, if they reached it as they are.

use clscope::flags::MemFlags;
use clscope::{
    Buffer, Context, Image, ImageShape, LocalMemory, Partition, Pipe, Program, Rect, Region,
};
use clscope_testkit::{Driver, test_on};

use crate::rig::{RGBA8, assert_fails, on_rig};

const FLAGS: MemFlags = MemFlags::READ_WRITE;

fn numbers(len: u32) -> Vec<u32> {
    (0..len).collect()
}

#[test_on(all)]
fn an_empty_value_and_absurd_local_memory_are_refused(driver: Driver) {
    on_rig(driver, |rig| {
        let mut kernel =
            rig.kernel("typedef struct { int a; } S; kernel void k(S s, local int *l) {}");
        assert_fails(kernel.set_arg(0, ()), "a value without bytes");
        assert_fails(kernel.set_arg(1, LocalMemory::of::<u64>(usize::MAX)), "of local memory");
        kernel.set_arg(0, 1).and(kernel.set_arg(1, LocalMemory::of::<u64>(8))).unwrap();
    });
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_device_that_is_listed_twice_counts_once(driver: Driver) {
    crate::on_driver(driver, |root| {
        let part = root.partition(&Partition::Equally(1)).unwrap().remove(0);
        let context = Context::with_devices(&[part.clone(), part, root]).unwrap();
        let program = Program::build(&context, "kernel void k() {}", "").unwrap();
        assert!(matches!(program.binaries().unwrap().len(), 1 | 2));
    });
}

#[test_on(all)]
fn pixels_are_copied_between_a_1d_array_and_a_2d_image(driver: Driver) {
    on_rig(driver, |rig| {
        let (pixels, width) = (numbers(512 * 512), 512);
        let shapes = [
            ImageShape::Image1dArray { width, layers: 512 },
            ImageShape::Image2d { width, height: 512 },
        ];
        for (from, to) in [(shapes[0], shapes[1]), (shapes[1], shapes[0])] {
            let source = Image::from_slice(&rig.context, FLAGS, RGBA8, from, &pixels).unwrap();
            let target = Image::new(&rig.context, FLAGS, RGBA8, to).unwrap();
            rig.queue.copy_image(&source, None, &target, [0; 3], &[]).unwrap();
            let mut copied = vec![0; pixels.len()];
            rig.queue.read_image(&target, None, &mut copied, &[]).unwrap();
            assert!(copied == pixels, "from {from:?}");
        }
    });
}

#[test_on(all)]
fn sub_buffers_take_part_in_copies_of_boxes_and_of_images(driver: Driver) {
    on_rig(driver, |rig| {
        let (queue, whole) = (&rig.queue, rig.buffer(&numbers(4096)));
        let part = |start| whole.sub_buffer(MemFlags::empty(), start..start + 4).unwrap();
        let (first, second, third) = (part(1024), part(2048), part(3072));

        let column = Rect::new([2, 2], [1, 0], [1, 2]);
        queue.copy_rect(&first, column, &second, column, &[]).unwrap();
        assert_eq!(rig.contents(&second), [2048, 1025, 2050, 1027]);

        let shape = ImageShape::Image2d { width: 2, height: 2 };
        let image = Image::new(&rig.context, FLAGS, RGBA8, shape).unwrap();
        queue.copy_buffer_to_image(&second, 0, &image, None, &[]).unwrap();
        queue.copy_image_to_buffer(&image, None, &third, 0, &[]).unwrap();
        assert_eq!(rig.contents(&third), [2048, 1025, 2050, 1027]);

        assert_fails(queue.copy(&whole, 1021..1025, &first, 0, &[]), "overlap");
        queue.copy(&whole, 1020..1024, &first, 0, &[]).unwrap();
    });
}

// rusticl 22.3 reads such an image at the wrong offset.
#[test_on(Pocl, Pocl7, Intel, Oclgrind)]
fn an_image_over_a_buffer_is_copied_to_a_buffer(driver: Driver) {
    on_rig(driver, |rig| {
        let (pixels, target) = (rig.buffer(&numbers(8)), rig.buffer(&[0u32; 3]));
        let image = Image::from_buffer(&rig.context, FLAGS, RGBA8, 8, &pixels).unwrap();
        rig.queue
            .copy_image_to_buffer(&image, Some(Region::new([5], [2])), &target, 1, &[])
            .unwrap();
        assert_eq!(rig.contents(&target), [0, 5, 6]);
    });
}

#[test_on(Intel)]
fn a_pipe_whose_size_would_wrap_is_refused(driver: Driver) {
    on_rig(driver, |rig| {
        assert_fails(Pipe::new(&rig.context, 1024, 1 << 22), "a pipe of 4294967296 bytes");
        Pipe::new(&rig.context, 1024, 16).unwrap();
    });
}

#[test_on(Oclgrind)]
fn a_buffer_that_the_host_cannot_hold_is_refused(driver: Driver) {
    on_rig(driver, |rig| assert_fails(Buffer::<u8>::new(&rig.context, FLAGS, 1 << 47), "no room"));
}

#[test_on(Intel)]
fn a_program_has_kernels_only_once_it_is_linked(driver: Driver) {
    on_rig(driver, |rig| {
        let compiled = Program::compile(&rig.context, "kernel void k() {}", &[], "").unwrap();
        assert_fails(compiled.kernels(), "not linked");
        let linked = Program::link(&rig.context, &[&compiled], "").unwrap();
        assert_eq!(linked.kernels().unwrap().len(), 1);
    });
}

#[test_on(all)]
fn a_program_is_not_linked_with_itself(driver: Driver) {
    on_rig(driver, |rig| {
        let compiled = Program::compile(&rig.context, "kernel void k() {}", &[], "").unwrap();
        assert_fails(Program::link(&rig.context, &[&compiled, &compiled], ""), "twice");
    });
}

#[test_on(Rusticl, Oclgrind)]
fn a_word_that_is_no_option_is_refused(driver: Driver) {
    on_rig(driver, |rig| {
        let build = |options| Program::build(&rig.context, "kernel void k() {}", options);
        assert_fails(build("-I my dir"), "`dir` is not a build option");
        assert_fails(build("-cl-mad-enable fast"), "`fast` is not");
        assert_fails(build("-DA=\"open"), "is not a build option");
        build("-D A=1 -I dir -cl-mad-enable").unwrap();
    });
}

#[test_on(all)]
fn a_kernel_that_requires_a_size_may_be_launched_without_one(driver: Driver) {
    on_rig(driver, |rig| {
        let kernel =
            rig.kernel("__attribute__((reqd_work_group_size(8, 1, 1))) kernel void k() {}");
        kernel.check_range(&rig.device, 64).unwrap();
        assert_fails(kernel.check_range(&rig.device, 60), "not a multiple of local size 8");
    });
}
