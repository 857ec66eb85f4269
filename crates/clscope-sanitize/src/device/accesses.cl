/* The checks of one access. */

/* What `clsan_bounds` returns. */
#define CLSAN_SKIP 0u
#define CLSAN_INSIDE 1u
#define CLSAN_UNCHECKED 2u

/* Reports an access that has failed the quick test. `details` is as for `clsan_report`, and
   `flags` has only those of the object's that bear on this access. Returns `reported`. */
CLSAN_CALLED uint clsan_judge(
    __global ulong *arena, uint reported, ulong2 who, uint site, uint flags, ulong4 details, uint misalignment
) {
    /* An object that is not known has no bounds to speak of. */
    bool is_outside = details.x && (details.z > details.y || details.w > details.y - details.z);
    uint kind = flags & CLSAN_NULL ? CLSAN_THROUGH_NULL
        : is_outside ? CLSAN_OUT_OF_BOUNDS
        : misalignment ? CLSAN_MISALIGNED
        : flags & CLSAN_READ_ONLY ? CLSAN_WRITES_READ_ONLY
        : flags & CLSAN_WRITE_ONLY ? CLSAN_READS_WRITE_ONLY : 0;
    return kind ? clsan_report(arena, reported, who, site, kind, details, (ulong)misalignment << 32) : reported;
}

/* The flags of an object that forbid an access. */
CLSAN_INLINE uint clsan_forbidding(uint mode) {
    return CLSAN_CHECKS_MEMORY ? (mode & CLSAN_STORES ? CLSAN_READ_ONLY : 0) | (mode & CLSAN_LOADS ? CLSAN_WRITE_ONLY : 0) : 0;
}

CLSAN_INLINE size_t clsan_offset(clsan_object object, size_t address) {
    return address - object.anchor + object.before;
}

/* Whether an access is inside its object, aligned, and not forbidden by any of `flags`. For an
   element of an array this is one comparison, and all else in it moves out of loops. */
CLSAN_INLINE bool clsan_fits(clsan_object object, size_t address, size_t size, uint alignment, uint flags) {
    size_t end = object.size >= size && !(object.flags & flags) ? object.size - (size - 1) : 0;
    uint low_bits = alignment - 1, distance = address - object.anchor;
    return (clsan_offset(object, address) < end) & !((((uint)object.anchor & low_bits) + (distance & low_bits)) & low_bits);
}

/* An access that is only forbidden is made unless it could fault, since programs rely on those.
   Deriving one of the two tests from the other makes NVIDIA's code slower. */
CLSAN_INLINE uint clsan_verdict(clsan_object object, size_t address, size_t size, uint alignment, uint mode) {
    uint faulting = clsan_forbidding(mode) & CLSAN_READ_ONLY ? CLSAN_MAY_BE_PROTECTED : 0;
    bool fits = clsan_fits(object, address, size, alignment, faulting);
    return fits ? CLSAN_INSIDE : CLSAN_CHECKS_MEMORY ? CLSAN_SKIP : CLSAN_UNCHECKED;
}

CLSAN_INLINE void clsan_complain(
    CLSAN_STATE, clsan_object object, size_t offset, size_t size, uint alignment, uint mode, uint site
) {
    if (!CLSAN_CHECKS_MEMORY) return;
    uint misalignment = (object.anchor + offset - object.before) & (alignment - 1) ? alignment : 0;
    ulong4 details = (ulong4)(object.id, object.size, (ptrdiff_t)offset, size);
    uint flags = object.flags & (clsan_forbidding(mode) | CLSAN_NULL);
    clsan->reported = clsan_judge(clsan->arena, clsan->reported, clsan->who, site, flags, details, misalignment);
}

/* The first bad access at a site whose report is put off, as `deferral.rs` explains. */
typedef struct {
    size_t offset;
    bool is_set;
} clsan_deferred;

/* Whether to make an access. */
CLSAN_INLINE uint clsan_bounds(
    CLSAN_STATE, clsan_object object, size_t address, size_t size, uint alignment, uint mode, uint site,
    bool is_deferred, __private clsan_deferred *deferred
) {
    bool is_right = clsan_fits(object, address, size, alignment, clsan_forbidding(mode));
    if (is_deferred) {
        deferred->offset = deferred->is_set ? deferred->offset : clsan_offset(object, address);
        deferred->is_set |= !is_right;
    } else if (CLSAN_RARELY(!is_right)) {
        clsan_complain(clsan, object, clsan_offset(object, address), size, alignment, mode, site);
    } else {
        return CLSAN_INSIDE;
    }
    return clsan_verdict(object, address, size, alignment, mode);
}

/* The last two arguments of `clsan_bounds`. */
#define CLSAN_NOW false, 0
#define CLSAN_LATER(deferred) true, &deferred

