// Ways for a process to live and to end. The argument chooses one.

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

static void mistake(void) {
    clCreateBuffer(context, 0, 0, NULL, NULL);
}

static void repeats(void) {
    for (int i = 0; i < 1000; i++) {
        mistake();
    }
}

// Far more records than a ring holds.
static void floods(void) {
    for (int i = 0; i < 30000; i++) {
        OK(clRetainContext(context));
        OK(clReleaseContext(context));
    }
}

static void CL_CALLBACK raise_in_call(cl_program program, void *number) {
    (void)program;
    // The driver's compiler has put in a handler of its own.
    signal(*(int *)number, SIG_DFL);
    raise(*(int *)number);
}

// PoCL runs a build's callback before the call returns.
static void dies_in_build(int signal) {
    mistake();
    clBuildProgram(make_program("kernel void idle(void) {}"), 0, NULL, NULL, raise_in_call, &signal);
}

static void is_killed(void) {
    dies_in_build(SIGKILL);
}

static void crashes(void) {
    dies_in_build(SIGSEGV);
}

static void CL_CALLBACK exit_in_call(cl_program program, void *unused) {
    (void)program;
    (void)unused;
    exit(2);
}

static void exits_in_call(void) {
    clBuildProgram(make_program("kernel void idle(void) {}"), 0, NULL, NULL, exit_in_call, NULL);
}

// The kernel writes to address 8 of this very process, as it runs on the CPU.
static void kernel_faults(void) {
    const char *source = "kernel void stray(global int *none) { none[2] = 1; }";
    cl_kernel stray = make_kernel(build(source), "stray");
    OK(clSetKernelArg(stray, 0, sizeof(cl_mem), NULL));
    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueTask(queue, stray, 1, &gate, NULL));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    clFinish(queue);
}

static void forks(void) {
    int result;
    if (fork() == 0) {
        mistake();
        _exit(clFlush((cl_command_queue)context) == CL_INVALID_COMMAND_QUEUE ? 0 : 1);
    }
    CHECK(wait(&result) > 0 && result == 0);
    mistake();
}

// The child goes on making calls once its parent and the run are gone, and then says so.
static void is_outlived(void) {
    int ends[2];
    char byte = 0;
    pid_t parent = getpid();
    CHECK(pipe(ends) == 0);
    if (fork() != 0) {
        CHECK(read(ends[0], &byte, 1) == 1);
        return;
    }
    OK(clRetainContext(context));
    CHECK(write(ends[1], &byte, 1) == 1);
    const char *stand_ins = strtok(getenv("LD_LIBRARY_PATH"), ":");
    while (getppid() == parent || access(stand_ins, F_OK) == 0) {
        usleep(1000);
    }
    floods();
    mistake();
    puts("the child has finished");
    fflush(stdout);
    _exit(0);
}

static void closes_descriptors(void) {
    for (int descriptor = 3; descriptor < 256; descriptor++) {
        close(descriptor);
    }
    mistake();
}

static void awaits_signal(void) {
    sigset_t set;
    int signal;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    puts("ready");
    fflush(stdout);
    sigwait(&set, &signal);
    exit(40);
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(mistake), WAY(repeats), WAY(floods), WAY(is_killed), WAY(crashes), WAY(exits_in_call),
        WAY(kernel_faults), WAY(forks), WAY(closes_descriptors), WAY(awaits_signal),
        WAY(is_outlived), {NULL, NULL},
    };
    // Before the driver starts its threads, which inherit it.
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTERM);
    sigprocmask(SIG_BLOCK, &blocked, NULL);

    go(ways, argc, argv);
    tear_down();
    return 0;
}
