// Prints its process id, and then a line for each signal that it gets: the number, and the value
// that sigqueue gave it. With an argument it first leaves its process group.

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    (void)argv;
    sigset_t all;
    sigfillset(&all);
    // This one keeps its default action, which stops the process.
    sigdelset(&all, SIGTTIN);
    sigprocmask(SIG_BLOCK, &all, NULL);
    if (argc > 1) {
        setpgid(0, 0);
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%d\n", getpid());
    for (;;) {
        siginfo_t info;
        if (sigwaitinfo(&all, &info) > 0) {
            printf("%d %d\n", info.si_signo, info.si_code == SI_QUEUE ? info.si_value.sival_int : 0);
        }
    }
}
