/* See memory.cl for the comments. */
#define LID ((int)get_local_id(0))

// launch 16 16 ints:64 local:64
kernel void ok_copies(global int *data, local int *tile) {
    event_t events[2];
    events[0] = async_work_group_copy(tile, data, 8, 0);
    events[1] = async_work_group_strided_copy(tile + 8, data + 8, 8, 3, 0);
    wait_group_events(2, events);
    int value = tile[15 - LID];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[LID] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    events[0] = async_work_group_strided_copy(data + 32, tile, 16, 2, 0);
    wait_group_events(1, events);
}

// launch 16 16 ints:16 local:64
kernel void copies_that_differ(global int *data, local int *tile) {
    event_t copied = async_work_group_copy(tile, data, LID ? 16 : 1, 0); // barrier-divergence
    wait_group_events(1, &copied);
}

// launch 16 16 ints:16 local:32
kernel void copy_too_long(global int *data, local int *tile) {
    event_t copied = async_work_group_copy(tile, data, 16, 0); // out-of-bounds-write
    wait_group_events(1, &copied);
}

// launch 16 16 ints:16 local:64
kernel void no_wait(global int *data, local int *tile) {
    async_work_group_copy(tile, data, 16, 0); // unwaited-copy
}

// launch 16 16
kernel void no_copy(void) {
    event_t none = 0;
    wait_group_events(1, &none); // wait-without-copy
}
