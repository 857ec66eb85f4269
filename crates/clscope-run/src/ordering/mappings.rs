//! `mapped-access`: a command that uses a mapped region, and the host writing through a mapping for
//! reading.

use std::collections::VecDeque;
use std::rc::Rc;

use clscope_protocol::Region;
use clscope_protocol::ordering::{HostMemory, MOST_WATCHES};
use clscope_report::Severity;
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::command::{Access, Commands, Conflict, Enqueued, Mode, Space};
use super::happens_before::Command;
use super::reporter::Reporter;
use super::spaces::BySpace;
use crate::call::Call;
use crate::finding::Finding;
use crate::model::Objects;

const ID: &str = "mapped-access";
/// In one space. The oldest makes room.
const MOST_MAPPINGS: usize = 128;

pub(super) struct Mapping {
    /// What the host may do while it lasts.
    pub(super) access: Access,
    pointer: u64,
    pub(super) host: Option<Region>,
    /// It is dropped once anything but the host may have changed the memory.
    watch: Option<u64>,
}

#[derive(Default)]
pub(super) struct Mappings {
    open: BySpace<Vec<Mapping>>,
    /// The latest watches whose memory has changed. Each is followed by its unmap.
    changed: VecDeque<u64>,
    /// The host's side of the latest maps that did not block.
    unblocked: VecDeque<(Command, Region)>,
}

impl Mappings {
    /// `is_disturbed` if a command that nothing orders may be writing to the region.
    pub(super) fn map(
        &mut self,
        call: Call,
        access: &Access,
        is_disturbed: bool,
        objects: &Objects,
    ) {
        let flags = call.any_word(&[Param::map_flags, Param::flags]).map_or(0, |it| it.1);
        let writes = flags & (cl::MAP_WRITE | cl::MAP_WRITE_INVALIDATE_REGION) != 0;
        let access =
            Access { mode: if writes { Mode::Write } else { Mode::Read }, ..access.clone() };
        let open = self.open.entry(access.space, objects);
        if open.len() == MOST_MAPPINGS {
            open.remove(0);
        }
        let is_writable = |it: &Mapping| {
            it.access.mode == Mode::Write && it.access.region.is_near(&access.region)
        };
        let host: Option<HostMemory> = call.attachment();
        let watch =
            host.and_then(|it| it.watch).filter(|_| !is_disturbed && !open.iter().any(is_writable));
        let pointer = call.word(Param::svm_ptr).unwrap_or(call.header.outcome.value);
        if let Some(host) = host.filter(|_| !call.is_blocking()) {
            self.unblocked.truncate(MOST_MAPPINGS);
            self.unblocked.push_front((access.by.command, host.region));
        }
        open.push(Mapping { access, pointer, host: host.map(|it| it.region), watch });
    }

    /// Whether a map that is still pending may write to this memory of the host.
    pub(super) fn is_filling(&self, region: &Region, commands: &Commands) -> bool {
        self.unblocked.iter().any(|(map, host)| host.is_near(region) && commands.is_pending(*map))
    }

    pub(super) fn note_change(&mut self, watch: u64) {
        if self.changed.len() == MOST_WATCHES {
            self.changed.pop_front();
        }
        self.changed.push_back(watch);
    }

    /// Ends every mapping at a pointer, since an unmap does not say which it means. Returns the one
    /// that there was, unless there were more.
    pub(super) fn unmap(
        &mut self,
        space: Space,
        pointer: u64,
        by: &Rc<Enqueued>,
        out: &mut Reporter,
    ) -> Option<Mapping> {
        let open = self.open.get_mut(space)?;
        let [mapping] =
            Vec::from_iter(open.extract_if(.., |it| it.pointer == pointer)).try_into().ok()?;
        let Mapping { access, watch, .. } = &mapping;
        if watch.is_some_and(|watch| self.changed.contains(&watch)) {
            let title = "the host wrote through a mapping for reading";
            out.add(Severity::Warning, title, [&access.by, by], |scope| {
                let message = format!(
                    "{} was mapped with CL_MAP_READ alone, and the mapped memory changed before it was unmapped",
                    access.memory()
                );
                let finding = Finding::new(ID, message)
                    .notes(["a driver that maps a copy drops the change".to_owned()])
                    .fix("add CL_MAP_WRITE to the map's flags");
                Finding { related: vec![by.related("it is unmapped".to_owned(), scope.symbols)], ..finding }
            });
        }
        Some(mapping)
    }

    pub(super) fn free(&mut self, space: Space) {
        self.open.remove(space);
    }

    /// Compares the access of a command that is no map with the mappings that are open.
    pub(super) fn check(&mut self, access: &Access, commands: &Commands, out: &mut Reporter) {
        let open = self.open.get_mut(access.space).into_iter().flatten();
        for mapping in open.filter(|it| it.access.region.is_near(&access.region)) {
            let Some(conflict) = Conflict::between(&mapping.access, access) else { continue };
            mapping.watch = None;
            let mapped = &mapping.access;
            // A user event may put it before the map, or after the unmap. A copy of shared memory
            // may be the host's own use of the mapping.
            if [access, mapped].iter().any(|it| commands.is_held(it.by.command))
                || (access.object.is_none() && !access.is_argument())
            {
                continue;
            }
            out.add(
                conflict.severity,
                "a command uses memory that is mapped",
                [&access.by, &mapped.by],
                |scope| {
                    let purpose = if mapped.mode == Mode::Write { "writing" } else { "reading" };
                    let message = format!("{} while it is mapped for {purpose}", access.describe());
                    let label = format!("{} is mapped", mapped.memory());
                    let finding = Finding::new(ID, message).notes(conflict.doubts);
                    Finding {
                        related: vec![mapped.by.related(label, scope.symbols)],
                        ..finding.fix("unmap it before this command, and map it again afterwards")
                    }
                },
            );
        }
    }
}
