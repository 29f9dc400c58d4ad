// What the TypeScript needs beside the C API: a function pointer, which it cannot make by itself.
#include "thorp/import.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(thorp_status, read_from_script, (const thorp_text* path, thorp_bytes* contents), {
    return Module["readFile"](path, contents);
})
// clang-format on

/// Makes an import ask the TypeScript for the files that it names.
extern "C" void thorp_web_read_files(thorp_import_def* def) {
    def->reader.read = [](void* /*user*/, thorp_text path, thorp_bytes* contents) {
        return read_from_script(&path, contents);
    };
}
