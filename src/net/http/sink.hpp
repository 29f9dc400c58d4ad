#pragma once

#include "net/error.hpp"
#include "thorp/source.h"

namespace thorp::net {

/// The longest that anything waits before it asks whether the file is still wanted.
constexpr int poll_milliseconds = 20;

/// The caller's `write` said to stop, so the caller needs no explanation.
class Stopped : public Failure {
public:
    explicit Stopped(thorp_status status) : Failure(status, "the fetch was stopped by 'write'") {}
};

/// The caller's end of a fetch. It is never given more than it asked for.
class Sink {
public:
    explicit Sink(const thorp_fetch& request) : request_(request) {}

    /// Throws if the file is no longer wanted.
    void poll() { write(""); }

    /// Throws if there is no room for so many more bytes.
    void expect(uint64_t bytes) const {
        if (bytes > request_.most_bytes - written_bytes_) {
            throw Failure(THORP_ERROR_BAD_INPUT, "the file is longer than " +
                                                     std::to_string(request_.most_bytes) +
                                                     " bytes");
        }
    }

    void write(std::string_view piece) {
        expect(piece.size());
        written_bytes_ += piece.size();
        const thorp_status status = request_.write(request_.sink, {piece.data(), piece.size()});
        if (status != THORP_OK) {
            throw Stopped(status);
        }
    }

private:
    const thorp_fetch& request_;
    uint64_t written_bytes_ = 0;
};

} // namespace thorp::net
