// Calling the core, through its public API.
#pragma once

#include "realm/failure.hpp"
#include "thorp/handle.hpp"

namespace thorp::realm {

inline void check(thorp_status status) {
    if (status != THORP_OK) {
        throw Failure(status, thorp_last_error());
    }
}

inline std::string copy_of(thorp_bytes bytes) {
    return bytes.size > 0 ? std::string(static_cast<const char*>(bytes.data), bytes.size) : "";
}

using Window = Handle<thorp_reader, thorp_reader_end>;

inline Window window_on(thorp_world* world) {
    Window window;
    check(thorp_world_begin_read(world, 0, window.put()));
    return window;
}

inline int64_t time_of(thorp_world* world) {
    Initialised<thorp_view, thorp_view_init> view;
    check(thorp_world_copy_view(world, &view, nullptr, 0, sizeof(thorp_body)));
    return view.time_milliseconds;
}

} // namespace thorp::realm
