// A program that confines itself, and then makes a mistake on a new thread. It releases all it has.

#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

static void *mistake(void *unused) {
    clCreateBuffer(context, 0, 0, NULL, NULL);
    return unused;
}

static void mistake_on_new_thread(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, mistake, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

static void changes_user(void) {
    CHECK(setuid(65534) == 0);
    mistake_on_new_thread();
}

static void changes_user_and_forks(void) {
    CHECK(setuid(65534) == 0);
    if (fork() == 0) {
        mistake(NULL);
        _exit(0);
    }
    CHECK(wait(NULL) > 0);
}

static void changes_root(void) {
    CHECK(chroot("/usr/share") == 0 && chdir("/") == 0);
    mistake_on_new_thread();
}

static void leaves_the_network(void) {
    CHECK(unshare(CLONE_NEWNET) == 0);
    mistake_on_new_thread();
}

static void has_no_descriptor(void) {
    struct rlimit none = {0, 0};
    CHECK(setrlimit(RLIMIT_NOFILE, &none) == 0);
    mistake_on_new_thread();
}

static void forbid_sockets(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, rules};
    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

static void has_no_socket(void) {
    forbid_sockets();
    mistake_on_new_thread();
}

static void has_no_socket_on_a_known_thread(void) {
    forbid_sockets();
    mistake(NULL);
}

static void tells_its_limit(void) {
    printf("at most %zu\n", device_size(CL_DEVICE_MAX_WORK_GROUP_SIZE));
    mistake(NULL);
}

int main(int argc, char **argv) {
    static const struct way ways[] = {
        WAY(changes_user), WAY(changes_user_and_forks), WAY(changes_root), WAY(leaves_the_network),
        WAY(has_no_descriptor), WAY(has_no_socket), WAY(has_no_socket_on_a_known_thread),
        WAY(tells_its_limit), {NULL, NULL},
    };
    if (getenv("AS_DAEMON") != NULL) {
        CHECK(daemon(1, 1) == 0);
        usleep(300000);
    }
    if (getenv("WITHOUT_SOCKETS") != NULL) {
        forbid_sockets();
    }
    go(ways, argc, argv);
    tear_down();
    return 0;
}
