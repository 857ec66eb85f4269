/* Finds races, and reads of local memory that nothing has written.

   A cell tells of the last accesses to up to four bytes. It changes by compare-and-swap, so of two
   accesses one always sees the other, whichever the device runs first. Its bits, lowest first: */

/* How they were accessed: CLSAN_PLAIN_READ, CLSAN_ATOMIC_WRITE, both for a plain write, or neither
   for an atomic read. Two accesses conflict if they have both bits between them. */
#define CLSAN_TYPE 3ul
/* Which bytes that was. None if the cell is empty. */
#define CLSAN_BYTES_AT 2
/* Which bytes of local memory have been written. */
#define CLSAN_WRITTEN_AT 6
/* Earlier accesses of the group conflict with any by another group. */
#define CLSAN_EXCLUSIVE (1ul << 10)
/* Another work-item has made such an access too, and perhaps one of another group. */
#define CLSAN_SHARED (1ul << 11)
#define CLSAN_SHARED_BY_GROUPS (1ul << 12)
/* For a plain write, a hash of the value or 0. For others, 1 if that other work-item was at the same site. */
#define CLSAN_HASH_AT 13
#define CLSAN_HASH (31ul << CLSAN_HASH_AT)
/* The low bits of the site. */
#define CLSAN_SITE_AT 18
#define CLSAN_SITE (1023ul << CLSAN_SITE_AT)
/* From CLSAN_STAMP_AT on: the work-item within its group, its epoch, and its group. The epoch is
   the number of barriers that it had passed. Once that is full, a group's accesses count as ordered. */

#define CLSAN_BYTES (15ul << CLSAN_BYTES_AT)
#define CLSAN_WRITTEN (15ul << CLSAN_WRITTEN_AT)
#define CLSAN_GROUP_MASK(epoch_mask) (~((epoch_mask) | ((epoch_mask) - 1)))
#define CLSAN_MEMBER_MASK(epoch_mask) (((epoch_mask) & -(epoch_mask)) - (1ul << CLSAN_STAMP_AT))

/* It has read an atomic since its last barrier, and so may have waited for any other work-item. */
#define CLSAN_ACQUIRED 1u
/* Its group may have waited for another group so. */
#define CLSAN_ACQUIRED_BY_GROUP 2u
/* The size of a sub-group, if it has passed a sub-group's barrier since its last barrier. */
#define CLSAN_SUB_GROUP_AT 8

#if CLSAN_HAS_CELLS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

/* Devices make sub-groups either of consecutive work-items, or of pieces of one row. */
CLSAN_INLINE bool clsan_may_share_sub_group(ulong seen, ulong mine, ulong epoch_mask, uint size, uint width) {
    uint one = (seen & CLSAN_MEMBER_MASK(epoch_mask)) >> CLSAN_STAMP_AT;
    uint two = (mine & CLSAN_MEMBER_MASK(epoch_mask)) >> CLSAN_STAMP_AT;
    return one / size == two / size
        || (one / width == two / width && one % width / size == two % width / size);
}

