/* OpenCL C 2.0 and sub-groups. See memory.cl for the comments. */
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))

global int counters[4];

void put(int *anywhere, int index) {
    anywhere[index] = index; // out-of-bounds-write
}

void set(int *anywhere, int index) { anywhere[index] = index; }

// launch 16 16 ints:16
kernel void generic_pointer(global int *out) {
    local int tile[8];
    put(tile, ID);
    counters[ID] = 1; // out-of-bounds-write
}

// launch 16 16 new:64 ints:16
kernel void ok_generic_pointers(global int *fresh, global int *out) {
    local int tile[16];
    int own[2];
    set(tile, LID);
    set(fresh, ID);
    set(own, ID % 2);
    work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[ID] = tile[15 - LID] + fresh[15 - ID] + own[ID % 2] + *to_local(tile + 1);
}

// launch 16 16 svm:32
kernel void shared_virtual_memory(global int *middle) {
    middle[ID + 16] = 0; // out-of-bounds-write
    middle[ID - 32] = 0; // out-of-bounds-write
}

// launch 32 16 svm:32
kernel void ok_before_an_svm_pointer(global int *middle) {
    middle[ID - 16] += 1;
}

// launch 64 1 ints:1 ints:1
kernel void ok_lock(global atomic_int *lock, global int *sum) {
    while (atomic_exchange_explicit(lock, 1, memory_order_acquire, memory_scope_device)) {}
    *sum += ID;
    atomic_store_explicit(lock, 0, memory_order_release, memory_scope_device);
}

// launch 64 64 ints:64
kernel void ok_sub_group_barrier(global int *out) {
    local int tile[64];
    tile[LID] = LID;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = tile[LID ^ 1];
}

// launch 128 128 ints:128
kernel void sub_group_barrier_is_not_enough(global int *out) {
    local int tile[128];
    tile[LID] = LID; // with
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = tile[127 - LID]; // data-race
}
