/* The end of a harness: it runs the case whose index is the first argument.
 * The student's code may have any name for itself, so this uses no function of the library. */
#ifdef __cplusplus
extern "C"
#endif
int __wrap_main(int argc, char **argv) {
    static int (*const answer_key_cases[])(int, char **) = {CASE_FUNCTIONS, 0};
    int answer_key_index = 0;
    const char *answer_key_digit;
    for (answer_key_digit = argv[1]; *answer_key_digit != '\0'; answer_key_digit++) {
        answer_key_index = 10 * answer_key_index + (*answer_key_digit - '0');
    }
    /* The case sees the program's name, and then its own arguments. */
    argv[1] = argv[0];
    return answer_key_cases[answer_key_index](argc - 1, argv + 1);
}