/* What a cell becomes when the access `mine` follows those in `seen`, and any kind of fault. */
CLSAN_INLINE ulong2 clsan_follow(ulong seen, ulong mine, ulong epoch_mask, uint order, uint width) {
    ulong common = seen & mine & CLSAN_BYTES, differences = seen ^ mine;
    if (!common) return (ulong2)(mine, 0);
    bool is_other_group = differences & CLSAN_GROUP_MASK(epoch_mask);
    bool is_same_epoch = !is_other_group && !(differences & epoch_mask) && (~mine & epoch_mask);
    bool is_other_member = differences & CLSAN_MEMBER_MASK(epoch_mask);
    bool spans_groups = is_other_group || (seen & CLSAN_SHARED_BY_GROUPS);
    bool is_concurrent = spans_groups || (is_same_epoch && (is_other_member || (seen & CLSAN_SHARED)));
    bool conflicts = ((seen | mine) & CLSAN_TYPE) == CLSAN_TYPE;
    bool has_written = (seen & CLSAN_TYPE) == CLSAN_TYPE, writes = (mine & CLSAN_TYPE) == CLSAN_TYPE;
    /* What is said of several accesses holds only for the bytes that they have in common. */
    ulong narrowed = (mine & ~CLSAN_BYTES) | common;

    if (!is_concurrent) {
        if (writes) return (ulong2)(mine, 0);
        if (!is_same_epoch) {
            return (ulong2)(conflicts || (seen & CLSAN_EXCLUSIVE) ? narrowed | CLSAN_EXCLUSIVE : mine, 0);
        }
        bool adds_nothing = !(mine & ~seen & CLSAN_TYPE);
        return (ulong2)(adds_nothing ? seen : narrowed | (seen & (CLSAN_TYPE | CLSAN_EXCLUSIVE)), 0);
    }
    ulong sharing = CLSAN_SHARED | (spans_groups ? CLSAN_SHARED_BY_GROUPS : 0);
    if (!conflicts && !(is_other_group && (seen & CLSAN_EXCLUSIVE))) {
        ulong kept = (seen & (CLSAN_TYPE | CLSAN_EXCLUSIVE)) | (mine & CLSAN_TYPE) | sharing;
        if (seen & CLSAN_SHARED) return (ulong2)((seen & ~CLSAN_BYTES) | common | kept, 0);
        /* Of the first two, the lower is the likelier to write later, and then the other is named. */
        ulong higher = (max(seen, mine) & ~(CLSAN_BYTES | CLSAN_HASH)) | common;
        return (ulong2)(higher | kept | (differences & CLSAN_SITE ? 0 : 1ul << CLSAN_HASH_AT), 0);
    }
    uint sub_group = order >> CLSAN_SUB_GROUP_AT;
    bool may_be_ordered = (order & CLSAN_ACQUIRED)
        || (spans_groups ? order & CLSAN_ACQUIRED_BY_GROUP : sub_group
            && ((seen & CLSAN_SHARED) || clsan_may_share_sub_group(seen, mine, epoch_mask, sub_group, width)));
    if (may_be_ordered) return (ulong2)(mine, 0);
    if (has_written && writes && (mine & CLSAN_HASH) && !(differences & CLSAN_HASH)) {
        return (ulong2)(narrowed | sharing, CLSAN_SAME_VALUE);
    }
    /* Each of those that wrote one value may read it back. */
    if (has_written && !writes) return (ulong2)(seen, seen & CLSAN_SHARED ? CLSAN_SAME_VALUE : CLSAN_RACE);
    return (ulong2)(mine, CLSAN_RACE);
}

/* What the report can say of the access with which `mine` races. */
CLSAN_INLINE ulong clsan_other(ulong seen, ulong mine, ulong epoch_mask) {
    ulong differences = seen ^ mine, member_mask = CLSAN_MEMBER_MASK(epoch_mask);
    bool is_itself = !(differences & CLSAN_GROUP_MASK(epoch_mask))
        && (!(differences & member_mask) || (differences & epoch_mask));
    bool is_earlier = ((seen | mine) & CLSAN_TYPE) != CLSAN_TYPE;
    bool has_site = !is_earlier && (!is_itself || (seen & CLSAN_HASH));
    ulong member = (seen & member_mask) == member_mask && CLSAN_HAS_COPIES
        ? CLSAN_OTHER_IS_COPY : (seen & member_mask) >> CLSAN_STAMP_AT << 16;
    return seen >> (64 - clz(epoch_mask)) << 32 | member | (seen & CLSAN_SITE) >> CLSAN_SITE_AT << 6
        | (is_earlier ? CLSAN_TYPE : seen & CLSAN_TYPE)
        | (is_itself || is_earlier ? CLSAN_OTHER_UNKNOWN : 0) | (has_site ? 0 : CLSAN_OTHER_SITE_UNKNOWN);
}

