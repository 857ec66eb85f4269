// Every work-item changes every cell. None waits for another, so this cannot deadlock.
kernel void atomics(global const uint *values, volatile global uint *cells, global uint *tickets) {
    volatile local uint group_sum;
    uint value = values[get_global_id(0)];
    if (get_local_id(0) == 0)
        group_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&cells[0], value);
    atomic_max(&cells[1], value);
    atomic_xor(&cells[2], value);
    if (atomic_cmpxchg(&cells[3], 0u, 1u) == 0)
        atomic_inc(&cells[4]);
    tickets[get_global_id(0)] = atomic_inc(&cells[5]);
    atomic_add(&group_sum, value);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_add(&cells[6], group_sum);
}
