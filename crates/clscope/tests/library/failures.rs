//! User events that fail while commands wait for them.

use std::thread;

use clscope::flags::QueueProperties;
use clscope::{ErrorCode, Event, Queue, UserEvent, info};
use clscope_testkit::{Driver, test_on};

use crate::rig::{Rig, assert_fails, on_rig};

const FAILED: Option<ErrorCode> = Some(ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);

/// A new queue in order, and one out of order where user events can hold those back.
fn queues(rig: &Rig) -> Vec<Queue> {
    let make = |properties| Queue::with_properties(&rig.context, &rig.device, properties).ok();
    let kinds = [QueueProperties::empty(), QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE];
    let count = if rig.is("Intel(R) OpenCL ") { 1 } else { 2 };
    kinds.into_iter().take(count).filter_map(make).collect()
}

fn gates<const N: usize>(rig: &Rig) -> [UserEvent; N] {
    std::array::from_fn(|_| UserEvent::new(&rig.context).unwrap())
}

#[test_on(Intel)]
fn intel_takes_no_command_out_of_order_behind_a_pending_user_event(driver: Driver) {
    on_rig(driver, |rig| {
        let properties = QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE;
        let queue = Queue::with_properties(&rig.context, &rig.device, properties).unwrap();
        let [gate] = gates(&rig);
        let held = rig.queue.marker(&[&gate]).unwrap();
        assert_fails(queue.marker(&[&gate]), "use a queue in order");
        assert_fails(queue.marker(&[&held]), "use a queue in order");
        gate.complete().unwrap();
        queue.marker(&[&held]).unwrap().wait().unwrap();
    });
}

#[test_on(all)]
fn commands_whose_events_are_gone_fail_with_their_user_event(driver: Driver) {
    on_rig(driver, |rig| {
        for queue in queues(&rig) {
            let (buffer, [gate]) = (rig.buffer(&[7u8]), gates(&rig));
            let first = queue.fill(&buffer, .., 1, &[&gate]).unwrap();
            let second = queue.fill(&buffer, .., 2, &[&first]).unwrap();
            let last = queue.fill(&buffer, .., 3, &[&gate]).unwrap();
            let idle = rig.kernel("kernel void idle() {}");
            // SAFETY: the kernel does nothing.
            unsafe { queue.launch_without_event(&idle, 1, &[&second]) }.unwrap();
            drop((first, second, gate));
            assert_eq!(last.wait().unwrap_err().code(), FAILED);
            let _ = queue.finish();
        }
        assert_eq!(rig.contents(&rig.buffer(&[7])), [7]);
    });
}

// Oclgrind runs a queue only within a call that waits, which spins until every event is set.
#[test_on(Pocl, Pocl7, Intel)]
fn a_failed_read_stays_failed_when_its_other_event_completes(driver: Driver) {
    on_rig(driver, |rig| {
        for queue in queues(&rig) {
            let (buffer, [failing, later]) = (rig.buffer(&[7u8]), gates(&rig));
            let mut values = [0];
            let outcome = queue.scope(|scope| {
                scope.read(&buffer, 0, &mut values, &[&failing, &later])?;
                drop(failing);
                Ok(())
            });
            assert_eq!(outcome.unwrap_err().code(), FAILED);
            later.complete().unwrap();
            let _ = queue.finish();
            assert_eq!((rig.contents(&buffer), values), (vec![7], [0]));
        }
    });
}

#[test_on(Pocl, Intel)]
fn a_blocking_read_ends_when_another_thread_fails_its_event(driver: Driver) {
    on_rig(driver, |rig| {
        for queue in queues(&rig) {
            let (buffer, [failing, later]) = (rig.buffer(&[7u8]), gates(&rig));
            let event = Event::clone(&failing);
            let mut values = [0];
            let outcome = thread::scope(|threads| {
                threads.spawn(|| drop(failing));
                queue.read(&buffer, 0, &mut values, &[&event, &later])
            });
            later.complete().unwrap();
            assert_eq!((outcome.unwrap_err().code(), values), (FAILED, [0]));
        }
    });
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_read_waits_for_events_that_another_thread_completes(driver: Driver) {
    on_rig(driver, |rig| {
        for queue in queues(&rig) {
            let (buffer, [first, second]) = (rig.buffer(&[0u8]), gates(&rig));
            let filled = queue.fill(&buffer, .., 7, &[&first, &second]).unwrap();
            first.complete().unwrap();
            assert!(filled.get(info::event::CommandExecutionStatus).unwrap().raw() > 0);
            let mut values = [0];
            thread::scope(|threads| {
                threads.spawn(|| second.complete().unwrap());
                queue.read(&buffer, 0, &mut values, &[&filled]).unwrap();
            });
            queue.finish().unwrap();
            assert_eq!(values, [7]);
        }
    });
}

#[test_on(Pocl, Intel)]
fn any_graph_of_commands_survives_any_outcome_of_its_user_events(driver: Driver) {
    on_rig(driver, |rig| {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (queues, gates) = ([queues(&rig), queues(&rig)].concat(), gates::<2>(&rig));
            let buffers = [rig.buffer(&[0u8]), rig.buffer(&[0u8])];
            let mut events: Vec<Event> = gates.iter().map(|gate| Event::clone(gate)).collect();
            for _ in 0..4 {
                let wait: Vec<_> = events.iter().filter(|_| random.u8(..3) == 0).collect();
                let queue = random.choice(&queues).unwrap();
                let event = match random.usize(..4) {
                    2 => queue.marker(&wait),
                    3 => queue.barrier(&wait),
                    index => queue.fill(&buffers[index], .., 1, &wait),
                };
                events.push(event.unwrap());
            }
            events.retain(|_| random.bool());
            for gate in gates {
                if random.bool() {
                    gate.complete().unwrap();
                }
            }
            for event in events {
                let has_failed = event.wait().is_err();
                let status = event.get(info::event::CommandExecutionStatus).unwrap().raw();
                assert!(status == 0 || status < 0 && has_failed, "{status}");
            }
            queues.iter().for_each(|queue| drop(queue.finish()));
        }
    });
}
