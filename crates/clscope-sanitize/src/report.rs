//! Reads the report that `device/report.cl` has written.

use std::collections::BTreeMap;

use clscope_protocol::sanitize::WROTE_UNKNOWN_OBJECT;

use crate::device;
use crate::sites::SiteId;

/// What one launch has found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// One for each site and kind, in the order of the sites.
    pub faults: Vec<Fault>,
    /// There were more kinds of fault than it had room for.
    pub was_full: bool,
    /// It has used a pointer whose object it did not know, and so could not check.
    pub used_unknown_object: bool,
}

/// What went wrong at one site, as the lowest of the work-items saw it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Where.
    pub site: SiteId,
    /// What.
    pub kind: FaultKind,
    /// How many work-items have had it.
    pub work_items: u64,
    /// The number of that one's group.
    pub group: u64,
    /// Its number within the group.
    pub member: u64,
    /// The size of a group.
    pub local_size: [u64; 3],
    /// An argument's index plus 1, the site of a variable, or 0 for none that is known.
    pub object: u32,
    /// The object's size.
    pub object_size: u64,
    /// Where the access starts in the object.
    pub offset: i64,
    /// How many bytes it has.
    pub size: u64,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "a variant's comment covers its fields")]
pub enum FaultKind {
    /// An access is not wholly inside its object.
    OutOfBounds,
    /// Its pointer came from NULL.
    ThroughNull,
    /// Its address is no multiple of this.
    Misaligned(u64),
    /// Its buffer has `CL_MEM_WRITE_ONLY`.
    ReadsWriteOnly,
    /// Its buffer has `CL_MEM_READ_ONLY`.
    WritesReadOnly,
    /// It reads bytes that nothing has written.
    Unwritten,
    /// It conflicts with another.
    Race(Other),
    /// The same, where all have written one value.
    SameValue(Other),
    /// The work-item is at this other barrier, or has ended, when others are at the site.
    Divergence(Option<SiteId>),
    /// Another has made a different copy or wait, at a site with these low bits.
    Disagreement(u32),
    /// The work-item has ended without waiting for the copy.
    CopyWithoutWait,
    /// It waits, and has started no copy.
    WaitWithoutCopy,
    /// It stores a NaN or an infinity.
    NotFinite,
    /// A pixel is outside its image.
    OutsideImage { pixel: [i32; 3], extent: [u64; 3] },
}

/// The earlier access of a race, as far as its cell has told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Other {
    /// It has written, atomically or not.
    pub has_written: bool,
    /// The low bits of its site.
    pub site: Option<u32>,
    /// The numbers of its work-item's group, and of the work-item within that.
    pub work_item: Option<(u64, u64)>,
    /// An asynchronous copy has made it.
    pub is_copy: bool,
}

impl Report {
    /// A kernel with a wild pointer may have written anything here, and that gives no panic.
    pub fn read(words: &[u64]) -> Self {
        let Some((&head, rest)) = words.split_first() else { return Self::default() };
        let (entries, records) = rest.split_at(rest.len().min(2 * device::ENTRIES as usize));
        let count = |key| {
            let entry = entries.chunks_exact(2).find(|entry| entry[0] as u32 == key);
            entry.map(|entry| entry[0] >> 32)
        };
        let mut lowest = BTreeMap::new();
        for record in records.as_chunks::<8>().0 {
            // The rank is in the high half of the word that has the key.
            lowest.entry(record[0] as u32).and_modify(|it| *it = record.min(*it)).or_insert(record);
        }
        let faults =
            lowest.into_iter().filter_map(|(key, record)| Fault::read(record, count(key)?));
        let unknown = WROTE_UNKNOWN_OBJECT | device::READ_UNKNOWN_OBJECT << 32;
        Self {
            faults: faults.collect(),
            was_full: (head >> 32) & device::WAS_FULL != 0,
            used_unknown_object: head & unknown != 0,
        }
    }
}

impl Fault {
    fn read(record: &[u64; 8], work_items: u64) -> Option<Self> {
        let &[key, item, shape, object, object_size, offset, size, other] = record;
        let (high, low_bits) = (other >> 32, (other >> 6) as u32 & 1023);
        let kind = match key & 15 {
            device::OUT_OF_BOUNDS => FaultKind::OutOfBounds,
            device::THROUGH_NULL => FaultKind::ThroughNull,
            device::MISALIGNED => FaultKind::Misaligned(high),
            device::READS_WRITE_ONLY => FaultKind::ReadsWriteOnly,
            device::WRITES_READ_ONLY => FaultKind::WritesReadOnly,
            device::UNWRITTEN => FaultKind::Unwritten,
            device::RACE => FaultKind::Race(Other::read(other, low_bits)),
            device::SAME_VALUE => FaultKind::SameValue(Other::read(other, low_bits)),
            device::DIVERGENCE => FaultKind::Divergence((high != 0).then_some(high as u32)),
            device::DISAGREEMENT => FaultKind::Disagreement(low_bits),
            device::COPY_WITHOUT_WAIT => FaultKind::CopyWithoutWait,
            device::WAIT_WITHOUT_COPY => FaultKind::WaitWithoutCopy,
            device::NOT_FINITE => FaultKind::NotFinite,
            device::OUTSIDE_IMAGE => FaultKind::OutsideImage {
                pixel: [offset as i32, (offset >> 32) as i32, size as i32],
                extent: [object_size & 0xffff_ffff, object_size >> 32, high],
            },
            _ => return None,
        };
        let local_size = [0, 16, 32].map(|at| (shape >> at) & 0xffff);
        let members: u64 = local_size.iter().product();
        Some(Self {
            site: key as u32 >> 4,
            kind,
            work_items,
            group: item.checked_div(members)?,
            member: item % members,
            local_size,
            object: object as u32,
            object_size,
            offset: offset as i64,
            size,
        })
    }

    /// The global id, less the launch's offset, of a member of a group in this fault's launch.
    pub fn work_item(&self, (mut group, mut member): (u64, u64), global_size: &[u64]) -> [u64; 3] {
        [0, 1, 2].map(|dimension| {
            let size = self.local_size[dimension];
            let groups = global_size.get(dimension).map_or(1, |all| all.div_ceil(size).max(1));
            let id = (group % groups) * size + member % size;
            (group, member) = (group / groups, member / size);
            id
        })
    }
}

impl Other {
    fn read(word: u64, site: u32) -> Self {
        let lacks = |flags| word & flags == 0;
        Self {
            has_written: !lacks(device::ATOMIC_WRITE),
            site: lacks(device::OTHER_SITE_UNKNOWN).then_some(site),
            work_item: lacks(device::OTHER_UNKNOWN | device::OTHER_IS_COPY)
                .then_some((word >> 32, (word >> 16) & 0xffff)),
            is_copy: !lacks(device::OTHER_IS_COPY),
        }
    }
}
