/* Makes AddressSanitizer work in the sandbox, and finds leaks in place of LeakSanitizer.
 *
 * The sandbox gives no /proc, from which the sanitizer would read its options and the bounds of
 * the stack, so both are given here. Nor does it give ptrace, which LeakSanitizer needs. So each
 * allocation is recorded through a hook. When the program ends, a block is a leak if no chain of
 * pointers leads to it from a variable that still exists. That is LeakSanitizer's rule too, and
 * it leaves out what the C and C++ libraries keep for themselves.
 *
 * This is compiled with the assignment's flags, so it is valid as C89 and as C++. It sorts and
 * searches by hand, because a student's own qsort or bsearch would replace the library's.
 */
#pragma GCC system_header

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <link.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef __cplusplus
extern "C" {
#endif

/* GCC does not install the header that declares these. */
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
int __sanitizer_get_ownership(const volatile void *);
size_t __sanitizer_get_allocated_size(const volatile void *);

extern void *__libc_stack_end;
extern char __libc_single_threaded __attribute__((weak));
void __real_exit(int);

/* The search reads the gaps between variables, which the sanitizer would report. */
#define UNCHECKED __attribute__((no_sanitize_address))

#define MOST_BLOCKS ((size_t)1 << 26)
#define MOST_STACK_BYTES ((size_t)1 << 26)

struct block {
    char *start;
    size_t size;
    int is_reached;
    struct block *next_to_search;
};

/* Some of these have been freed since, and an address that was used again is there twice. */
static struct block *blocks;
static size_t block_count;
static size_t count_at_next_tidy = 1 << 16;
static struct block *to_search;

/* The end of the stack that was in use when the program called exit, if it did. */
static char *stack_at_exit;

/* The signal of an abort cannot be taken for an exit status that a case expects. An allocation
 * that is too large fails as it does without the sanitizer. */
UNCHECKED const char *__asan_default_options(void) {
    return "detect_leaks=0:abort_on_error=1:handle_sigill=1:detect_stack_use_after_return=1:"
           "allocator_may_return_null=1:max_allocation_size_mb=2048:quarantine_size_mb=16:"
           "print_legend=0:color=never";
}

/* A program with threads is not searched: their stacks cannot be seen from here. */
UNCHECKED static int has_had_threads(void) {
    return &__libc_single_threaded != NULL && !__libc_single_threaded;
}

/* Shell's sort, by address. */
UNCHECKED static void sort_blocks(void) {
    size_t gap, next, place;
    for (gap = block_count / 3 + 1; gap > 0; gap = gap == 1 ? 0 : gap / 3 + 1) {
        for (next = gap; next < block_count; next++) {
            struct block moved = blocks[next];
            for (place = next; place >= gap && blocks[place - gap].start > moved.start;) {
                blocks[place] = blocks[place - gap];
                place -= gap;
            }
            blocks[place] = moved;
        }
    }
}

/* Leaves each block that is still allocated once, in the order of their addresses. */
UNCHECKED static void tidy_blocks(void) {
    size_t index, kept = 0;
    for (index = 0; index < block_count; index++) {
        if (__sanitizer_get_ownership(blocks[index].start)) {
            blocks[kept++] = blocks[index];
        }
    }
    block_count = kept;
    sort_blocks();
    kept = 0;
    for (index = 0; index < block_count; index++) {
        if (kept == 0 || blocks[index].start != blocks[kept - 1].start) {
            blocks[kept] = blocks[index];
            blocks[kept].size = __sanitizer_get_allocated_size(blocks[kept].start);
            kept++;
        }
    }
    block_count = kept;
}

UNCHECKED static void on_allocation(const volatile void *start, size_t size) {
    if (has_had_threads() || block_count == MOST_BLOCKS) {
        return;
    }
    blocks[block_count].start = (char *)start;
    blocks[block_count].size = size;
    block_count++;
    if (block_count == count_at_next_tidy) {
        tidy_blocks();
        count_at_next_tidy += 2 * block_count;
    }
}

/* The sanitizer takes the hooks only as a pair. */
UNCHECKED static void on_free(const volatile void *start) {}

/* Without the stack's bounds, a C++ exception would leave marks that cause false reports. */
UNCHECKED static void declare_stack(void) {
    struct rlimit limit;
    size_t size = MOST_STACK_BYTES;
    size_t top = ((size_t)__libc_stack_end | 4095) + 1;
    void *fake_stack = NULL;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < size) {
        size = limit.rlim_cur;
    }
    __sanitizer_start_switch_fiber(&fake_stack, (void *)(top - size), size);
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
}

