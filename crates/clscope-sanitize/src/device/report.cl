/* Writes the report, which `report.rs` reads.

   After a word of counts and flags it has a hash table, with an entry for each site and kind of
   fault, and then records. A work-item adds a record only if no lower one has had the same fault,
   so a million faults take little room and no lock. */

typedef struct {
    uint key, work_items, inverted_rank, unused;
} clsan_entry;

/* `details` has the object's id and size, and the access's offset and size. Returns `reported` with
   the entry's bit. */
CLSAN_CALLED uint clsan_report(
    __global ulong *arena, uint reported, ulong2 who, uint site, uint kind, ulong4 details, ulong other
) {
    if (!arena) return reported;
    who = CLSAN_WHO(who);
    volatile __global uint *head = (volatile __global uint *)arena;
    volatile __global clsan_entry *entries = (volatile __global clsan_entry *)(arena + 1);
    uint key = site << 4 | kind, at = key * 0x9e3779b1u >> 27, found = 1;
    for (uint tries = 0;; tries++, at = (at + 1) % CLSAN_ENTRIES) {
        if (tries == CLSAN_ENTRIES) {
            atomic_or(head + 1, CLSAN_WAS_FULL);
            return reported;
        }
        found = entries[at].key;
        if (!found) found = atomic_cmpxchg(&entries[at].key, 0u, key);
        if (!found || found == key) break;
    }
    if (!(reported >> at & 1)) atomic_inc(&entries[at].work_items);

    /* A race whose other work-item is known comes before any whose is not. */
    uint rank = (uint)min(who.x, 0x7ffffffeul) | (other & CLSAN_OTHER_UNKNOWN ? 1u << 31 : 0);
    if (!found) atomic_or(head + 1, CLSAN_HAS_FAULTS);
    bool is_lowest = ~rank > entries[at].inverted_rank
        && ~rank > atomic_max(&entries[at].inverted_rank, ~rank);
    /* Whoever has made the entry has a record kept for it, in case the others run out. */
    uint number = !found ? at : is_lowest ? CLSAN_ENTRIES + atomic_inc(head) : CLSAN_RECORDS;
    if (number < CLSAN_RECORDS) {
        __global ulong *record = arena + 1 + 2 * CLSAN_ENTRIES + 8 * number;
        record[0] = (ulong)rank << 32 | key;
        vstore2(who, 0, record + 1);
        vstore4(details, 0, record + 3);
        record[7] = other;
    }
    return reported | 1u << at;
}

CLSAN_INLINE void clsan_fault(CLSAN_STATE, uint site, uint kind, ulong4 details, ulong other) {
    clsan->reported =
        clsan_report(clsan->arena, clsan->reported, clsan->who, site, kind, details, other);
}

/* Only a work-item's first is reported, since the later ones mostly follow from it. */
CLSAN_INLINE void clsan_stores(CLSAN_STATE, bool is_not_finite, uint id, uint site) {
    if (CLSAN_RARELY(is_not_finite && !clsan->has_stored_nan)) {
        clsan->has_stored_nan = true;
        clsan_fault(clsan, site, CLSAN_NOT_FINITE, (ulong4)(id, 0, 0, 0), 0);
    }
}
