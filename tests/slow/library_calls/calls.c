/* Makes the standard library's ordinary calls, checks what each did, and echoes its input. */
#include <assert.h>
#include <fcntl.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    FILE *input = fopen("/dev/stdin", "r"), *output = fopen("/dev/stdout", "w");
    FILE *spare = tmpfile();
    int status, byte;
    pid_t child = fork();
    if (child == 0) _exit(sleep(20));
    assert(kill(child, SIGTERM) == 0 && wait(&status) == child && WIFSIGNALED(status));
    assert(fputc('x', spare) == 'x' && fopen("/dev/stderr", "w") && fopen("/dev/null", "w"));
    assert(sem_open("/turns", O_CREAT | O_EXCL, 0600, 1) != SEM_FAILED);
    assert(system("echo true > a && chmod +x a && cp -p a b && touch b && ./b") == 0);
    assert(mkfifo("pipe", 0600) == 0);
    while ((byte = fgetc(input)) != EOF) fputc(byte, output);
    return 0;
}
