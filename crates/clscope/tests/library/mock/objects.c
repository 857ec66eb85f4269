/* An installable client driver with objects, for what no real driver at hand does: OpenCL 1.0,
 * OpenGL sharing, and binaries that differ between devices. It runs nothing.
 *
 * VERSION is 10, 12 or 20. The dispatch table holds only the functions of that version, so a call
 * to a newer one, or to one that it replaced, crashes as it would on an old driver.
 * With FEW_SIZES it gives fewer binary sizes than devices, as PoCL can. */

#include <CL/cl_icd.h>
#include <stdlib.h>
#include <string.h>

/* Most functions ignore most of what they are given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TAIL cl_uint waits, const cl_event *wait_list, cl_event *event

enum { DEVICES = 3, GL_TEXTURE_3D = 0x806F };

/* Every object is a list of the answers that it gives. */
struct object {
    const cl_icd_dispatch *dispatch;
    struct answer {
        cl_uint property;
        size_t size;
        char bytes[128];
    } answers[16];
    size_t count;
    cl_uint gl_type, gl_name;
    char *contents;
};

static const cl_icd_dispatch dispatch;
static struct object *platform, *devices[DEVICES];
static void *the_context;

static const char *const binaries[DEVICES] = {"short", "", "a much longer binary"};

static void *make(cl_int *status)
{
    struct object *object = calloc(1, sizeof *object);
    if (!object)
        abort();
    object->dispatch = &dispatch;
    if (status)
        *status = CL_SUCCESS;
    return object;
}

static void put(void *handle, cl_uint property, const void *bytes, size_t size)
{
    struct object *object = handle;
    size_t at = 0;
    while (at < object->count && object->answers[at].property != property)
        at++;
    if (at == COUNT(object->answers) || size > sizeof object->answers->bytes)
        abort();
    object->count += at == object->count;
    struct answer *answer = &object->answers[at];
    answer->property = property;
    answer->size = size;
    memcpy(answer->bytes, bytes, size);
}

#define PUT(object, property, type, ...) \
    put(object, property, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))
#define PUT_TEXT(object, property, text) put(object, property, text, strlen(text) + 1)

static cl_int get(void *handle, cl_uint property, size_t capacity, void *value, size_t *size)
{
    const struct object *object = handle;
    for (size_t i = 0; i < object->count; i++) {
        const struct answer *answer = &object->answers[i];
        if (answer->property != property || (value && capacity < answer->size))
            continue;
        if (value)
            memcpy(value, answer->bytes, answer->size);
        if (size)
            *size = answer->size;
        return CL_SUCCESS;
    }
    return CL_INVALID_VALUE;
}

/* Objects are never freed, and every command is complete at once. */
static cl_int succeed(void *object)
{
    return CL_SUCCESS;
}

static cl_int complete(cl_command_queue queue, cl_command_type command, cl_event *event)
{
    *event = make(NULL);
    PUT(*event, CL_EVENT_COMMAND_TYPE, cl_command_type, command);
    PUT(*event, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, CL_COMPLETE);
    PUT(*event, CL_EVENT_COMMAND_QUEUE, void *, queue);
    PUT(*event, CL_EVENT_REFERENCE_COUNT, cl_uint, 1);
    return CL_SUCCESS;
}

static cl_int get_platforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    const char *version = VERSION == 10 ? "OpenCL 1.0 " : VERSION == 12 ? "OpenCL 1.2 " : "OpenCL 2.0 ";
    if (!platform) {
        platform = make(NULL);
        PUT_TEXT(platform, CL_PLATFORM_NAME, "Mock with objects");
        PUT_TEXT(platform, CL_PLATFORM_VERSION, version);
        PUT_TEXT(platform, CL_PLATFORM_EXTENSIONS, "cl_khr_icd");
        PUT_TEXT(platform, CL_PLATFORM_ICD_SUFFIX_KHR, "MOCK");
        for (size_t i = 0; i < DEVICES; i++) {
            devices[i] = make(NULL);
            PUT_TEXT(devices[i], CL_DEVICE_NAME, "Mock device");
            PUT_TEXT(devices[i], CL_DEVICE_VERSION, version);
            PUT_TEXT(devices[i], CL_DEVICE_EXTENSIONS, "cl_khr_gl_sharing cl_khr_il_program cl_khr_subgroups");
            PUT(devices[i], CL_DEVICE_PLATFORM, void *, platform);
            if (VERSION >= 12)
                PUT_TEXT(devices[i], CL_DEVICE_IL_VERSION, "SPIR-V_1.0");
        }
    }
    if (platforms)
        *platforms = (cl_platform_id)platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

