/* Makes the object that a pointer is judged against. */

CLSAN_INLINE clsan_object clsan_variable(size_t address, size_t size, uint id) {
    clsan_object object = {address, 0, size, id, 0, 0, 0, 0};
    return object;
}

/* It holds every address. */
CLSAN_INLINE clsan_object clsan_unknown(void) {
    return clsan_variable(0, ~(size_t)0, 0);
}

CLSAN_INLINE clsan_object clsan_null(size_t address) {
    clsan_object object = clsan_variable(address, 0, 0);
    object.flags = CLSAN_NULL;
    return object;
}

CLSAN_INLINE clsan_object clsan_in_local(CLSAN_STATE, clsan_object object, ulong cells, uint shift) {
    object.flags = CLSAN_IS_LOCAL | shift << CLSAN_CELL_SHIFT_AT;
    object.cells = clsan->local_cells && cells ? clsan->local_cells + cells : 0;
    return object;
}

CLSAN_INLINE clsan_object clsan_with_near_cells(CLSAN_STATE, clsan_object object, __local ulong *cells, uint shift) {
    object.flags = CLSAN_IS_LOCAL | CLSAN_HAS_NEAR_CELLS | shift << CLSAN_CELL_SHIFT_AT;
    object.near_cells = cells + clsan->zero;
    return object;
}

CLSAN_INLINE void clsan_clear_near_cells(__local ulong *cells, uint count) {
    for (uint at = clsan_first_element(); at < count; at += clsan_element_step()) cells[at] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* The parts of a descriptor, as the host's `Descriptor::pack` has put them together. */
#define CLSAN_40_BITS 0xfffffffffful
#define CLSAN_SIZE(descriptor) (descriptor.x & CLSAN_40_BITS)
#define CLSAN_OFFSET(descriptor) (descriptor.y & CLSAN_40_BITS)
#define CLSAN_CELLS(descriptor) (descriptor.x >> 48 | descriptor.y >> 40 << 16)
#define CLSAN_FLAGS(descriptor) ((uint)(descriptor.x >> 40) & 0xff)

CLSAN_INLINE clsan_object clsan_argument(
    CLSAN_STATE, size_t address, ulong2 descriptor, __global uchar *shadow, uint id
) {
    uint flags = CLSAN_FLAGS(descriptor);
    clsan_object object = clsan_variable(address, CLSAN_SIZE(descriptor), id);
    object.before = flags & CLSAN_INTERIOR ? CLSAN_OFFSET(descriptor) : 0;
    object.flags = flags;
    object.shadow = shadow ? shadow + CLSAN_OFFSET(descriptor) : 0;
    object.cells = CLSAN_CELLS(descriptor) ? clsan->arena + CLSAN_CELLS(descriptor) : 0;
    return object;
}

CLSAN_INLINE clsan_object clsan_local_argument(
    CLSAN_STATE, size_t address, ulong2 descriptor, uint shift, uint id
) {
    clsan_object object = clsan_argument(clsan, address, descriptor, 0, id);
    return clsan_in_local(clsan, object, CLSAN_CELLS(descriptor), shift);
}

/* Its width is the size, its height the anchor, and its depth what comes before. */
CLSAN_INLINE clsan_object clsan_image(ulong2 descriptor, uint id) {
    clsan_object object =
        clsan_variable(CLSAN_OFFSET(descriptor), CLSAN_SIZE(descriptor), CLSAN_FLAGS(descriptor) & CLSAN_KNOWN ? id : 0);
    object.before = CLSAN_CELLS(descriptor);
    return object;
}

/* A pointer in a struct or an array has no object beside it. Mostly it lies in the argument that it
   came from, and so tells its own object. The few that do not are strays, and the latest of those
   are remembered. The loops are unrolled, so that all this can stay in registers. */

CLSAN_INLINE void clsan_register(CLSAN_STATE, uint nth, clsan_object argument) {
    bool has_room = CLSAN_HAS_LOOKUPS && nth < CLSAN_MOST_ARGUMENTS;
    if (has_room && (argument.flags & CLSAN_KNOWN)) clsan->arguments[nth] = argument;
}

CLSAN_INLINE clsan_object clsan_argument_at(CLSAN_STATE, size_t address) {
    clsan_object found = clsan_unknown();
#pragma unroll
    for (int nth = CLSAN_MOST_ARGUMENTS - 1; nth >= 0; nth--) {
        clsan_object one = clsan->arguments[nth];
        if (one.id && address - one.anchor + one.before < one.size) found = one;
    }
    return found;
}

CLSAN_INLINE clsan_object clsan_find(CLSAN_STATE, size_t address) {
    clsan_object found = clsan->has_misleading_stray ? clsan_unknown() : clsan_argument_at(clsan, address);
#pragma unroll
    for (int nth = CLSAN_STRAYS - 1; nth >= 0; nth--) {
        if (clsan->stray_addresses[nth] == address) found = clsan->stray_objects[nth];
    }
    return address ? found : clsan_null(0);
}

CLSAN_INLINE void clsan_remember(CLSAN_STATE, size_t address, clsan_object object) {
    clsan_object found = clsan_find(clsan, address);
    if (found.id == object.id && found.anchor == object.anchor) return;
    /* Once it has been forgotten, it would be taken for a pointer into that argument. */
    clsan->has_misleading_stray |= clsan_argument_at(clsan, address).id != 0
        && clsan_argument_at(clsan, address).id != object.id;
#pragma unroll
    for (int nth = CLSAN_STRAYS - 1; nth > 0; nth--) {
        clsan->stray_addresses[nth] = clsan->stray_addresses[nth - 1];
        clsan->stray_objects[nth] = clsan->stray_objects[nth - 1];
    }
    clsan->stray_addresses[0] = address;
    clsan->stray_objects[0] = object;
}
