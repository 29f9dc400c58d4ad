#include "base/assert.hpp"

#include "base/context.hpp"

#include <cstdio>
#include <cstdlib>

namespace thorp {

void assertion_failed(const char* condition, const char* file, int line) {
    const ThreadContext* context = ThreadContext::current();
    std::fprintf(stderr, "%s:%d: in context '%s', thorp expected %s\n", file, line,
                 context != nullptr ? context->name().c_str() : "game", condition);
    std::abort();
}

} // namespace thorp