static cl_int get_devices(cl_platform_id id, cl_device_type type, cl_uint capacity,
                          cl_device_id *found, cl_uint *count)
{
    for (size_t i = 0; found && i < capacity && i < DEVICES; i++)
        found[i] = (cl_device_id)devices[i];
    if (count)
        *count = DEVICES;
    return CL_SUCCESS;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *members, void *notify, void *data, cl_int *status)
{
    size_t length = 0;
    while (properties[length])
        length += 2;
    the_context = make(status);
    put(the_context, CL_CONTEXT_PROPERTIES, properties, (length + 1) * sizeof *properties);
    put(the_context, CL_CONTEXT_DEVICES, members, count * sizeof *members);
    PUT(the_context, CL_CONTEXT_REFERENCE_COUNT, cl_uint, 1);
    return the_context;
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *status)
{
    cl_command_queue queue = make(status);
    PUT(queue, CL_QUEUE_CONTEXT, void *, context);
    PUT(queue, CL_QUEUE_DEVICE, void *, device);
    PUT(queue, CL_QUEUE_PROPERTIES, cl_command_queue_properties, properties);
    return queue;
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                                 cl_filter_mode filter, cl_int *status)
{
    cl_sampler sampler = make(status);
    PUT(sampler, CL_SAMPLER_NORMALIZED_COORDS, cl_bool, normalized);
    PUT(sampler, CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode, addressing);
    PUT(sampler, CL_SAMPLER_FILTER_MODE, cl_filter_mode, filter);
    return sampler;
}

static struct object *create_memory(cl_context context, cl_mem_object_type type, cl_int *status)
{
    struct object *memory = make(status);
    PUT(memory, CL_MEM_CONTEXT, void *, context);
    PUT(memory, CL_MEM_TYPE, cl_mem_object_type, type);
    return memory;
}

static void *create_buffer(cl_context context, cl_mem_flags flags, size_t size, const void *host,
                           cl_int *status)
{
    struct object *buffer = create_memory(context, CL_MEM_OBJECT_BUFFER, status);
    PUT(buffer, CL_MEM_SIZE, size_t, size);
    buffer->contents = calloc(1, size);
    if (buffer->contents && host)
        memcpy(buffer->contents, host, size);
    return buffer;
}

static void *create_image_3d(cl_context context, cl_mem_flags flags, const void *format, size_t width,
                             size_t height, size_t depth, size_t row, size_t slice, void *host,
                             cl_int *status)
{
    void *image = create_memory(context, depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D, status);
    PUT(image, CL_IMAGE_WIDTH, size_t, width);
    PUT(image, CL_IMAGE_HEIGHT, size_t, height);
    PUT(image, CL_IMAGE_DEPTH, size_t, depth);
    return image;
}

static void *create_image_2d(cl_context context, cl_mem_flags flags, const void *format, size_t width,
                             size_t height, size_t row, void *host, cl_int *status)
{
    return create_image_3d(context, flags, format, width, height, 0, row, 0, host, status);
}

static void *share(struct object *memory, cl_uint type, cl_uint name)
{
    memory->gl_type = type;
    memory->gl_name = name;
    return memory;
}

static void *from_gl_buffer(cl_context context, cl_mem_flags flags, cl_uint name, cl_int *status)
{
    return share(create_buffer(context, flags, 64, NULL, status), CL_GL_OBJECT_BUFFER, name);
}

static void *from_gl_renderbuffer(cl_context context, cl_mem_flags flags, cl_uint name, cl_int *status)
{
    return share(create_memory(context, CL_MEM_OBJECT_IMAGE2D, status), CL_GL_OBJECT_RENDERBUFFER, name);
}

static void *from_gl_texture(cl_context context, cl_mem_flags flags, cl_uint target, cl_int level,
                             cl_uint name, cl_int *status)
{
    const int is_3d = target == GL_TEXTURE_3D;
    struct object *image = create_memory(context, is_3d ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D, status);
    PUT(image, CL_GL_TEXTURE_TARGET, cl_uint, target);
    PUT(image, CL_GL_MIPMAP_LEVEL, cl_int, level);
    return share(image, is_3d ? CL_GL_OBJECT_TEXTURE3D : CL_GL_OBJECT_TEXTURE2D, name);
}

static void *from_gl_texture_2d(cl_context context, cl_mem_flags flags, cl_uint target, cl_int level,
                                cl_uint name, cl_int *status)
{
    *status = CL_INVALID_VALUE;
    return target == GL_TEXTURE_3D ? NULL : from_gl_texture(context, flags, target, level, name, status);
}

static void *from_gl_texture_3d(cl_context context, cl_mem_flags flags, cl_uint target, cl_int level,
                                cl_uint name, cl_int *status)
{
    *status = CL_INVALID_VALUE;
    return target != GL_TEXTURE_3D ? NULL : from_gl_texture(context, flags, target, level, name, status);
}

