/* Echoes a line, to show that the toolchain works where it is confined. */
#include <stdio.h>

int main(void) {
    char line[80];
    return !fgets(line, sizeof line, stdin) || fputs(line, stdout) < 0;
}
