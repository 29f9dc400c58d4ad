// Where the WebAssembly calls out to JavaScript.
#include "thorp/import.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(thorp_status, read_from_script, (const thorp_text* path, thorp_bytes* contents), {
    return Module["readFile"](path, contents);
})

EM_JS(int, is_terminal, (int descriptor), {
    return [process.stdin, process.stdout, process.stderr][descriptor]?.isTTY ? 1 : 0;
})
// clang-format on

/// Emscripten's own takes a pipe for a terminal. Only the command calls it, and so only in Node.
extern "C" int isatty(int descriptor) { return is_terminal(descriptor); }

/// Makes an import ask the TypeScript for the files that it names.
extern "C" void thorp_web_read_files(thorp_import_def* def) {
    def->reader.read = [](void* /*user*/, thorp_text path, thorp_bytes* contents) {
        return read_from_script(&path, contents);
    };
}
