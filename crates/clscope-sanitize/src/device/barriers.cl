/* What orders a group's accesses, and the checks that a group stays together. */

CLSAN_INLINE void clsan_next_epoch(CLSAN_STATE, uint fences) {
    ulong mask = clsan->epoch_mask, one = mask & -mask;
    if ((fences & CLK_GLOBAL_MEM_FENCE) && (~clsan->global_stamp & mask)) clsan->global_stamp += one;
    if ((fences & CLK_LOCAL_MEM_FENCE) && (~clsan->local_stamp & mask)) clsan->local_stamp += one;
    /* A barrier with one fence leaves the other kind of memory in its epoch. */
    if ((fences & CLK_GLOBAL_MEM_FENCE) && (fences & CLK_LOCAL_MEM_FENCE)) {
        clsan->order &= CLSAN_MAY_ACQUIRE | CLSAN_IGNORES_RACES;
    }
    if (clsan->order & CLSAN_MAY_ACQUIRE) clsan->order |= CLSAN_ACQUIRED_BY_GROUP;
}

/* In a kernel whose barriers may diverge, each barrier and the end all lead to one call of this,
   which the whole group is thus sure to reach. `site` is that of the work-item's barrier, or 0 at
   the end. Returns whether all have ended.

   `votes` has a round and a site for even rounds, and for odd ones. The pair that one round has
   read is not written again until all have passed the next round's barrier. */
CLSAN_INLINE bool clsan_meet(
    CLSAN_STATE, volatile __local uint *votes, uint round, uint site, __private bool *has_diverged
) {
    votes += round % 2 * 2;
    if (site) {
        votes[0] = round;
        votes[1] = site;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (votes[0] != round) return true;
    uint reached = votes[1];
    if (CLSAN_RARELY(reached != site && !*has_diverged)) {
        *has_diverged = true;
        clsan_fault(clsan, reached, CLSAN_DIVERGENCE, (ulong4)(0), (ulong)site << 32);
    }
    return false;
}

/* Checks that the group's other work-items make the same asynchronous copy or wait as their `nth`.
   Each swaps a summary of its call into a ring at the start of the group's cells. */
CLSAN_INLINE void clsan_agree(CLSAN_STATE, ulong arguments, uint site) {
#if CLSAN_HAS_CELLS && CLSAN_CHECKS_BARRIER
    uint nth = clsan->collectives;
    if (!clsan->local_cells || nth >= 255 * CLSAN_RING_CELLS) return;
    ulong call = clsan_group() << 8 | (nth / CLSAN_RING_CELLS + 1);
    ulong mine = call << 30 | (arguments * 0x9e3779b97f4a7c15ul) >> 44 << 10 | (site & 1023);
    ulong seen = atom_xchg((volatile __global ulong *)clsan->local_cells + nth % CLSAN_RING_CELLS, mine);
    clsan->collectives++;
    if (CLSAN_RARELY(seen != mine && seen >> 30 == mine >> 30)) {
        clsan->collectives = ~0u;
        clsan_fault(clsan, site, CLSAN_DISAGREEMENT, (ulong4)(0), (seen & 1023) << 6);
    }
#endif
}

CLSAN_INLINE void clsan_start_copy(CLSAN_STATE, ulong arguments, uint site) {
    clsan->has_copied = true;
    clsan->pending_copy = site;
    clsan_agree(clsan, arguments, site);
}

CLSAN_INLINE void clsan_wait(CLSAN_STATE, ulong arguments, uint site) {
    if (CLSAN_CHECKS_BARRIER && CLSAN_RARELY(!clsan->has_copied)) {
        clsan_fault(clsan, site, CLSAN_WAIT_WITHOUT_COPY, (ulong4)(0), 0);
    }
    clsan->pending_copy = 0;
    clsan_agree(clsan, arguments, site);
}

CLSAN_INLINE void clsan_end(CLSAN_STATE) {
    if (CLSAN_CHECKS_BARRIER && CLSAN_RARELY(clsan->pending_copy)) {
        clsan_fault(clsan, clsan->pending_copy, CLSAN_COPY_WITHOUT_WAIT, (ulong4)(0), 0);
    }
}
