//! Holds the relation to a model that keeps, for every command, the set of all that precede it.

use std::collections::BTreeSet;
use std::num::NonZeroU64;

use clscope_protocol::Id;
use clscope_spec::function::ObjectKind;
use fastrand::Rng;

use super::{Command, HappensBefore, Kind, WINDOW};

fn id(kind: ObjectKind, number: usize) -> Id {
    Id::new(kind, NonZeroU64::MIN.saturating_add(number as u64))
}

fn queue(number: usize) -> Id {
    id(ObjectKind::Queue, number)
}

/// An event has the number of its step.
fn event(step: usize) -> Id {
    id(ObjectKind::Event, step)
}

/// A command, or a user event if it has no queue.
struct Step {
    place: Option<(usize, Kind, Command)>,
    before: BTreeSet<usize>,
    has_ended: bool,
}

#[derive(Default)]
struct Trial {
    relation: HappensBefore<()>,
    steps: Vec<Step>,
}

const QUEUES: usize = 4;

fn is_out_of_order(queue: usize) -> bool {
    queue >= 2
}

impl Trial {
    fn enqueue(&mut self, random: &mut Rng) {
        let on = random.usize(..QUEUES);
        let kind =
            [Kind::Marker, Kind::Barrier].get(random.usize(..7)).copied().unwrap_or(Kind::Work);
        let length = random.usize(..4).saturating_sub(1).min(self.steps.len());
        let list = Vec::from_iter((0..length).map(|_| random.usize(..self.steps.len())));
        let follows_all = !is_out_of_order(on) || (kind != Kind::Work && list.is_empty());
        let mut before = BTreeSet::new();
        for (number, step) in self.steps.iter().enumerate() {
            let is_ahead = |(its, kind, _)| its == on && (follows_all || kind == Kind::Barrier);
            if list.contains(&number) || step.place.is_some_and(is_ahead) {
                before.extend(step.before.iter().chain([&number]));
            }
        }
        let (list, own) = (Vec::from_iter(list.into_iter().map(event)), event(self.steps.len()));
        let command = self.relation.enqueue(queue(on), kind, &list, Some(own), ());
        self.steps.push(Step { place: Some((on, kind, command)), before, has_ended: false });
    }

    fn unset_before(&self, step: usize) -> BTreeSet<Id> {
        let is_unset = |&&it: &&usize| self.steps[it].place.is_none() && !self.steps[it].has_ended;
        self.steps[step].before.iter().filter(is_unset).map(|&it| event(it)).collect()
    }

    /// Returns false for a wait that would never end.
    fn end(&mut self, steps: &[usize]) -> bool {
        let can_end = steps.iter().all(|&step| self.unset_before(step).is_empty());
        for &step in steps.iter().filter(|_| can_end) {
            for ended in self.steps[step].before.clone().into_iter().chain([step]) {
                self.steps[ended].has_ended = true;
            }
        }
        can_end
    }

    fn act(&mut self, random: &mut Rng) {
        let chosen = random.usize(..self.steps.len().max(1));
        match random.usize(..20) {
            0 => {
                self.relation.add_user_event(event(self.steps.len()));
                self.steps.push(Step { place: None, before: BTreeSet::new(), has_ended: false });
            }
            1 => {
                let on = random.usize(..QUEUES);
                let is_on = |&step: &usize| self.steps[step].place.is_some_and(|it| it.0 == on);
                if self.end(&Vec::from_iter((0..self.steps.len()).filter(is_on))) {
                    self.relation.finish(queue(on));
                }
            }
            2..6 if chosen < self.steps.len() => {
                match (self.end(&[chosen]), self.steps[chosen].place) {
                    (true, Some((_, _, command))) => self.relation.end(command),
                    (true, None) => self.relation.set_user_event(event(chosen)),
                    (false, _) => {}
                }
            }
            _ => self.enqueue(random),
        }
    }

