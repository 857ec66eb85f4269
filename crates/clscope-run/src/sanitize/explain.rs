//! Turns one launch's report into findings.

use std::collections::HashSet;
use std::path::PathBuf;

use clscope_clc::AddressSpace;
use clscope_protocol::Id;
use clscope_protocol::sanitize::{Argument, Faults, ParameterKind};
use clscope_report::{KernelLocation, Location, Related, Severity, stack};
use clscope_sanitize::{Action, Fault, FaultKind, Report, Site};
use clscope_spec::function::{ObjectKind, Param};

use super::host_files::HostFiles;
use super::sources::{Program, Sources};
use super::wording::{Subject, Wording, id_text, wording};
use crate::call::Call;
use crate::finding::Finding;
use crate::observer::Scope;

pub(super) struct Explainer<'a> {
    pub(super) faults: &'a Faults,
    pub(super) launch: Call<'a>,
    pub(super) scope: Scope<'a>,
    pub(super) sources: &'a Sources,
    pub(super) host_files: &'a HostFiles,
}

/// The other place that has a part in a fault.
struct Counterpart {
    site: Site,
    work_item: Option<[u64; 3]>,
}

pub(super) fn not_sanitized(kernel: &str, is_checked: bool, reason: String) -> Finding {
    let how = if is_checked { "only partly" } else { "not" };
    let finding = Finding::new("not-sanitized", &reason).severity(Severity::Note);
    finding.title(format!("kernel `{kernel}` is {how} checked")).subject(reason)
}