/* What a cell becomes with an access, and any kind of fault. `found` is returned as it is if the
   cell is not this group's to change. */
CLSAN_INLINE ulong2 clsan_step(ulong found, ulong access, ulong epoch_mask, uint flags, uint order, uint mode, uint width) {
    ulong seen = found, group_mask = CLSAN_GROUP_MASK(epoch_mask);
    /* In a large launch groups take turns at the arena's cells of local memory, lowest first. */
    if ((flags & (CLSAN_IS_LOCAL | CLSAN_HAS_NEAR_CELLS)) == CLSAN_IS_LOCAL && ((found ^ access) & group_mask)) {
        if (found > access) return (ulong2)(found, 0);
        seen = 0;
    }
    ulong2 result = CLSAN_CHECKS_RACE && !(order & CLSAN_IGNORES_RACES)
        ? clsan_follow(seen, access, epoch_mask, order, width) : (ulong2)(access & (group_mask | CLSAN_BYTES), 0);
    ulong bytes = (access & CLSAN_BYTES) << (CLSAN_WRITTEN_AT - CLSAN_BYTES_AT);
    result.x |= (seen & CLSAN_WRITTEN) | (mode & CLSAN_STORES ? bytes : 0);
    bool is_unwritten = CLSAN_CHECKS_UNINIT && (flags & CLSAN_IS_LOCAL) && (mode & CLSAN_USES_VALUE) && (bytes & ~seen);
    return (ulong2)(result.x, !result.y && is_unwritten ? CLSAN_UNWRITTEN : result.y);
}

/* Defines a function that notes an access in each cell that it touches, from byte `at` of the first
   to byte `end`. `mine` lacks only the bytes. It returns the worst kind of fault, after the cell that
   showed it. Reporting is left to the caller, so that this needs few registers.

   The first value of a cell may be stale. It then tells of a true access all the same, and the
   swap finds the newer one. */
#define CLSAN_DEFINE_VISIT(name, space, first_value)                                               \
    CLSAN_CALLED ulong2 name(                                                                      \
        space ulong *cell, uint at, uint end, ulong mine, ulong epoch_mask, uint how, uint order   \
    ) {                                                                                            \
        uint flags = how & 0x3ff, mode = how >> 10 & 63, row = how >> 16;                          \
        ulong2 worst = 0;                                                                          \
        for (uint width = 1u << (flags >> CLSAN_CELL_SHIFT_AT & 3);; at = 0, end -= width) {       \
            ulong access = mine | ((1u << min(end, width)) - (1u << at)) << CLSAN_BYTES_AT;        \
            ulong found = first_value, seen;                                                       \
            ulong2 result;                                                                         \
            do {                                                                                   \
                seen = found;                                                                      \
                result = clsan_step(seen, access, epoch_mask, flags, order, mode, row);            \
                if (result.x == seen && !result.y) break;                                          \
                found = atom_cmpxchg((volatile space ulong *)cell, seen, result.x);                \
            } while (found != seen);                                                               \
            if (result.y > worst.y) worst = (ulong2)(seen, result.y);                              \
            if (end <= width) return worst;                                                        \
            cell++;                                                                                \
        }                                                                                          \
    }

/* A GPU waits long for each load, and most writes find their cells empty. */
CLSAN_DEFINE_VISIT(clsan_visit, __global, CLSAN_IS_GPU && (mode & CLSAN_STORES) ? 0 : *cell)
CLSAN_DEFINE_VISIT(clsan_visit_near, __local, *cell)