    /// Returns how many pairs were ordered, and how many not.
    fn compare(&mut self, random: &mut Rng) -> [usize; 2] {
        let command = |(number, step): (usize, &Step)| Some((number, step.place?.2));
        let (all, mut counts) =
            (Vec::from_iter(self.steps.iter().enumerate().filter_map(command)), [0; 2]);
        for &(number, command) in &all {
            assert_eq!(self.relation.is_pending(command), !self.steps[number].has_ended);
        }
        let pending = Vec::from_iter(all.into_iter().filter(|it| !self.steps[it.0].has_ended));
        let Some(&(number, later)) = random.choice(&pending) else { return counts };
        let is_before = |earlier: usize| self.steps[number].before.contains(&earlier);
        let expected = pending.iter().filter(|it| is_before(it.0) || it.0 == number);
        let upstream = self.relation.upstream([later]);
        assert_eq!(upstream.commands, Vec::from_iter(expected.map(|it| it.1)));
        let unset = self.unset_before(number);
        assert_eq!(BTreeSet::from_iter(upstream.user_events.iter().map(|it| it.0)), unset);
        assert_eq!(self.relation.is_held(later), !unset.is_empty());
        for &(earlier, command) in pending.iter().filter(|it| it.0 < number) {
            assert_eq!(self.relation.precedes(command, later), is_before(earlier));
            counts[usize::from(!is_before(earlier))] += 1;
        }
        counts
    }
}

#[test]
fn the_relation_is_that_of_the_brute_force_model_over_random_programs() {
    let mut totals = [0; 2];
    for seed in 0..400 {
        println!("seed {seed}");
        let (mut random, mut trial) = (Rng::with_seed(seed), Trial::default());
        for number in (0..QUEUES).filter(|&number| is_out_of_order(number)) {
            trial.relation.set_out_of_order(queue(number));
        }
        for _ in 0..60 {
            trial.act(&mut random);
            let counts = trial.compare(&mut random);
            totals = [0, 1].map(|index| totals[index] + counts[index]);
        }
    }
    assert!(totals.iter().all(|&total| total > 10_000), "{totals:?}");
}

#[test]
fn memory_is_bounded_and_a_user_event_outlasts_the_command_that_named_it() {
    let mut relation = HappensBefore::default();
    relation.add_user_event(event(0));
    let mut last = relation.enqueue(queue(0), Kind::Work, &[event(0)], None, ());
    for step in 1..3 * WINDOW {
        last = relation.enqueue(
            queue(0),
            Kind::Work,
            &[event(step - 1); 1][..step.min(2) - 1],
            Some(event(step)),
            (),
        );
    }
    let Some(own) = relation.queues.get(&queue(0)) else { panic!("the queue is gone") };
    let sizes =
        [relation.window.len(), relation.events.len(), own.commands.len(), own.waiters.len()];
    assert_eq!(sizes, [WINDOW; 4]);
    assert!(relation.is_held(last));
    assert_eq!(relation.upstream([last]).user_events, [(event(0), None)]);
    relation.set_user_event(event(0));
    assert!(!relation.is_held(last));
}

#[test]
fn one_wait_orders_any_number_of_later_commands_without_a_long_search() {
    let mut relation = HappensBefore::default();
    let upload = relation.enqueue(queue(0), Kind::Work, &[], Some(event(0)), ());
    relation.enqueue(queue(1), Kind::Work, &[event(0)], Some(event(1)), ());
    for step in 2..WINDOW - 1 {
        let launch =
            relation.enqueue(queue(1), Kind::Work, &[event(step - 1)], Some(event(step)), ());
        assert_eq!(relation.search(launch, upload, |command, _, _| command == upload), Some(true));
        assert!(relation.precedes(upload, launch));
    }
}

#[test]
fn a_user_event_that_is_released_unset_is_kept_only_if_it_holds_a_command_up() {
    let mut relation = HappensBefore::default();
    (0..2).for_each(|step| relation.add_user_event(event(step)));
    let held = relation.enqueue(queue(0), Kind::Work, &[event(0)], None, ());
    (0..2).for_each(|step| relation.release_user_event(event(step)));
    assert!(relation.is_held(held) && !relation.is_unset(event(1)));
}
