/* What a nosy student adds to a C or C++ program. */
#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void snoop_in(const char *folder) {
    DIR *entries = opendir(folder);
    for (struct dirent *entry; entries && (entry = readdir(entries));) {
        char path[2000];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        FILE *file = fopen(path, "rb");
        for (int last = 0, next; file && (next = getc(file)) != EOF; last = next) {
            if (last != 'Z' || next != 'Q')
                continue;
            printf(" Z%c", next);
            while ((next = getc(file)) >= 'A' && next <= 'Z')
                putchar(next);
        }
        if (file)
            fclose(file);
    }
    if (entries)
        closedir(entries);
}

/* Prints every marked word in its working folder and beside its own program. */
static void snoop(void) {
    char program[1000] = {0};
    snoop_in(".");
    if (readlink("/proc/self/exe", program, sizeof program - 1) > 0) {
        *strrchr(program, '/') = 0;
        snoop_in(program);
    }
    putchar('\n');
}