/* Reports what one of those has returned. Returns `reported`. */
CLSAN_CALLED uint clsan_report_cell(
    __global ulong *arena, uint reported, ulong2 who, uint site, ulong4 details, ulong2 fault, ulong mine, ulong epoch_mask
) {
    ulong other = fault.y == CLSAN_UNWRITTEN ? 0 : clsan_other(fault.x, mine, epoch_mask);
    return clsan_report(arena, reported, who, site, fault.y, details, other);
}

/* Whether others of the group have read all these words of local memory since its last barrier.
   Most reads of local memory are such, and change no cell. */
CLSAN_INLINE bool clsan_is_shared_read(CLSAN_STATE, clsan_object object, size_t first, size_t words) {
    bool is_near = object.flags & CLSAN_HAS_NEAR_CELLS;
    ulong expected = clsan->local_stamp | CLSAN_WRITTEN, differences = 0;
    ulong compared = (is_near ? 0 : CLSAN_GROUP_MASK(clsan->epoch_mask)) | CLSAN_WRITTEN;
    if (CLSAN_CHECKS_RACE) {
        expected |= CLSAN_PLAIN_READ | CLSAN_BYTES | CLSAN_SHARED;
        compared |= CLSAN_TYPE | CLSAN_BYTES | CLSAN_SHARED | clsan->epoch_mask;
    }
    for (size_t word = 0; word < words; word++) {
        differences |= (is_near ? object.near_cells[first + word] : object.cells[first + word]) ^ expected;
    }
    return !(differences & compared);
}
#endif

CLSAN_INLINE void clsan_update_cells(
    CLSAN_STATE, clsan_object object, size_t offset, size_t size, uint mode, uint hash, uint site
) {
#if CLSAN_HAS_CELLS
    bool is_local = object.flags & CLSAN_IS_LOCAL, is_near = object.flags & CLSAN_HAS_NEAR_CELLS;
    if (!is_near && !object.cells) return;
    if (is_local && (object.flags >> CLSAN_CELL_SHIFT_AT & 3) == 2 && !((offset | size) & 3)
        && (mode & (CLSAN_TYPE | CLSAN_STORES)) == CLSAN_PLAIN_READ
        && clsan_is_shared_read(clsan, object, offset / 4, size / 4)) return;
    ulong mine = (is_local ? clsan->local_stamp : clsan->global_stamp)
        | (mode & CLSAN_IS_COPY ? CLSAN_MEMBER_MASK(clsan->epoch_mask) : 0)
        | (mode & CLSAN_TYPE) | (ulong)hash << CLSAN_HASH_AT | ((ulong)site << CLSAN_SITE_AT & CLSAN_SITE);
    uint shift = object.flags >> CLSAN_CELL_SHIFT_AT & 3, at = offset & ((1u << shift) - 1);
    uint how = object.flags | mode << 10 | (uint)CLSAN_WHO(clsan->who).y << 16;
#define CLSAN_VISIT(name, cells) name(cells + (offset >> shift), at, at + size, mine, clsan->epoch_mask, how, clsan->order)
    ulong2 fault = is_near ? CLSAN_VISIT(clsan_visit_near, object.near_cells) : CLSAN_VISIT(clsan_visit, object.cells);
    if (CLSAN_RARELY(fault.y)) {
        ulong4 details = (ulong4)(object.id, object.size, offset, size);
        clsan->reported =
            clsan_report_cell(clsan->arena, clsan->reported, clsan->who, site, details, fault, mine, clsan->epoch_mask);
    }
#endif
}

typedef uint __attribute__((may_alias)) clsan_word;

/* From 1 to 31. It tells a write of another value from one of the same. */
CLSAN_INLINE uint clsan_hash(const __private void *value, size_t size) {
    uint hash = 0;
    for (size_t at = 0; at < size; at += size % 4 ? 1 : 4) {
        uint part = size % 4 ? ((const __private uchar *)value)[at] : ((const __private clsan_word *)value)[at / 4];
        hash = (hash ^ part ^ part >> 16) * 0x9e3779b1u;
    }
    return max(hash >> 27, 1u);
}
