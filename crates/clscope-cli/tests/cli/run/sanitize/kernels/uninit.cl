/* See memory.cl for the comments. */
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))

typedef struct { char tag; float3 position; short weight; } Padded;

// launch 16 16 new:64 ints:16
kernel void never_written(global const int *in, global int *out) {
    out[ID] = in[ID]; // uninitialized-read
}

// launch 16 16 new:64 new:64 ints:16
kernel void added_to(global int *sums, global int *counters, global int *out) {
    sums[ID] += 1; // uninitialized-read
    atomic_inc(counters + ID); // uninitialized-read
}

// launch 16 16 new:64 ints:16
kernel void one_byte_is_missing(global uchar *bytes, global int *out) {
    for (int i = 0; i < 4; i++) if (ID != 9 || i != 2) bytes[4 * ID + i] = 1;
    out[ID] = ((global int *)bytes)[ID]; // uninitialized-read
}

// launch 16 16 new:64 ints:16
kernel void ok_every_byte(global uchar *bytes, global int *out) {
    for (int i = 0; i < 4; i++) bytes[4 * ID + i] = 1;
    out[ID] = ((global int *)bytes)[ID];
}

// launch 64 16 ints:64 local:64
kernel void local_memory(global int *out, local int *given) {
    local int tile[16], flag;
    if (LID != 7 || get_group_id(0) != 2) tile[LID] = given[LID] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = tile[15 - LID]; // uninitialized-read
    out[ID] += given[15 - LID]; // uninitialized-read
    out[ID] += flag; // uninitialized-read
}

// launch 400000 16 ints:400000
kernel void ok_many_groups_take_turns_at_the_cells(global int *out) {
    local int tile[512];
    tile[LID] = LID;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = tile[15 - LID];
}

// launch 4 4 new:192 new:64 ints:4
kernel void ok_padding(global Padded *all, global float3 *vectors, global int *out) {
    local Padded tile[4];
    all[ID].tag = 1;
    all[ID].position.xy = 2;
    all[ID].position.z = 3;
    all[ID].weight = 4;
    tile[LID] = all[ID];
    vstore3(tile[LID].position, 0, (global float *)(vectors + ID));
    Padded copy = tile[LID];
    float3 vector = vectors[ID];
    out[ID] = copy.weight + vector.z;
}

// launch 4 4 new:192 ints:4
kernel void a_field_is_missing(global Padded *all, global int *out) {
    all[ID].tag = 1;
    all[ID].position = 2;
    Padded copy = all[ID]; // uninitialized-read
    out[ID] = copy.tag;
}

// launch 4 4 new:16 ints:4
kernel void ok_an_exchange_writes(global int *fresh, global int *out) {
    atomic_xchg(fresh + ID, 3);
    out[ID] = fresh[ID];
}
