//! Events, wait lists and queues, on real drivers.

use std::time::Duration;

use clscope::enums::{CommandType, ExecutionStatus};
use clscope::flags::QueueProperties;
use clscope::{ErrorCode, ErrorKind, Queue, UserEvent, info};
use clscope_testkit::{Driver, test_on};

use crate::rig::{assert_fails, on_rig};

#[test_on(all)]
fn a_user_event_holds_back_the_commands_that_wait_for_it(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, gate) = (rig.buffer(&[0u32]), UserEvent::new(&rig.context).unwrap());
        assert_eq!(gate.get(info::event::CommandQueue).unwrap(), None);
        assert_fails(gate.profile(), "a user event has no times");

        let filled = rig.queue.fill(&buffer, .., 1, &[&gate]).unwrap();
        let after = rig.queue.barrier(&[&filled]).unwrap();
        assert_eq!(filled.get(info::event::CommandType).unwrap(), CommandType::FILL_BUFFER);
        assert_eq!(filled.get(info::event::CommandQueue).unwrap().as_ref(), Some(&rig.queue));
        let status = || filled.get(info::event::CommandExecutionStatus).unwrap();
        assert_ne!(status(), ExecutionStatus::COMPLETE);
        assert_fails(filled.profile(), "the command is not complete");

        gate.complete().unwrap();
        after.wait().unwrap();
        assert_eq!((status(), rig.contents(&buffer)), (ExecutionStatus::COMPLETE, vec![1]));
    });
}

#[test_on(all)]
fn a_dropped_user_event_fails_its_commands_and_hangs_none(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, mut values) = (rig.buffer(&[7u8]), [0]);
        let outcome = rig.queue.scope(|scope| {
            let gate = UserEvent::new(&rig.context)?;
            scope.read(&buffer, 0, &mut values, &[&gate])
        });
        let error = outcome.unwrap_err();
        assert_eq!(error.code(), Some(ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST));
        assert_eq!(values, [0]);
    });
}

#[test_on(all)]
fn a_failed_user_event_tells_its_code(driver: Driver) {
    on_rig(driver, |rig| {
        let gate = UserEvent::new(&rig.context).unwrap();
        let event = gate.clone();
        gate.fail(ErrorCode::OUT_OF_RESOURCES).unwrap();
        assert_fails(event.wait(), "CL_COMMAND_USER ended with status CL_OUT_OF_RESOURCES");
        let gate = UserEvent::new(&rig.context).unwrap();
        assert_fails(gate.fail(ErrorCode::from_raw(1)), "1 is no error code");
    });
}

#[test_on(all)]
fn profiles_are_the_differences_of_the_drivers_times(driver: Driver) {
    on_rig(driver, |rig| {
        let buffer = rig.buffer(&vec![0u32; 1 << 16]);
        let written = rig.queue.write(&buffer, 0, &vec![1; 1 << 16], &[]).unwrap();
        let time = |key| Duration::from_nanos(written.get(key).unwrap());
        let running = time(info::profiling::End) - time(info::profiling::Start);
        assert_eq!(written.profile().unwrap().running, running);
        assert!(running > Duration::ZERO);

        let plain = Queue::new(&rig.context, &rig.device).unwrap();
        let untimed = plain.write(&buffer, 0, &[1], &[]).unwrap();
        assert_fails(untimed.profile(), "made without CL_QUEUE_PROFILING_ENABLE");
    });
}

#[test_on(all)]
fn a_queue_on_the_device_has_a_size_where_there_can_be_one(driver: Driver) {
    on_rig(driver, |rig| {
        let size = rig.device.get(info::device::QueueOnDevicePreferredSize).unwrap_or(0);
        let made = Queue::on_device(&rig.context, &rig.device, QueueProperties::empty(), size);
        match size {
            0 => assert_eq!(made.unwrap_err().kind(), ErrorKind::Unsupported),
            _ => assert_eq!(made.unwrap().get(info::queue::Size).unwrap(), size),
        }
    });
}

#[test_on(all)]
fn a_blocking_read_behind_a_failed_event_fails(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, gate) = (rig.buffer(&[7u8]), UserEvent::new(&rig.context).unwrap());
        let failed = gate.clone();
        drop(gate);
        let error = rig.queue.read(&buffer, 0, &mut [0], &[&failed]).unwrap_err();
        assert_eq!(error.code(), Some(ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST));
    });
}

#[test_on(all)]
fn a_command_may_wait_for_one_on_a_queue_that_was_not_flushed(driver: Driver) {
    on_rig(driver, |rig| {
        let (buffer, other) = (rig.buffer(&[0u32]), Queue::new(&rig.context, &rig.device).unwrap());
        let filled = other.fill(&buffer, .., 7, &[]).unwrap();
        let mut values = [0];
        rig.queue.read(&buffer, 0, &mut values, &[&filled]).unwrap();
        assert_eq!(values, [7]);
    });
}
