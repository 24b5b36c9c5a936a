#include "app/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "sim/memory.h"

static const char standard_input[] = "standard input";

static bool read_all(FILE *file, Span *text, Problem *problem)
{
    char *bytes = NULL;
    size_t length = 0;
    for (size_t wanted = 4096; !feof(file) && !ferror(file) && length <= MOST_SCENE_BYTES;) {
        bytes = memory_fit(bytes, wanted, 1);
        length += fread(bytes + length, 1, wanted - length, file);
        wanted = wanted < MOST_SCENE_BYTES ? 2 * wanted : MOST_SCENE_BYTES + 1;
    }
    *text = (Span){bytes, length};
    if (ferror(file))
        return problem_at(problem, 0, "%s; name a scene file", strerror(errno));
    return length <= MOST_SCENE_BYTES || problem_at(problem, 0, "too large; the limit is 64 MiB");
}

Source source_of_builtin(const Builtin *builtin)
{
    return (Source){.name = builtin->name, .builtin = builtin};
}

bool source_open(Source *source, const char *name, Problem *problem)
{
    const Builtin *builtin = name ? builtin_find(name) : &BUILTINS[0];
    if (!name || builtin) {
        *source = source_of_builtin(builtin);
        return true;
    }
    bool piped = strcmp(name, "-") == 0;
    *source = (Source){.name = piped ? standard_input : name};
    FILE *file = piped ? stdin : fopen(name, "r");
    if (!file)
        return problem_at(problem, 0, "%s; name a scene file, or a built-in from --list",
                          strerror(errno));
    source_note_version(source);
    bool read = read_all(file, &source->text, problem);
    if (!piped)
        fclose(file);
    if (!read)
        source_free(source);
    return read;
}

void source_free(Source *source)
{
    free((char *)source->text.start);
    source->text = (Span){NULL, 0};
}

bool source_is_plain_file(const Source *source)
{
    struct stat status;
    if (source->builtin || source->name == standard_input)
        return false;
    return stat(source->name, &status) != 0 || S_ISREG(status.st_mode);
}

bool source_is_at(const Source *source, const char *path)
{
    struct stat own, other;
    return source_is_plain_file(source) && stat(source->name, &own) == 0 &&
           stat(path, &other) == 0 && own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

static uint64_t version_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec +
           (uint64_t)status.st_size;
}

bool source_has_changed(const Source *source)
{
    return version_of(source->name) != source->version;
}

void source_note_version(Source *source)
{
    source->version = version_of(source->name);
}
