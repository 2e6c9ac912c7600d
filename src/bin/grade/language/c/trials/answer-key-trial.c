/* Runs beside a student's program, in C or C++, while changes to it are tried.
 *
 * Before the program's `main`, it reads its settings from a file if there is one. Otherwise it
 * serves requests, and forks for each. judge/program/runner/server.rs describes requests and
 * replies. It keeps away from `read`, `write` and `wait`, since students give their own functions
 * those names. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#define SETTINGS_FILE ".answer-key-trial"
#define MOST_LINES 65536
#define MOST_PARTS 256
#define MOST_ERROR_BYTES 65536
#define PAINTED_BYTES 65536
#define TEXT_OF(name) #name
#define SYMBOL(prefix, name) TEXT_OF(prefix) name

/* C++ does not let a program call `main` by that name. */
int answer_key_main(int, char **) __asm__(SYMBOL(__USER_LABEL_PREFIX__, "main"));

int answer_key_variant;
static long fuel, steps, most_output;
static int reports, paint;
static char is_marked[MOST_LINES];

static void put(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        struct iovec part = {(void *) bytes, length};
        ssize_t count = writev(descriptor, &part, 1);
        if (count <= 0) _exit(1);
        bytes += count;
        length -= (size_t) count;
    }
}

static void report(const char *what, long number) {
    char line[64];
    put(2, line, (size_t) snprintf(line, sizeof line, "answer-key-%s %ld\n", what, number));
}

void answer_key_step(void) {
    steps++;
    if (reports && (steps & (steps - 1)) == 0) report("steps", steps);
    /* There is no fuel yet while global objects are being made. */
    if (fuel > 0 && steps > fuel) {
        report("out-of-fuel", steps);
        _exit(1);
    }
}

void answer_key_mark(int line) {
    if (reports && line < MOST_LINES && !is_marked[line]) {
        is_marked[line] = 1;
        report("line", line);
    }
}

/* Gives the number of parts that follow, or -1 at the end of the requests. */
static int take_settings(FILE *request) {
    int parts;
    int count = fscanf(request, "%d %ld %d %d %ld %d", &answer_key_variant, &fuel, &reports, &paint,
                       &most_output, &parts);
    return count == 6 && parts < MOST_PARTS ? parts : -1;
}

static char *take_part(FILE *request, size_t *length) {
    char *part;
    if (fscanf(request, "%zu", length) != 1) _exit(1);
    fgetc(request);
    part = (char *) calloc(*length + 1, 1);
    if (fread(part, 1, *length, request) != *length) _exit(1);
    return part;
}

/* What a variable holds before it is given a value is then the same in every run. */
__attribute__((noinline)) static void paint_the_stack(void) {
    char stack[PAINTED_BYTES];
    memset(stack, paint, sizeof stack);
    __asm__ volatile("" : : "r"(stack) : "memory");
}

static int new_file(void) {
    char name[] = ".answer-key-XXXXXX";
    int descriptor = mkstemp(name);
    unlink(name);
    return descriptor;
}

static void empty(int file) {
    if (ftruncate(file, 0) != 0) _exit(1);
    lseek(file, 0, SEEK_SET);
}

static long size_of(int file, long most) {
    struct stat facts;
    fstat(file, &facts);
    return facts.st_size < most ? (long) facts.st_size : most;
}

static void reply(int status, const int *streams) {
    long output = size_of(streams[1], most_output), errors = size_of(streams[2], MOST_ERROR_BYTES);
    char *bytes = (char *) malloc((size_t) (64 + output + errors));
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    long header = sprintf(bytes, "%d %ld %ld\n", code, output, errors);
    if (pread(streams[1], bytes + header, (size_t) output, 0) != output) _exit(1);
    if (pread(streams[2], bytes + header + output, (size_t) errors, 0) != errors) _exit(1);
    put(1, bytes, (size_t) (header + output + errors));
    free(bytes);
}

static void run_program(int count, char **arguments, const int *streams) {
    /* This is for a loop that takes no steps, such as one made with `goto`. */
    struct itimerval backstop = {{0, 0}, {1 + fuel / 20000000, 0}};
    int stream;
    for (stream = 0; stream < 3; stream++) dup2(streams[stream], stream);
    setitimer(ITIMER_VIRTUAL, &backstop, NULL);
    paint_the_stack();
    exit(answer_key_main(count, arguments));
}

/* A program may overwrite its arguments. With no other pointer to them, a memory check would take
 * them for its leak. */
static char *volatile allocated[MOST_PARTS];

static void serve(char *program) {
    /* The program's own `stdin` stays unused, so that each run finds it as new. */
    FILE *requests = fdopen(dup(0), "r");
    int streams[3], parts, index, status;
    for (index = 0; index < 3; index++) streams[index] = new_file();
    while ((parts = take_settings(requests)) > 0) {
        /* The first part is the input. The program's name takes its place among the arguments. */
        char *arguments[MOST_PARTS + 1];
        size_t length;
        char *typed = take_part(requests, &length);
        pid_t child;
        for (index = 0; index < 3; index++) empty(streams[index]);
        put(streams[0], typed, length);
        lseek(streams[0], 0, SEEK_SET);
        free(typed);
        arguments[0] = program;
        for (index = 1; index < parts; index++) {
            allocated[index] = arguments[index] = take_part(requests, &length);
        }
        arguments[parts] = NULL;
        child = fork();
        if (child == 0) run_program(parts, arguments, streams);
        if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
        reply(status, streams);
        for (index = 1; index < parts; index++) free(arguments[index]);
    }
    _exit(0);
}

/* This file is linked last, so the program's own global objects have been made by now. */
__attribute__((constructor)) static void before_main(void) {
    static char name[] = "program";
    FILE *settings = fopen(SETTINGS_FILE, "r");
    if (settings == NULL) serve(name);
    take_settings(settings);
    fclose(settings);
    unlink(SETTINGS_FILE);
    paint_the_stack();
}
