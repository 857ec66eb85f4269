//! A loader that is older than the platform.

use clscope::enums::{AddressingMode, FilterMode};
use clscope::flags::{MemFlags, MigrationFlags, QueueProperties};
use clscope::{Coordinates, Image, ImageShape, Sampler, Version, info};
use clscope_testkit::{Driver, Stack, in_child, old_loader, test_on};

use crate::rig::{RGBA8, Rig, assert_fails};

#[track_caller]
fn under_loaders(driver: Driver, versions: &[u32], test: impl FnOnce(Rig)) {
    let stack = |&version: &u32| Stack::of(driver).env("CLSCOPE_LOADER", old_loader(version));
    in_child(
        || versions.iter().map(stack),
        || test(Rig::new(clscope::devices().unwrap().remove(0))),
    );
}

#[test_on(Pocl, Pocl7, Intel)]
fn the_older_calls_are_made(driver: Driver) {
    under_loaders(driver, &[10, 11, 12], |rig| {
        let Rig { device, context, queue } = &rig;
        assert!(device.platform().unwrap().version().unwrap() >= Version::new(3, 0));
        assert_eq!(queue.get(info::queue::Properties).unwrap(), QueueProperties::PROFILING_ENABLE);

        let (repeat, linear) = (AddressingMode::REPEAT, FilterMode::LINEAR);
        let sampler = Sampler::new(context, Coordinates::Normalized, repeat, linear).unwrap();
        assert_eq!(sampler.get(info::sampler::AddressingMode).unwrap(), repeat);

        let shape = ImageShape::Image2d { width: 4, height: 3 };
        let image = Image::new(context, MemFlags::READ_WRITE, RGBA8, shape).unwrap();
        assert_eq!(image.region().unwrap().size(), [4, 3, 1]);

        let buffer = rig.buffer(&[1u32; 4]);
        queue.fill(&buffer, 1..3, 7, &[&queue.marker(&[]).unwrap()]).unwrap();
        let mut kernel = rig.kernel("kernel void k(global uint *v) { v[0] = 2; }");
        kernel.set_arg(0, &buffer).unwrap();
        rig.run_once(&kernel);
        assert_eq!(rig.contents(&buffer), [2, 7, 7, 1]);
    });
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_barrier_takes_the_older_calls(driver: Driver) {
    under_loaders(driver, &[11], |rig| {
        let buffer = rig.buffer(&[1u32]);
        let filled = rig.queue.fill(&buffer, .., 7, &[]).unwrap();
        rig.queue.barrier(&[&filled]).unwrap().wait().unwrap();
        assert_eq!(rig.contents(&buffer), [7]);
    });
}

#[test_on(Pocl)]
fn a_call_without_an_older_form_blames_the_loader(driver: Driver) {
    under_loaders(driver, &[11], |rig| {
        let moved = rig.queue.migrate(&[&rig.buffer(&[0])], MigrationFlags::HOST, &[]);
        assert_fails(moved, "does not have clEnqueueMigrateMemObjects");
    });
}
