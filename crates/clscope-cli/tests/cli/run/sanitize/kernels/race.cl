/* See memory.cl for the comments. `with` marks the other line of the next race. */
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))

// launch 256 64 ints:256
kernel void missing_barrier(global int *data) {
    local int tile[64];
    tile[LID] = data[ID]; // with
    data[ID] = tile[63 - LID]; // data-race
}

// launch 256 64 ints:256
kernel void ok_barrier(global int *data) {
    local int tile[64];
    tile[LID] = data[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[ID] = tile[63 - LID];
}

// launch 64 64 ints:64 local:256
kernel void overwritten_while_read(global int *data, local int *tile) {
    for (int round = 0; round < 2; round++) {
        tile[LID] = round + LID; // with
        barrier(CLK_LOCAL_MEM_FENCE);
        data[ID] += tile[(LID + 1) % 64]; // data-race
    }
}

// launch 256 64 ints:256 ints:4 local:256
kernel void ok_reduction(global const int *in, global int *out, local int *sums) {
    sums[LID] = in[ID];
    for (int step = get_local_size(0) / 2; step; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (LID < step) sums[LID] += sums[LID + step];
    }
    if (!LID) out[get_group_id(0)] = sums[0];
}

// launch 64 64 ints:64 ints:64
kernel void wrong_fence(global int *scratch, global int *out) {
    scratch[ID] = ID; // with
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = scratch[63 - ID]; // data-race
}

// launch 64 64 ints:64 ints:64
kernel void ok_global_fence(global int *scratch, global int *out) {
    scratch[ID] = ID;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[ID] = scratch[63 - ID];
}

// launch 128 64 ints:128 ints:128
kernel void across_groups(global int *scratch, global int *out) {
    scratch[ID] = ID; // with
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[ID] = scratch[127 - ID]; // data-race
}

// launch 256 64 ints:1
kernel void lost_update(global int *sum) {
    *sum += ID; // data-race
}

// launch 256 64 ints:2 ints:1
kernel void ok_atomics(global int *sum, global int *most) {
    atomic_add(sum, ID);
    int seen;
    do seen = *most; while (atomic_cmpxchg(most, seen, max(seen, ID)) != seen);
}

// launch 64 64 ints:1 ints:1
kernel void plain_read_of_an_atomic(global int *counter, global int *out) {
    atomic_inc(counter); // with
    if (ID == 63) *out = *counter; // data-race
}

// launch 256 64 ints:4 ints:1 ints:1
kernel void ok_last_group_sums_up(volatile global int *parts, global int *tickets, global int *out) {
    local bool is_last;
    if (!LID) {
        parts[get_group_id(0)] = ID;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        is_last = atomic_inc(tickets) == 3;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (is_last && LID < 4) atomic_add(out, ((global int *)parts)[LID]);
}

// launch 64 16 ints:65 same
kernel void one_buffer_twice(global const int *in, global int *out) {
    int next = in[ID + 1]; // with
    out[ID] = next; // data-race
}

// launch 64 16 ints:64 same
kernel void ok_in_place(global const int *in, global int *out) {
    out[ID] = in[ID] + 1;
}

// launch 64 64 ints:16
kernel void bytes(global uchar *out) {
    local uchar tile[64];
    tile[LID] = LID; // with
    out[ID] = tile[LID ^ 1]; // data-race
}

// launch 64 64 ints:16 ints:64
kernel void ok_neighbouring_bytes_and_lanes(global uchar *out, global int4 *vectors) {
    out[ID] += 1;
    ((global int *)vectors)[ID] = ID;
}

// launch 128 64 ints:1
kernel void same_value(global int *flag) {
    *flag = 1; // note: data-race
}

// launch 128 64 ints:1
kernel void different_values(global int *flag) {
    *flag = ID == 100; // data-race
}

// launch 8x8 4x4 ints:64
kernel void ok_two_dimensions(global int *out) {
    local int tile[4][4];
    tile[get_local_id(1)][LID] = ID;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(1) * 8 + ID] = tile[LID][get_local_id(1)];
}

// launch 16 16 ints:16 local:64
kernel void copy_without_a_barrier(global int *data, local int *tile) {
    tile[LID] = LID; // with
    event_t copied = async_work_group_copy(data, tile, 16, 0); // data-race
    wait_group_events(1, &copied);
}