impl Explainer<'_> {
    pub(super) fn findings(&self, refused_writes: &mut HashSet<(u32, Id)>) -> Vec<Finding> {
        let report = Report::read(&self.faults.report);
        let key = |fault: &Fault| Some((self.scope.process.number, self.argument(fault)?.object?));
        let refused = report.faults.iter().filter(|it| it.kind == FaultKind::WritesReadOnly);
        refused_writes.extend(refused.filter_map(key));
        let is_news = |fault: &&Fault| {
            let others = report.faults.iter().filter(|other| other.object == fault.object);
            let mut races = others.filter_map(|it| {
                if let FaultKind::Race(other) = it.kind { Some(other) } else { None }
            });
            match fault.kind {
                // A read that races with a write may come first, and that is one mistake.
                FaultKind::Unwritten => {
                    races.next().is_none()
                        && self.is_followed(fault)
                        && !key(fault).is_some_and(|it| refused_writes.contains(&it))
                }
                FaultKind::SameValue(_) => races.next().is_none(),
                FaultKind::Race(other) => other.site.is_some() || races.all(|it| it.site.is_none()),
                _ => true,
            }
        };
        let gaps = [
            (report.was_full, "it has more faults than its report has room for"),
            (
                report.used_unknown_object,
                "it uses a pointer from memory or from a number, whose object is not known",
            ),
        ];
        let gaps = gaps
            .into_iter()
            .filter(|gap| gap.0)
            .map(|gap| not_sanitized(&self.faults.kernel, true, gap.1.to_owned()));
        let found = report.faults.iter().filter(is_news).filter_map(|fault| self.explain(fault));
        found.chain(gaps).map(|finding| self.scope.place_at(finding, self.launch)).collect()
    }

    fn launch_location(&self) -> Option<Location> {
        self.scope.symbols.locate(&self.scope.process.stack(self.launch))
    }

    fn argument(&self, fault: &Fault) -> Option<&Argument> {
        self.faults.arguments.iter().find(|it| it.parameter.index + 1 == u64::from(fault.object))
    }

    /// Whether every write to the fault's object has been seen.
    fn is_followed(&self, fault: &Fault) -> bool {
        match self.argument(fault).filter(|it| it.parameter.kind == ParameterKind::Buffer) {
            Some(buffer) => buffer.is_followed,
            None => !self.faults.writes_unseen,
        }
    }

    fn subject(&self, fault: &Fault) -> Option<Subject> {
        let (name, noun) =
            match (self.argument(fault), self.sources.site(fault.object).map(|it| it.action)) {
                (Some(argument), _) => {
                    let noun = match argument.parameter.kind {
                        ParameterKind::Local => "a local argument",
                        ParameterKind::Image => "an image",
                        ParameterKind::Buffer if argument.is_svm => "an SVM allocation",
                        ParameterKind::Buffer => "a buffer",
                    };
                    (argument.parameter.name.clone(), noun)
                }
                (_, Some(Action::Variable(name, AddressSpace::Local))) => {
                    (name, "a local variable")
                }
                (_, Some(Action::Variable(name, AddressSpace::Constant))) => (name, "a constant"),
                (_, Some(Action::Variable(name, AddressSpace::Global))) => {
                    (name, "a global variable")
                }
                (_, Some(Action::Variable(name, _))) => (name, "a private variable"),
                (_, Some(Action::Field(name))) => (name, "a struct's array"),
                _ => return None,
            };
        Some(Subject { name, noun })
    }

    fn work_item(&self, fault: &Fault, number: (u64, u64)) -> [u64; 3] {
        let [size, offset] = [Param::global_work_size, Param::global_work_offset]
            .map(|it| self.launch.array(it).unwrap_or_default());
        let mut id = fault.work_item(number, size);
        id.iter_mut().zip(offset).for_each(|(id, offset)| *id = id.saturating_add(*offset));
        id
    }

    fn counterpart(&self, fault: &Fault, program: &Program) -> Option<Counterpart> {
        let by_low_bits = |bits, fits: &dyn Fn(&Action) -> bool| {
            program.sites.by_low_bits(&self.faults.kernel, bits, fits).cloned()
        };
        Some(match fault.kind {
            FaultKind::Race(other) | FaultKind::SameValue(other) => Counterpart {
                site: by_low_bits(other.site?, &|it| {
                    *it == Action::Write || (*it == Action::Read && !other.has_written)
                })?,
                work_item: other.work_item.map(|number| self.work_item(fault, number)),
            },
            FaultKind::Disagreement(bits) => Counterpart {
                site: by_low_bits(bits, &|it| matches!(it, Action::Copy | Action::Wait))?,
                work_item: None,
            },
            FaultKind::Divergence(site) => {
                Counterpart { site: self.sources.site(site?)?, work_item: None }
            }
            _ => return None,
        })
    }

    fn explain(&self, fault: &Fault) -> Option<Finding> {
        let program = self.sources.around(fault.site)?;
        let (mut site, mut counterpart) =
            (program.sites.get(fault.site)?.clone(), self.counterpart(fault, &program));
        let mut work_item = self.work_item(fault, (fault.group, fault.member));
        let mut other_item = match fault.kind {
            FaultKind::Race(other) | FaultKind::SameValue(other) => {
                other.work_item.map(|it| self.work_item(fault, it))
            }
            _ => None,
        };
        // The finding must be the same whichever of the two the device has run first.
        let position =
            |site: &Site| (site.action == Action::Copy, site.place.line, site.place.column);
        match (&mut counterpart, fault.kind) {
            (Some(Counterpart { site: other, work_item: Some(item) }), _)
                if position(other) > position(&site) =>
            {
                (site, *other, other_item) = (other.clone(), site, Some(work_item));
                (work_item, *item) = (*item, work_item);
            }
            (
                Some(Counterpart { site: other, .. }),
                FaultKind::Disagreement(_) | FaultKind::Divergence(_),
            ) if position(other) > position(&site) => {
                (site, *other) = (other.clone(), site);
            }
            _ => {}
        }
        let (subject, other_action) =
            (self.subject(fault), counterpart.as_ref().map(|it| &it.site.action));
        let Wording { finding, label, other_label } = wording(
            &self.faults.kernel,
            fault,
            subject.as_ref(),
            [Some(&site.action), other_action],
            [Some(work_item), other_item],
        );
        let mut place = KernelLocation { label: Some(label), ..program.locate(&site) };
        let in_host = self.in_host_file(fault, &program, &mut place);
        let mut lines = [Some(&site), counterpart.as_ref().map(|it| &it.site)]
            .map(|it| it.map(|it| (it.place.line, it.place.column)));
        lines.sort_unstable();
        let mut related = Vec::from_iter(counterpart.map(|Counterpart { site, work_item }| {
            let other = program.locate(&site);
            let kernel_location =
                Some(KernelLocation { file: other.file.clone().or(place.file.clone()), ..other });
            Related { label: other_label, kernel_location, work_item, ..Related::default() }
        }));
        let (made, origin) = self.origin(fault).unzip();
        let more = (fault.work_items > 1).then(|| format!(", and {} more", fault.work_items - 1));
        let launched = self.launch_location().map(|it| format!("launched at {it}"));
        let notes = [
            Some(format!("work-item {}{}", id_text(work_item), more.unwrap_or_default())),
            Some(Vec::from_iter(launched.into_iter().chain(origin)).join("; "))
                .filter(|it| !it.is_empty()),
            in_host.as_ref().map(|it| format!("this line of the kernel is at {it}")),
        ];
        related.extend(made.flatten());
        related.extend(in_host.map(|it| Related {
            label: Related::KERNEL_LINE.into(),
            location: Some(it),
            ..Related::default()
        }));
        let subject = format!("{:?} {lines:?}", site.place.file);
        let (count, kernel_location) = (fault.work_items, Some(Box::new(place)));
        let finding =
            Finding { count, kernel_location, work_item: Some(work_item), related, ..finding };
        Some(finding.notes(notes.into_iter().flatten()).subject(subject))
    }

    /// Where the fault's buffer or image was made, and a note that says so.
    fn origin(&self, fault: &Fault) -> Option<(Option<Related>, String)> {
        let argument = self.argument(fault).filter(|_| !self.scope.symbols.hides_host)?;
        let (id, name) = (argument.object?, &argument.parameter.name);
        let object = self.scope.process.objects.by_id(id);
        let made = object.map(|it| self.scope.symbols.frames(&it.made.stack)).unwrap_or_default();
        let parent = object
            .and_then(|it| it.parent)
            .filter(|_| argument.parameter.kind == ParameterKind::Buffer);
        let note = [
            Some(format!("`{name}` is {id}")),
            parent.map(|parent| format!("a part of {parent}")),
            stack::describe(&made.outer).map(|it| format!("made at {it}")),
        ];
        let noun = if argument.parameter.kind == ParameterKind::Image { "image" } else { "buffer" };
        let label = format!("the {noun} was made here");
        let related =
            made.location().map(|it| Related { label, location: Some(it), ..Related::default() });
        Some((related, Vec::from_iter(note.into_iter().flatten()).join(", ")))
    }

    /// Names the file that a kernel's source is, if it finds one. Otherwise returns the place of
    /// its line in the program's code, if it finds that.
    fn in_host_file(
        &self,
        fault: &Fault,
        program: &Program,
        place: &mut KernelLocation,
    ) -> Option<Location> {
        let Scope { process, symbols, .. } = self.scope;
        let callers = || {
            let programs = process.objects.iter().filter(|it| it.id.kind() == ObjectKind::Program);
            let stacks =
                programs.map(|it| it.made.stack.clone()).chain([process.stack(self.launch)]);
            let stacks = HashSet::<_>::from_iter(stacks);
            let frames = stacks.iter().flat_map(|stack| symbols.frames(stack).outer);
            let own = frames.filter(|frame| !frame.external);
            own.filter_map(|frame| frame.location.file).map(PathBuf::from).collect()
        };
        let (lines, at) = program.own_lines_around(place)?;
        let found = self.host_files.find((fault.site, place.line), (&lines, at), callers)?;
        let file = Some(found.path.to_string_lossy().into_owned());
        if found.is_source && place.file.is_none() && found.line == place.line {
            place.file = file;
            return None;
        }
        Some(Location { file, line: Some(found.line), ..Location::default() })
    }
}
