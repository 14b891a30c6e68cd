/* Preloaded, it appends each change to the folder $RECORD_FOLDER to the file $RECORD_TO, for disk.py. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void record(char kind, const char *path, int64_t offset, const void *data, int64_t size) {
    const char *folder = getenv("RECORD_FOLDER");
    if (strncmp(path, folder, strlen(folder))) return;
    int64_t header[] = {kind, offset, strlen(path), size};
    struct iovec parts[] = {{header, sizeof header}, {(void *)path, strlen(path)}, {(void *)data, size}};
    int log = REAL(open64)(getenv("RECORD_TO"), O_WRONLY | O_APPEND | O_CREAT, 0600);
    if (writev(log, parts, 3) < 0) abort();
    close(log);
}

static void record_open_file(char kind, int file, int64_t offset, const void *data, int64_t size) {
    char link[32], path[PATH_MAX] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) > 0) record(kind, path, offset, data, size);
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int file = REAL(open64)(path, flags, va_arg(rest, int));
    va_end(rest);
    if (file >= 0 && flags & O_CREAT) record_open_file('c', file, 0, "", 0);
    if (file >= 0 && flags & O_TRUNC) record_open_file('t', file, 0, "", 0);
    return file;
}

ssize_t pwrite64(int file, const void *data, size_t size, off64_t offset) {
    ssize_t written = REAL(pwrite64)(file, data, size, offset);
    if (written > 0) record_open_file('w', file, offset, data, written);
    return written;
}

ssize_t write(int file, const void *data, size_t size) {
    ssize_t written = REAL(write)(file, data, size);
    if (written > 0) record_open_file('w', file, lseek64(file, 0, SEEK_CUR) - written, data, written);
    return written;
}

int ftruncate64(int file, off64_t size) {
    int failed = REAL(ftruncate64)(file, size);
    if (!failed) record_open_file('t', file, size, "", 0);
    return failed;
}

/* The disk that counts is the rebuilt one, so the real one need not be waited for. */
int fsync(int file) {
    record_open_file('s', file, 0, "", 0);
    return 0;
}

int unlink(const char *path) {
    int failed = REAL(unlink)(path);
    if (!failed) record('u', path, 0, "", 0);
    return failed;
}

int rmdir(const char *path) {
    int failed = REAL(rmdir)(path);
    if (!failed) record('u', path, 0, "", 0);
    return failed;
}

int unlinkat(int folder, const char *name, int flags) {
    char link[32], path[PATH_MAX] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    int failed = REAL(unlinkat)(folder, name, flags);
    if (!failed && readlink(link, path, sizeof path / 2) > 0)
        record('u', strncat(strcat(path, "/"), name, NAME_MAX), 0, "", 0);
    return failed;
}

int mkdir(const char *path, mode_t mode) {
    int failed = REAL(mkdir)(path, mode);
    if (!failed) record('m', path, 0, "", 0);
    return failed;
}

/* So that files are copied by writes, which are recorded. */
ssize_t sendfile64(int to, int from, off64_t *offset, size_t size) {
    errno = EINVAL;
    return -1;
}

int rename(const char *from, const char *to) {
    int failed = REAL(rename)(from, to);
    if (!failed) record('r', from, 0, to, strlen(to));
    return failed;
}

int open(const char *, int, ...) __attribute__((alias("open64")));
ssize_t pwrite(int, const void *, size_t, off_t) __attribute__((alias("pwrite64")));
int ftruncate(int, off_t) __attribute__((alias("ftruncate64")));
int fdatasync(int) __attribute__((alias("fsync")));