UNCHECKED __attribute__((constructor(101))) static void start_checking(void) {
    void *room = mmap(NULL, MOST_BLOCKS * sizeof(struct block), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (room == MAP_FAILED) {
        perror("the memory check cannot start");
        abort();
    }
    blocks = (struct block *)room;
    declare_stack();
    __sanitizer_install_malloc_and_free_hooks(on_allocation, on_free);
}

/* The block that an address points into, or just past. */
UNCHECKED static struct block *block_at(char *address) {
    size_t low = 0, high = block_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (blocks[middle].start <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low > 0 && address <= blocks[low - 1].start + blocks[low - 1].size) {
        return &blocks[low - 1];
    }
    return NULL;
}

/* Marks the blocks that the words in some memory point to. Any word may be a pointer. */
UNCHECKED static void mark_from(char *start, char *end) {
    char **word = (char **)(((size_t)start + sizeof(char *) - 1) & ~(sizeof(char *) - 1));
    for (; (char *)(word + 1) <= end; word++) {
        struct block *block = block_at(*word);
        if (block != NULL && !block->is_reached) {
            block->is_reached = 1;
            block->next_to_search = to_search;
            to_search = block;
        }
    }
}

UNCHECKED static void mark_from_marked_blocks(void) {
    while (to_search != NULL) {
        struct block *block = to_search;
        to_search = block->next_to_search;
        mark_from(block->start, block->start + block->size);
    }
}

UNCHECKED static int is_sanitizer(const char *path) {
    for (; *path != '\0'; path++) {
        if (path[0] == 'a' && path[1] == 's' && path[2] == 'a' && path[3] == 'n') {
            return 1;
        }
    }
    return 0;
}

/* The sanitizer's own variables point to blocks that the program has lost. */
UNCHECKED static int mark_from_globals(struct dl_phdr_info *module, size_t size, void *unused) {
    int index;
    if (is_sanitizer(module->dlpi_name)) {
        return 0;
    }
    for (index = 0; index < module->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[index];
        char *start = NULL;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            start = (char *)(module->dlpi_addr + segment->p_vaddr);
        } else if (segment->p_type == PT_TLS) {
            start = (char *)module->dlpi_tls_data;
        }
        if (start != NULL) {
            mark_from(start, start + segment->p_memsz);
        }
    }
    return 0;
}

/* The sanitizer keeps some local variables off the stack, which then points to them. */
UNCHECKED static void mark_from_stack(char *start, char *end) {
    void *fake_stack = __asan_get_current_fake_stack();
    void **word;
    mark_from(start, end);
    for (word = (void **)start; (char *)word < end; word++) {
        void *frame_start, *frame_end;
        if (__asan_addr_is_in_fake_stack(fake_stack, *word, &frame_start, &frame_end)) {
            mark_from((char *)frame_start, (char *)frame_end);
        }
    }
}

UNCHECKED __attribute__((noinline)) static void remember_stack(void) {
    stack_at_exit = (char *)__builtin_frame_address(0);
}

/* The linker sends the program's own calls of exit here. Its local variables then still exist,
 * which they do not once main has returned. */
UNCHECKED void __wrap_exit(int status) {
    __builtin_unwind_init();
    remember_stack();
    __real_exit(status);
    __builtin_trap();
}

/* Of the lost blocks, one that no other points to, such as the head of a list. */
UNCHECKED static struct block *first_cause(struct block *first_lost) {
    struct block *block;
    for (block = first_lost; block < blocks + block_count; block++) {
        if (!block->is_reached) {
            mark_from(block->start, block->start + block->size);
            mark_from_marked_blocks();
        }
    }
    for (block = first_lost; block < blocks + block_count; block++) {
        if (!block->is_reached) {
            return block;
        }
    }
    return first_lost;
}

/* This priority puts it after the program's own destructors and exit handlers. */
UNCHECKED __attribute__((destructor(101))) static void report_leaks(void) {
    size_t index;
    if (has_had_threads()) {
        return;
    }
    tidy_blocks();
    dl_iterate_phdr(mark_from_globals, NULL);
    if (stack_at_exit != NULL) {
        mark_from_stack(stack_at_exit, (char *)__libc_stack_end);
    }
    mark_from_marked_blocks();
    for (index = 0; index < block_count; index++) {
        if (!blocks[index].is_reached) {
            char *lost = first_cause(&blocks[index])->start;
            fflush(NULL);
            fputs("\nERROR: AddressSanitizer: memory-leak\n", stderr);
            __asan_describe_address(lost);
            abort();
        }
    }
}

#ifdef __cplusplus
}
#endif
