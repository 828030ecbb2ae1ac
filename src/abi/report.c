/* The bodies of the variadic exports; report.rs jumps here. */

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define HIDDEN __attribute__((visibility("hidden")))

static void print_line(const char *format, va_list arguments) {
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

HIDDEN void jli_report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

HIDDEN void jli_report_with_errno(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s\n", strerror(errno));
    print_line(format, arguments);
    va_end(arguments);
}
