/* What each work-item carries through a sanitized kernel. The pass defines the numbers that it
   shares with this code, and a CLSAN_CHECKS_* for each check, as 0 or 1. */

#pragma clang diagnostic ignored "-Wstatic-in-inline"
#pragma clang diagnostic ignored "-Wunsequenced"
#pragma clang diagnostic ignored "-Wunused-label"
#pragma clang diagnostic ignored "-Wunused-value"
#pragma clang diagnostic ignored "-Wunused-variable"
#pragma clang diagnostic ignored "-Waddress-of-packed-member"

#if __OPENCL_C_VERSION__ >= 120
#define CLSAN_STATIC static
#else
#define CLSAN_STATIC
#endif
#define CLSAN_INLINE CLSAN_STATIC __attribute__((always_inline, unused))
/* Few of these take a pointer to the state, which would keep that out of registers. */
#define CLSAN_CALLED CLSAN_STATIC __attribute__((noinline, unused))
#define CLSAN_RARELY(condition) __builtin_expect(!!(condition), 0)

/* A pointer's number may change when it becomes generic, so all are made so where they can be. */
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space)
#define CLSAN_ADDRESS(pointer) ((size_t)(const volatile void *)(pointer))
#else
#define CLSAN_ADDRESS(pointer) ((size_t)(pointer))
#endif

#if __OPENCL_C_VERSION__ >= 200
#define CLSAN_LOCAL_SIZE get_enqueued_local_size
#else
#define CLSAN_LOCAL_SIZE get_local_size
#endif

/* What a pointer came from. Every pointer variable has one of these beside it. */
typedef struct {
    /* An address in it, and how many of its bytes come before that. Measuring from the pointer that
       the kernel was given lets the compiler reduce most checks to comparing an index. */
    size_t anchor, before;
    size_t size;
    /* An argument's index plus 1, the site of a variable, or 0 if it is not known. */
    uint id;
    /* Those of a descriptor, and the ones below. */
    uint flags;
    /* Each may be NULL. */
    __global uchar *shadow;
    __global ulong *cells;
    /* With CLSAN_HAS_NEAR_CELLS, its cells lie in local memory, which is much faster. */
    __local ulong *near_cells;
} clsan_object;

#define CLSAN_CELL_SHIFT_AT 5
#define CLSAN_IS_LOCAL 0x100u
#define CLSAN_HAS_NEAR_CELLS 0x200u

#define CLSAN_STRAYS 4

typedef struct {
    /* NULL if nothing is checked in this launch. */
    __global ulong *arena;
    /* See `clsan_who`. */
    ulong2 who;
    /* A bit for each entry of the report that has counted this work-item. */
    uint reported;
    /* Only the compiler does not know that. */
    size_t zero;

    /* The work-item and the barriers that it has passed, as a cell has them. */
    ulong global_stamp, local_stamp, epoch_mask;
    /* What else orders its accesses: the CLSAN_ACQUIRED bits, and CLSAN_SUB_GROUP. */
    uint order;
    __global ulong *local_cells;

    /* How many copies and waits it has come to, and the site of a copy that it has not waited for. */
    uint collectives, pending_copy;
    bool has_copied, has_stored_nan;

    /* That of the pointer which a function has just returned. */
    clsan_object returned;

    /* For pointers that have been through memory. */
    clsan_object arguments[CLSAN_MOST_ARGUMENTS];
    clsan_object stray_objects[CLSAN_STRAYS];
    size_t stray_addresses[CLSAN_STRAYS];
    bool has_misleading_stray;
} clsan_state;

#define CLSAN_STATE __private clsan_state *clsan

/* How many bits the numbers below `count` need. */
CLSAN_INLINE uint clsan_width(uint count) {
    return 32 - clz(count - 1);
}

CLSAN_INLINE ulong clsan_group(void) {
    return get_group_id(0)
        + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * (ulong)get_group_id(2));
}

/* It is the same in a group at the edge of a launch, which may be smaller. */
CLSAN_INLINE uint clsan_member(void) {
    return get_local_id(0)
        + CLSAN_LOCAL_SIZE(0) * (get_local_id(1) + CLSAN_LOCAL_SIZE(1) * get_local_id(2));
}

/* The work-item's number, in which groups follow one another, and the local size. A GPU works this
   out only for a report. PoCL would copy any function that asks for an id into each of its callers. */
CLSAN_INLINE ulong2 clsan_who(void) {
    ulong width = CLSAN_LOCAL_SIZE(0), height = CLSAN_LOCAL_SIZE(1), depth = CLSAN_LOCAL_SIZE(2);
    ulong number = clsan_group() * width * height * depth + clsan_member();
    return (ulong2)(number, width | height << 16 | depth << 32);
}

#if CLSAN_IS_GPU
#define CLSAN_WHO(given) clsan_who()
#else
#define CLSAN_WHO(given) (given)
#endif

/* A work-item's first element of an array that its group goes through, and the distance to its next. */
CLSAN_INLINE uint clsan_first_element(void) {
    return get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}

CLSAN_INLINE uint clsan_element_step(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

/* `layout` has the cells of one group's local memory, and how many groups have their own. */
CLSAN_INLINE void clsan_begin(CLSAN_STATE, __global ulong *arena, ulong2 layout, uint order) {
    clsan->arena = arena;
    if (!CLSAN_IS_GPU) clsan->who = clsan_who();
    clsan->order = order;
    clsan->zero = layout.y >> 63;

    /* A launch that has cells is small enough for 32 bits. */
    uint members = CLSAN_LOCAL_SIZE(0) * CLSAN_LOCAL_SIZE(1) * CLSAN_LOCAL_SIZE(2);
    uint groups = get_num_groups(0) * get_num_groups(1) * get_num_groups(2), group = clsan_group();
    /* One more member stands for the group's asynchronous copies. */
    uint epoch_at = CLSAN_STAMP_AT + clsan_width(members + CLSAN_HAS_COPIES);
    uint group_at = 64 - max(clsan_width(groups), 1u);
    clsan->epoch_mask = (1ul << group_at) - (1ul << epoch_at);
    clsan->global_stamp = (ulong)group << group_at | (ulong)clsan_member() << CLSAN_STAMP_AT;
    clsan->local_stamp = clsan->global_stamp;
    if (layout.y) {
        clsan->local_cells = arena + CLSAN_REPORT_WORDS + group % (uint)layout.y * layout.x;
    }
}