static cl_int get_gl_object(const struct object *memory, cl_uint *type, cl_uint *name)
{
    *type = memory->gl_type;
    *name = memory->gl_name;
    return memory->gl_type ? CL_SUCCESS : CL_INVALID_GL_OBJECT;
}

static cl_int acquire_gl(cl_command_queue queue, cl_uint count, struct object *const *objects, TAIL)
{
    for (size_t i = 0; i < count; i++)
        if (!objects[i]->gl_type)
            return CL_INVALID_GL_OBJECT;
    return complete(queue, CL_COMMAND_ACQUIRE_GL_OBJECTS, event);
}

static cl_int release_gl(cl_command_queue queue, cl_uint count, const cl_mem *objects, TAIL)
{
    return complete(queue, CL_COMMAND_RELEASE_GL_OBJECTS, event);
}

static cl_int read_buffer(cl_command_queue queue, const struct object *buffer, cl_bool blocking,
                          size_t offset, size_t size, void *host, TAIL)
{
    memcpy(host, buffer->contents + offset, size);
    return complete(queue, CL_COMMAND_READ_BUFFER, event);
}

static cl_int copy_buffer(cl_command_queue queue, const struct object *source, struct object *target,
                          size_t from, size_t to, size_t size, TAIL)
{
    memcpy(target->contents + to, source->contents + from, size);
    return complete(queue, CL_COMMAND_COPY_BUFFER, event);
}

static cl_int marker(cl_command_queue queue, cl_event *event)
{
    return complete(queue, CL_COMMAND_MARKER, event);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    return CL_SUCCESS;
}

static cl_int enqueue_wait(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    return count ? CL_SUCCESS : CL_INVALID_VALUE;
}

static void *create_program(cl_context context, cl_uint count, const char **strings,
                            const size_t *lengths, cl_int *status)
{
    size_t sizes[DEVICES];
    for (size_t i = 0; i < DEVICES; i++)
        sizes[i] = strlen(binaries[i]);
    void *program = make(status);
    PUT(program, CL_PROGRAM_CONTEXT, void *, context);
    put(program, CL_PROGRAM_DEVICES, devices, sizeof devices);
#ifdef FEW_SIZES
    put(program, CL_PROGRAM_BINARY_SIZES, sizes, sizeof *sizes);
#else
    put(program, CL_PROGRAM_BINARY_SIZES, sizes, sizeof sizes);
#endif
    return program;
}

static void *create_program_with_il(cl_context context, const void *il, size_t size, cl_int *status)
{
    void *program = create_program(context, 0, NULL, NULL, status);
    put(program, CL_PROGRAM_IL, il, size);
    return program;
}

/* With the option -DFAIL the last device fails, in words that no compiler uses. With
 * -DNO_PARAMETERS it fails as NVIDIA does, when argument information is asked for. */
static cl_int build(void *program, cl_uint count, const cl_device_id *chosen, const char *options,
                    void *notify, void *data)
{
    const int is_bad_ptx = strstr(options, "-DNO_PARAMETERS") && strstr(options, "-cl-kernel-arg-info");
    const int fails = is_bad_ptx || strstr(options, "-DFAIL");
    PUT(program, CL_PROGRAM_BUILD_STATUS, cl_build_status, fails ? CL_BUILD_ERROR : CL_BUILD_SUCCESS);
    PUT_TEXT(program, CL_PROGRAM_BUILD_OPTIONS, options);
    put(program, CL_PROGRAM_BUILD_LOG, "out of\0registers\n\0", 19);
    if (is_bad_ptx)
        PUT_TEXT(program, CL_PROGRAM_BUILD_LOG, "ptxas fatal   : Ptx assembly aborted due to errors");
    return fails ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

static cl_int get_program_info(void *program, cl_uint property, size_t capacity, void *value, size_t *size)
{
    if (property != CL_PROGRAM_BINARIES)
        return get(program, property, capacity, value, size);
    char **places = value;
    for (size_t i = 0; i < DEVICES; i++)
        if (places[i])
            memcpy(places[i], binaries[i], strlen(binaries[i]));
    return CL_SUCCESS;
}

static cl_int get_build_info(void *program, const void *device, cl_uint property, size_t capacity,
                             void *value, size_t *size)
{
    const cl_int status = get(program, property, capacity, value, size);
    if (property == CL_PROGRAM_BUILD_STATUS && value && device != devices[DEVICES - 1])
        *(cl_build_status *)value = CL_BUILD_SUCCESS;
    return status;
}

/* Every kernel takes a buffer and then a long. */
static void *create_kernel(cl_program program, const char *name, cl_int *status)
{
    void *kernel = make(status);
    PUT_TEXT(kernel, CL_KERNEL_FUNCTION_NAME, name);
    PUT(kernel, CL_KERNEL_NUM_ARGS, cl_uint, 2);
    PUT(kernel, CL_KERNEL_CONTEXT, void *, the_context);
    PUT(kernel, CL_KERNEL_PROGRAM, void *, program);
    return kernel;
}

/* As real drivers do, it follows whatever it is given for a buffer. */
static cl_int set_arg(cl_kernel kernel, cl_uint index, size_t size, struct object *const *value)
{
    if (size != 8)
        return CL_INVALID_ARG_SIZE;
    if (index == 1)
        return value ? CL_SUCCESS : CL_INVALID_ARG_VALUE;
    return !value || !*value || (*value)->contents ? CL_SUCCESS : CL_INVALID_MEM_OBJECT;
}

/* Sub-groups have 8 work-items. */
static cl_int get_sub_group_info(cl_kernel kernel, cl_device_id device, cl_uint property,
                                 size_t input_size, const size_t *local, size_t capacity,
                                 size_t *value, size_t *size)
{
    *value = (*local + 7) / 8;
    return property == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE ? CL_SUCCESS : CL_INVALID_VALUE;
}

static void *find_for_platform(cl_platform_id id, const char *name)
{
    if (strcmp(name, "clCreateProgramWithILKHR") == 0)
        return (void *)create_program_with_il;
    return strcmp(name, "clGetKernelSubGroupInfoKHR") == 0 ? (void *)get_sub_group_info : NULL;
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)get_platforms;
    return strcmp(name, "clGetPlatformInfo") == 0 ? (void *)get : NULL;
}

