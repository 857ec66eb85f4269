//! `uninitialized-read` of a transfer. A kernel is taken to write all of each argument that it may.

use std::ops::Range;

use clscope_protocol::Id;
use clscope_report::Severity;
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, Param};
use clscope_spec::text::counted;
use rangemap::RangeSet;

use super::command::{Access, Commands, Mode, Space, related};
use super::reporter::Reporter;
use super::spaces::BySpace;
use crate::call::Call;
use crate::finding::Finding;
use crate::model::Objects;

/// An object that is written in more pieces is taken to be written all over.
const MOST_PIECES: usize = 1024;

#[derive(Default)]
pub(super) struct Unwritten {
    /// The written bytes of the objects that have begun without contents.
    written: BySpace<RangeSet<u64>>,
    /// That of the latest command, which is judged with the next.
    latest: Option<Read>,
    is_off: bool,
}

/// A transfer's read of bytes that nothing has written.
struct Read {
    access: Access,
    root: Id,
    /// The first such bytes, unless all are.
    gap: Option<Range<u64>>,
}

impl Unwritten {
    /// Memory may be written unseen from now on, or be unwritten for a reason that has been told.
    pub(super) fn turn_off(&mut self) {
        (self.written, self.is_off) = (BySpace::default(), true);
    }

    /// Takes in a call that has made a memory object.
    pub(super) fn add_object(&mut self, call: Call, objects: &Objects) -> Option<()> {
        use Function as F;
        let object = objects.get(call.received().next()?).filter(|it| it.parent.is_none())?;
        let is_plain = match call.function() {
            F::CreateBuffer | F::CreateImage | F::CreateImage2D | F::CreateImage3D => true,
            F::CreateBufferWithProperties | F::CreateImageWithProperties => {
                call.array(Param::properties).is_none_or(<[_]>::is_empty)
            }
            _ => false,
        };
        let is_empty = call.word(Param::host_ptr) == Some(0)
            && !call.memory_flags()?.contains(MemFlags::COPY_HOST_PTR);
        if is_plain && is_empty && !self.is_off {
            self.written.entry(Space::Object(object.id), objects);
        }
        Some(())
    }

    pub(super) fn write_all(&mut self, space: Space) {
        self.written.remove(space);
    }

    pub(super) fn update(&mut self, access: &Access, is_map: bool, commands: &Commands) {
        let Space::Object(root) = access.space else { return };
        let Some(written) = self.written.get_mut(access.space) else { return };
        let span = access.region.span();
        let Some(gap) = written.gaps(&span).next() else { return };
        if access.mode != Mode::Read || is_map {
            if !access.is_left_unwritten() {
                written.insert(span);
            }
            if written.len() > MOST_PIECES {
                self.write_all(access.space);
            }
            return;
        }
        let is_partial = written.overlaps(&span);
        // A command that is enqueued later may yet come first.
        if (is_partial && access.region.rows() > 1) || commands.is_held(access.by.command) {
            return;
        }
        self.latest = Some(Read { access: access.clone(), root, gap: is_partial.then_some(gap) });
    }

    /// Reports the latest read, unless the next command, which has these accesses, writes the same
    /// bytes back. That is how OpenCV fills in a part of a new buffer.
    pub(super) fn decide(&mut self, next: &[Access], out: &mut Reporter) {
        let Some(read) = self.latest.take() else { return };
        let Access { space, region, .. } = read.access;
        let is_written_back = matches!(next, [from, to] if from.space == Space::Host
            && (to.space, to.region, to.mode) == (space, region, Mode::Write));
        read.report(is_written_back, out);
    }
}

impl Read {
    fn report(self, is_written_back: bool, out: &mut Reporter) {
        let Self { access, root, gap } = self;
        // Padding, and room that is not used yet, are often moved along with the data.
        let severity =
            if gap.is_some() || is_written_back { Severity::Note } else { Severity::Warning };
        let title = "a transfer reads memory that nothing has written";
        out.add(severity, title, [&access.by; 2], |scope| {
            let part = match gap {
                Some(Range { start, end }) => {
                    format!("the {} at offset {start} of {root}", counted(end - start, "byte"))
                }
                None => format!("the {} that it reads", counted(access.region.bytes(), "byte")),
            };
            let message = format!("{}, and no command has written {part}", access.describe());
            let label = format!("{root} is made without contents");
            let object = scope.process.objects.by_id(root);
            let made = object.map(|it| related(label, &it.made.stack, scope.symbols));
            let fix = "write or fill it first, or check that this is the memory that was meant";
            let finding = Finding::new("uninitialized-read", message).fix(fix);
            Finding { related: Vec::from_iter(made), ..finding }
        });
    }
}