/* Looks again, past any cache, at bytes that seem not to have been written. Returns `reported`. */
CLSAN_CALLED uint clsan_confirm_unwritten(
    __global ulong *arena, uint reported, ulong2 who, uint site, volatile __global uchar *shadow, ulong4 details
) {
    uchar all = 0xff;
    for (size_t at = 0; at < details.w; at++) all &= shadow[at];
    return all ? reported : clsan_report(arena, reported, who, site, CLSAN_UNWRITTEN, details, 0);
}

CLSAN_INLINE void clsan_update_shadow(
    CLSAN_STATE, clsan_object object, size_t offset, size_t size, uint alignment, uint mode, uint site
) {
    if (!CLSAN_CHECKS_UNINIT || !object.shadow) return;
    __global uchar *bytes = object.shadow + offset;
    __global clsan_word *words = (__global clsan_word *)bytes;
    bool has_words = !((size | alignment) & 3);
    size_t count = has_words ? size / 4 : size;
    if (mode & CLSAN_USES_VALUE) {
        uint all = ~0u;
        for (size_t at = 0; at < count; at++) all &= has_words ? words[at] : bytes[at] | ~0xffu;
        if (CLSAN_RARELY(~all)) {
            ulong4 details = (ulong4)(object.id, object.size, offset, size);
            clsan->reported =
                clsan_confirm_unwritten(clsan->arena, clsan->reported, clsan->who, site, bytes, details);
        }
    }
    for (size_t at = 0; (mode & CLSAN_STORES) && at < count; at++) {
        if (has_words) words[at] = ~0u; else bytes[at] = 0xff;
    }
}

/* Tells the host of an access that could not be checked. */
CLSAN_INLINE void clsan_note_unknown(CLSAN_STATE, clsan_object object, uint mode) {
    if (CLSAN_RARELY(!object.id && !(object.flags & CLSAN_NULL) && clsan->arena)) {
        volatile __global uint *flags = (volatile __global uint *)clsan->arena + 1;
        uint flag = mode & CLSAN_STORES ? CLSAN_WROTE_UNKNOWN_OBJECT : CLSAN_READ_UNKNOWN_OBJECT;
        if (!(*flags & flag)) atomic_or(flags, flag);
    }
}

/* Notes an access to global or local memory that is inside its object. */
CLSAN_INLINE void clsan_track(
    CLSAN_STATE, clsan_object object, size_t address, size_t size, uint alignment, uint mode, uint hash, uint site
) {
    size_t offset = clsan_offset(object, address);
    if (CLSAN_HAS_LOOKUPS) clsan_note_unknown(clsan, object, mode);
    clsan_update_shadow(clsan, object, offset, size, alignment, mode, site);
    clsan_update_cells(clsan, object, offset, size, mode, hash, site);
}

CLSAN_INLINE bool clsan_access(
    CLSAN_STATE, clsan_object object, size_t address, size_t size, uint alignment, uint mode, uint hash, uint site,
    bool is_deferred, __private clsan_deferred *deferred
) {
    uint verdict = clsan_bounds(clsan, object, address, size, alignment, mode, site, is_deferred, deferred);
    if (verdict == CLSAN_INSIDE) clsan_track(clsan, object, address, size, alignment, mode, hash, site);
    return verdict;
}

/* The same three for a function with so many accesses that a copy at each would take minutes to
   compile. */

CLSAN_CALLED uint clsan_call_bounds(
    CLSAN_STATE, const __private clsan_object *object, size_t address, uint size, uint alignment, uint mode, uint site
) {
    return clsan_bounds(clsan, *object, address, size, alignment, mode, site, CLSAN_NOW);
}

CLSAN_CALLED void clsan_call_track(
    CLSAN_STATE, const __private clsan_object *object, size_t address, uint size, uint alignment, uint mode, uint hash, uint site
) {
    clsan_track(clsan, *object, address, size, alignment, mode, hash, site);
}

CLSAN_CALLED bool clsan_call_access(
    CLSAN_STATE, const __private clsan_object *object, size_t address, uint size, uint alignment, uint mode, uint hash, uint site
) {
    return clsan_access(clsan, *object, address, size, alignment, mode, hash, site, CLSAN_NOW);
}

/* Whether to read or write a pixel. */
CLSAN_INLINE bool clsan_pixel(CLSAN_STATE, clsan_object image, int x, int y, int z, uint site) {
    bool is_inside = (uint)x < image.size && (uint)y < image.anchor && (uint)z < image.before;
    if (!CLSAN_RARELY(!is_inside && image.id)) return true;
    ulong4 details = (ulong4)(image.id, image.size | (ulong)image.anchor << 32, upsample((uint)y, (uint)x), z);
    clsan_fault(clsan, site, CLSAN_OUTSIDE_IMAGE, details, (ulong)image.before << 32);
    return false;
}