/* Handles of every type are one here, so the functions' types differ from the table's. */
#define ANY(function) (void *)(function)
#define BEFORE(version, function) (VERSION < (version) ? ANY(function) : NULL)
#define SINCE(version, function) (VERSION >= (version) ? ANY(function) : NULL)
#define COUNTED(Type) .clRetain##Type = ANY(succeed), .clRelease##Type = ANY(succeed)

static const cl_icd_dispatch dispatch = {
    COUNTED(Context), COUNTED(CommandQueue), COUNTED(MemObject), COUNTED(Sampler),
    COUNTED(Program), COUNTED(Kernel), COUNTED(Event),
    .clGetPlatformInfo = ANY(get), .clGetDeviceInfo = ANY(get), .clGetContextInfo = ANY(get),
    .clGetCommandQueueInfo = ANY(get), .clGetMemObjectInfo = ANY(get), .clGetImageInfo = ANY(get),
    .clGetSamplerInfo = ANY(get), .clGetKernelInfo = ANY(get), .clGetEventInfo = ANY(get),
    .clGetEventProfilingInfo = ANY(get), .clGetGLTextureInfo = ANY(get),
    .clGetDeviceIDs = get_devices,
    .clCreateContext = ANY(create_context),
    .clCreateCommandQueue = BEFORE(20, create_queue),
    .clCreateSampler = BEFORE(20, create_sampler),
    .clCreateBuffer = ANY(create_buffer),
    .clCreateImage2D = BEFORE(12, create_image_2d),
    .clCreateImage3D = BEFORE(12, create_image_3d),
    .clCreateFromGLBuffer = ANY(from_gl_buffer),
    .clCreateFromGLRenderbuffer = ANY(from_gl_renderbuffer),
    .clCreateFromGLTexture2D = BEFORE(12, from_gl_texture_2d),
    .clCreateFromGLTexture3D = BEFORE(12, from_gl_texture_3d),
    .clCreateFromGLTexture = SINCE(12, from_gl_texture),
    .clGetGLObjectInfo = ANY(get_gl_object),
    .clEnqueueAcquireGLObjects = ANY(acquire_gl),
    .clEnqueueReleaseGLObjects = release_gl,
    .clEnqueueReadBuffer = ANY(read_buffer),
    .clEnqueueCopyBuffer = ANY(copy_buffer),
    .clEnqueueMarker = BEFORE(12, marker),
    .clEnqueueBarrier = BEFORE(12, succeed),
    .clEnqueueWaitForEvents = BEFORE(12, enqueue_wait),
    .clWaitForEvents = wait_for_events,
    .clCreateProgramWithSource = ANY(create_program),
    .clBuildProgram = ANY(build),
    .clGetProgramInfo = ANY(get_program_info),
    .clGetProgramBuildInfo = ANY(get_build_info),
    .clCreateKernel = ANY(create_kernel),
    .clSetKernelArg = ANY(set_arg),
    .clGetKernelSubGroupInfoKHR = SINCE(20, get_sub_group_info),
    .clGetExtensionFunctionAddressForPlatform = SINCE(12, find_for_platform),
};
