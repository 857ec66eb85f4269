//! The times of each kernel, in all and for each shape of launch.

use std::cmp::Reverse;
use std::rc::Rc;

use foldhash::HashMap;

use super::durations::Durations;
use super::work::Shape;
use crate::profile::{KernelTimes, ShapeLaunches};
use crate::report::Report;

/// A kernel's further shapes are added up as one.
const MOST_SHAPES: usize = 64;

#[derive(Default)]
struct Launches {
    count: u64,
    /// How many of those `--sample` has left out.
    skipped: u64,
    times: Durations,
}

impl Launches {
    fn times(&self) -> Option<KernelTimes> {
        let estimate = self.times.expected().saturating_mul(self.skipped);
        Some(KernelTimes {
            timed_launches: self.times.count(),
            device_ns: self.times.total()?.saturating_add(estimate),
            estimated: self.skipped > 0,
            spread: self.times.spread()?,
        })
    }
}

#[derive(Default)]
struct Kernel {
    all: Launches,
    shapes: HashMap<Shape, Launches>,
}

#[derive(Default)]
pub(super) struct Kernels(HashMap<Rc<str>, Kernel>);

impl Kernels {
    pub(super) fn add_launch(&mut self, name: &Rc<str>, shape: Shape, is_skipped: bool) {
        for launches in self.entries(name, shape) {
            launches.count += 1;
            launches.skipped += u64::from(is_skipped);
        }
    }

    pub(super) fn add_time(&mut self, name: &Rc<str>, shape: Shape, ns: u64) {
        self.entries(name, shape).into_iter().for_each(|launches| launches.times.add(ns));
    }

    /// The time of a launch that has none of its own.
    pub(super) fn expected(&self, name: &str) -> u64 {
        self.0.get(name).map_or(0, |kernel| kernel.all.times.expected())
    }

    fn entries(&mut self, name: &Rc<str>, shape: Shape) -> [&mut Launches; 2] {
        let Kernel { all, shapes } = self.0.entry(Rc::clone(name)).or_default();
        let has_room = shapes.len() < MOST_SHAPES || shapes.contains_key(&shape);
        [all, shapes.entry(if has_room { shape } else { Shape::default() }).or_default()]
    }

    pub(super) fn summarize(&self, report: &mut Report) {
        for (name, Kernel { all, shapes }) in &self.0 {
            let mut shapes = Vec::from_iter(shapes);
            shapes.sort_by_key(|&(shape, it)| (Reverse(it.times().map(|it| it.device_ns)), shape));
            let summary = |(shape, launches): (&Shape, &Launches)| ShapeLaunches {
                global_size: shape.global().to_vec(),
                local_size: shape.local().to_vec(),
                launches: launches.count,
                times: launches.times(),
            };
            let kernel = report.kernels.entry(name.to_string()).or_default();
            (kernel.times, kernel.shapes) =
                (all.times(), shapes.into_iter().map(summary).collect());
        }
    }
}
