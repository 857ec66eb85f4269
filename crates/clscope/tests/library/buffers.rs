//! Buffers and their transfers, on real drivers.

use clscope::enums::{CommandType, MemType};
use clscope::flags::{MapFlags, MemFlags, MigrationFlags};
use clscope::{Buffer, ErrorKind, Image, Memory, Pipe, Rect, UserEvent, info};
use clscope_testkit::{Driver, test_on};

use crate::rig::{Rig, assert_fails, on_rig};

#[test_on(all)]
fn transfers_move_just_their_ranges(driver: Driver) {
    on_rig(driver, |rig| {
        let (source, target) = (rig.buffer(&[0u16; 6]), rig.buffer(&[9u16; 6]));
        rig.queue.write(&source, 1, &[1, 2, 3], &[]).unwrap();
        rig.queue.fill(&source, 4.., 7, &[]).unwrap();
        rig.queue.copy(&source, 2..=4, &target, 1, &[]).unwrap();
        assert_eq!(rig.contents(&source), [0, 1, 2, 3, 7, 7]);

        let mut part = [0; 5];
        rig.queue.read(&target, 1, &mut part, &[]).unwrap();
        assert_eq!(part, [2, 3, 7, 9, 9]);

        rig.queue.write(&target, 6, &[], &[]).unwrap();
        rig.queue.fill(&target, 0..0, 1, &[]).unwrap().wait().unwrap();
        assert_eq!(rig.contents(&target), [9, 2, 3, 7, 9, 9]);
    });
}

#[test_on(all)]
fn elements_of_any_size_can_be_filled(driver: Driver) {
    on_rig(driver, |rig| {
        let buffer = rig.buffer(&[[0u8; 3]; 4]);
        rig.queue.fill(&buffer, 1..3, [1, 2, 3], &[]).unwrap();
        assert_eq!(rig.contents(&buffer), [[0; 3], [1, 2, 3], [1, 2, 3], [0; 3]]);
    });
}

#[test_on(all)]
fn mistakes_name_their_values(driver: Driver) {
    on_rig(driver, |rig| {
        let Rig { context, queue, .. } = &rig;
        let (buffer, flags) = (rig.buffer(&[0u32; 4]), MemFlags::READ_WRITE);
        assert_fails(
            queue.write(&buffer, 3, &[1, 2], &[]),
            "3..5 is not within a buffer of 4 elements",
        );
        assert_fails(queue.read(&buffer, usize::MAX, &mut [0], &[]), "is not within");
        assert_fails(queue.copy(&buffer, .., &buffer, 1, &[]), "1..5 is not within");
        assert_fails(Buffer::<u32>::new(context, flags, 0), "cannot have 0 elements of 4 bytes");
        assert_fails(Buffer::<u32>::new(context, flags, usize::MAX), "cannot have");
        if !rig.has_bug(&["NVIDIA"], "it makes a buffer above its limit") {
            assert_fails(
                Buffer::<u8>::new(context, flags, 1 << 50),
                "CL_DEVICE_MAX_MEM_ALLOC_SIZE is",
            );
        }
        for flags in [MemFlags::USE_HOST_PTR, MemFlags::EXT_HOST_PTR_QCOM] {
            assert_fails(Buffer::from_slice(context, flags, &[1]), &format!("used with {flags}"));
        }
        assert_fails(
            Image::try_from(Memory::clone(&buffer)),
            "is a CL_MEM_OBJECT_BUFFER, not an image",
        );

        let other = Rig::new(rig.device.clone());
        assert_fails(other.queue.fill(&buffer, .., 0, &[]), "the memory object belongs to context");
        let event = other.queue.marker(&[]).unwrap();
        assert_fails(queue.fill(&buffer, .., 0, &[&event]), "an event belongs to context");
    });
}

#[test_on(all)]
fn a_sub_buffer_knows_its_parent_and_shares_its_elements(driver: Driver) {
    on_rig(driver, |rig| {
        let start = rig.device.get(info::device::MemBaseAddrAlign).unwrap() as usize / 32;
        let parent = rig.buffer(&vec![1u32; start + 4]);
        let part = parent.sub_buffer(MemFlags::empty(), start..start + 2).unwrap();
        assert_eq!(part.get(info::memory::Offset).unwrap(), start * 4);
        assert_eq!(part.get(info::memory::AssociatedMemobject).unwrap().as_ref(), Some(&*parent));
        assert_eq!(parent.get(info::memory::AssociatedMemobject).unwrap(), None);

        rig.queue.write(&part, 0, &[5, 6], &[]).unwrap();
        assert_eq!(rig.contents(&parent)[start - 1..], [1, 5, 6, 1, 1]);
        if !rig.has_bug(&["rusticl", "Oclgrind", "NVIDIA"], "it takes a misaligned sub-buffer") {
            assert_fails(parent.sub_buffer(MemFlags::empty(), 1..2), "start at a multiple of");
        }
    });
}

#[test_on(all)]
fn a_mapping_writes_through_and_unmaps_when_dropped(driver: Driver) {
    on_rig(driver, |rig| {
        let buffer = rig.buffer(&[4u32, 3, 2, 1]);
        // SAFETY: nothing else uses the buffer.
        let mapping = unsafe { rig.queue.map(&buffer, 1.., MapFlags::READ | MapFlags::WRITE, &[]) };
        let mapped = buffer.get(info::memory::MapCount).unwrap();
        mapping.unwrap().sort();
        assert_eq!(rig.contents(&buffer), [4, 1, 2, 3]);
        if !rig.has_bug(&["rusticl", "Oclgrind"], "it does not count mappings") {
            assert_eq!((mapped, buffer.get(info::memory::MapCount).unwrap()), (1, 0));
        }
    });
}

