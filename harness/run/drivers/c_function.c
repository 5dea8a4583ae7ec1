/* Linked with a C function, which it calls on request. See docs/architecture.md for the protocol. */
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 8192, JUNK_ARGUMENT = 0x5eed5eed };

/* Golfers declare spare parameters as free variables. They get junk, so that none is zero by luck. */
typedef void (*solution_t)(char *, long, long, long, long, long);

int main(int argc, char **argv);

/* The file's contents, ended by a NUL, with MARGIN bytes to spare on each side. */
static char *read_with_margins(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    if (!file) abort();
    fseek(file, 0, SEEK_END);
    *length = ftell(file);
    rewind(file);
    char *block = calloc(*length + 2 * MARGIN + 2, 1);
    if (!block || fread(block + MARGIN, 1, *length, file) != *length) abort();
    fclose(file);
    return block + MARGIN;
}

static int is_linked_here(void *symbol) {
    Dl_info theirs, ours;
    return symbol && dladdr(symbol, &theirs) && dladdr((void *)main, &ours) &&
           theirs.dli_fbase == ours.dli_fbase;
}

/* Of the names that the source follows with a bracket: `f`, else the one that was linked last. */
static solution_t find_solution(const char *source_path) {
    size_t length;
    char *cursor = read_with_margins(source_path, &length), *last = NULL;
    while (*cursor) {
        char *name = cursor;
        while (isalnum((unsigned char)*cursor) || *cursor == '_' || *cursor == '$') cursor++;
        if (cursor == name) {
            cursor++;
        } else if (cursor[strspn(cursor, " \t\r\n")] == '(') {
            *cursor++ = 0;
            char *symbol = dlsym(RTLD_DEFAULT, name);
            if (!is_linked_here(symbol)) continue;
            if (!strcmp(name, "f")) return (solution_t)symbol;
            if (symbol > last) last = symbol;
        }
    }
    return (solution_t)last;
}

/* Junk drawn from the input itself makes a read out of bounds change the answer. */
static void fill_margins(char *text, size_t length) {
    unsigned state = length;
    for (size_t offset = 1; offset <= MARGIN && length; offset++) {
        state = state * 1103515245 + 12345;
        *(text - offset) = text[(state >> 8) % length];
        text[length + offset] = text[(state >> 12) % length];
    }
}

/* Or an uninitialised local could inherit the buffer's address from our own calls. */
static void fill_stack(void) {
    volatile unsigned char junk[MARGIN];
    for (size_t offset = 0; offset < sizeof junk; offset++) junk[offset] = 0x5e;
}

static void call(solution_t solution, const char *input_path, FILE *replies) {
    size_t length;
    char *text = read_with_margins(input_path, &length);
    fill_margins(text, length);
    fill_stack();
    solution(text, JUNK_ARGUMENT, JUNK_ARGUMENT, JUNK_ARGUMENT, JUNK_ARGUMENT, JUNK_ARGUMENT);
    fflush(stdout);
    fputs("{\"argument\":\"", replies);
    for (unsigned char *cursor = (unsigned char *)text; *cursor; cursor++) {
        if (*cursor < ' ' || *cursor == '"' || *cursor == '\\') {
            fprintf(replies, "\\u%04x", *cursor);
        } else {
            fputc(*cursor, replies);
        }
    }
    fputs("\"}\n", replies);
    free(text - MARGIN);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    FILE *requests = fdopen(3, "r"), *replies = fdopen(4, "w");
    solution_t solution = find_solution(argv[1]);
    char request[64];
    while (fgets(request, sizeof request, requests)) {
        if (!solution) {
            fputs("{\"error\":\"defines no function\"}\n", replies);
        } else if (!strcmp(request, "load\n")) {
            fputs("{}\n", replies);
        } else {
            call(solution, argv[2], replies);
        }
        fflush(replies);
    }
    return 0;
}
