#include "runtime/streaming/fetching.hpp"

#include "base/context.hpp"

#include <chrono>
#include <thread>

namespace thorp {

namespace {

constexpr size_t max_cause_bytes = 512;

/// Gathers what a source writes. No exception may pass through the game's hook.
struct Sink {
    const PackedFile& file;
    const std::atomic<bool>& is_cancelled;
    Bytes bytes{};
    std::array<char, max_cause_bytes + 1> cause{};
    bool is_too_long = false;

    thorp_status write(std::span<const uint8_t> piece) noexcept {
        is_too_long = is_too_long || piece.size() > file.size - bytes.size();
        if (is_too_long || is_cancelled) {
            return is_too_long ? THORP_ERROR_BAD_INPUT : THORP_ERROR_BUSY;
        }
        try {
            bytes.insert(bytes.end(), piece.begin(), piece.end());
            return THORP_OK;
        } catch (const std::exception&) {
            explain("memory ran out");
            return THORP_ERROR_OUT_OF_MEMORY;
        }
    }

    void explain(std::string_view why) noexcept {
        why = is_utf8(why) ? shortened(why, max_cause_bytes) : "";
        *std::copy(why.begin(), why.end(), cause.begin()) = '\0';
    }
};

bool ask_hook(const PackSource& source, uint32_t attempt, Sink& sink) {
    const String path = sink.file.path();
    const String hash = hexadecimal_of(sink.file.hash);
    const auto write = [](void* target, thorp_bytes piece) {
        const auto size = static_cast<size_t>(piece.data != nullptr ? piece.size : 0);
        return static_cast<Sink*>(target)->write({static_cast<const uint8_t*>(piece.data), size});
    };
    const auto explain = [](void* target, thorp_text cause) {
        static_cast<Sink*>(target)->explain(
            {cause.data, static_cast<size_t>(cause.data != nullptr ? cause.size : 0)});
    };
    const thorp_fetch request{sizeof request,
                              attempt,
                              {path.data(), path.size()},
                              {hash.data(), hash.size()},
                              sink.file.size,
                              &sink,
                              write,
                              explain};
    try {
        return source.fetch(source.user, &request) == THORP_OK;
    } catch (...) {
        sink.explain("the source threw an exception");
        return false;
    }
}

bool ask_source(const PackSource& source, uint32_t attempt, Sink& sink) {
    if (source.fetch != nullptr) {
        return ask_hook(source, attempt, sink);
    }
    sink.explain(source.folder ? "it is missing, or cannot be read"
                               : "the town has no source of files");
    return source.folder &&
           system::read_file(
               concat(*source.folder, source.folder->empty() ? "" : "/", sink.file.path()),
               [&](std::span<const uint8_t> piece) { return sink.write(piece) == THORP_OK; });
}

Bytes fetch_checked(const PackSource& source, const PackedFile& file, uint32_t attempt,
                    const std::atomic<bool>& is_cancelled) {
    const ProfileScope profile("fetching");
    Sink sink{file, is_cancelled};
    const bool has_come = ask_source(source, attempt, sink);
    require(!sink.is_too_long, "it is longer than the manifest says");
    require(has_come,
            sink.cause[0] != '\0' ? std::string_view(sink.cause.data()) : "the source failed");
    require(sink.bytes.size() == file.size, "it is cut short");
    require(sha256_of(sink.bytes) == file.hash, "it is damaged: its SHA-256 does not match");
    sink.bytes.shrink_to_fit();
    return std::move(sink.bytes);
}

} // namespace

Fetched fetch_file(const Town& town, uint32_t zone, uint32_t file, uint32_t attempt,
                   const std::atomic<bool>& is_cancelled) {
    const ProfileScope loading("loading");
    const PackedFile& listed = town.pack->zones[zone].files[file];
    try {
        Bytes bytes = fetch_checked(town.pack->source, listed, attempt, is_cancelled);
        if (file != 0) {
            return {nullptr, share(std::move(bytes))};
        }
        const ProfileScope profile("baking");
        return {bake_geometry(town, zone, geometry_in(bytes)), nullptr};
    } catch (const InputError& error) {
        refuse(file == 0 ? String("the ground") : concat("'", listed.name, "'"), " of zone '",
               town.content.level.zones()[zone].key, "', ", listed.path(), ": ",
               std::string_view(error.what()));
    }
}

Shared<ZoneDetail> FetchingShelf::take(const Town& town, uint32_t zone) {
    ThreadContext context("thorp fetching", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    const std::atomic<bool> never_cancelled = false;

    for (uint32_t attempt = 0; town.zones[zone] == nullptr; ++attempt) {
        try {
            return fetch_file(town, zone, 0, attempt, never_cancelled).detail;
        } catch (const InputError&) {
            if (attempt + 1 == attempts_per_file || !town.pack->source.is_given()) {
                throw;
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(back_off(first_wait_, attempt + 1)));
    }
    return town.zones[zone];
}

} // namespace thorp