#[test_on(all)]
fn only_lent_host_memory_has_a_view(driver: Driver) {
    on_rig(driver, |rig| {
        let mut host = [1u8, 2, 3, 4];
        let flags = MemFlags::READ_ONLY;
        // SAFETY: `host` outlives the buffer, and nothing writes to it.
        unsafe {
            let lent = Buffer::over_host_memory(&rig.context, flags, host.as_mut_slice()).unwrap();
            assert_eq!(lent.get(info::memory::Flags).unwrap(), flags | MemFlags::USE_HOST_PTR);
            assert_eq!(lent.host_bytes().unwrap(), Some([1, 2, 3, 4].as_slice()));
            assert_eq!(lent.get(info::memory::HostPtr).unwrap().addr(), (&raw const host).addr());
            assert_eq!(rig.buffer(&[1u8]).host_bytes().unwrap(), None);
        }
    });
}

#[test_on(all)]
fn a_scope_waits_for_its_transfers_even_when_it_panics(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, mut values) = (rig.buffer(&[7u8; 4]), [0; 4]);
        let gate = UserEvent::new(&rig.context).unwrap();
        let unwound = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            rig.queue.scope::<()>(|scope| {
                scope.read(&buffer, 0, &mut values, &[&gate]).unwrap();
                std::thread::spawn(|| {
                    std::thread::sleep(std::time::Duration::from_millis(50));
                    gate.complete().unwrap();
                });
                panic!("on purpose");
            })
        }));
        assert_eq!((unwound.is_err(), values), (true, [7; 4]));
    });
}

#[test_on(all)]
fn a_pipe_is_made_where_the_device_has_them(driver: Driver) {
    on_rig(driver, |rig| {
        let made = Pipe::new(&rig.context, 8, 32);
        if !rig.device.get(info::device::PipeSupport).unwrap_or(false) {
            return assert_eq!(made.unwrap_err().kind(), ErrorKind::Unsupported);
        }
        let pipe = made.unwrap();
        assert_eq!(pipe.get(info::memory::Type).unwrap(), MemType::PIPE);
        assert_eq!(pipe.get(info::pipe::PacketSize).unwrap(), 8);
        assert_eq!(pipe.get(info::pipe::MaxPackets).unwrap(), 32);
    });
}

#[test_on(all)]
fn rectangular_transfers_move_just_their_boxes(driver: Driver) {
    on_rig(driver, |rig| {
        let volume = rig.buffer(&Vec::from_iter(0..24u16));
        let inner = Rect::new([4, 3, 2], [1, 1, 0], [2, 2, 2]);
        let mut values = [0; 8];
        rig.queue.read_rect(&volume, inner, &mut values, &[]).unwrap();
        assert_eq!(values, [5, 6, 9, 10, 17, 18, 21, 22]);

        let plane = rig.buffer(&[0u16; 9]);
        rig.queue.write_rect(&plane, Rect::new([3, 3], [0, 1], [1, 2]), &[1, 2], &[]).unwrap();
        let (from, to) = (Rect::new([4, 6], [2, 4], [2, 2]), Rect::new([3, 3], [1, 1], [2, 2]));
        rig.queue.copy_rect(&volume, from, &plane, to, &[]).unwrap();
        assert_eq!(rig.contents(&plane), [0, 0, 0, 1, 18, 19, 2, 22, 23]);
    });
}

#[test_on(all)]
fn a_box_must_fit_its_grid_its_buffer_and_its_slice(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, queue) = (rig.buffer(&[0u8; 6]), &rig.queue);
        let read = |rect, len| queue.read_rect(&buffer, rect, &mut vec![0; len], &[]);
        let cases = [
            (Rect::new([3, 2], [2, 0], [2, 1]), "from (2, 0, 0) are not within a grid of 3x2x1"),
            (Rect::new([3, 2], [0, 0], [0, 1]), "0x1x1 elements are not within"),
            (Rect::new([3, 3], [0, 0], [2, 1]), "3x3x1 is not within a buffer of 6 elements"),
            (Rect::new([usize::MAX; 2], [0, 0], [2, 1]), "is not within a buffer"),
            (Rect::new([3, 2], [0, 0], [2, 2]), "2x2x1 elements, and the slice has 2"),
        ];
        for (rect, text) in cases {
            assert_fails(read(rect, 2), text);
        }
        let (one, two) = (Rect::new([6], [0], [1]), Rect::new([6], [4], [2]));
        assert_fails(queue.write_rect(&buffer, two, &[1], &[]), "the slice has 1");
        assert_fails(queue.copy_rect(&buffer, one, &buffer, two, &[]), "cannot be copied to 2x1x1");
    });
}

#[test_on(all)]
fn a_buffer_migrates_with_its_elements(driver: Driver) {
    on_rig(driver, |rig| {
        let buffer = rig.buffer(&[1, 2, 3]);
        let moved = rig.queue.migrate(&[&buffer], MigrationFlags::HOST, &[]).unwrap();
        assert_eq!(moved.get(info::event::CommandType).unwrap(), CommandType::MIGRATE_MEM_OBJECTS);
        assert_eq!(rig.contents(&buffer), [1, 2, 3]);
        rig.queue.migrate(&[], MigrationFlags::empty(), &[]).unwrap().wait().unwrap();
    });
}
