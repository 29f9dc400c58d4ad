// Decides where each file comes from: the cache or the server.
#pragma once

#include "net/http/cache_file.hpp"
#include "net/http/connection_pool.hpp"
#include "thorp/http.h"

namespace thorp::net {

struct FetcherSettings {
    std::string folder_url;
    std::string cache_folder;
    uint64_t cache_bytes;
    uint32_t transfers;
    ConnectionSettings connection;
};

/// Any number of threads may use it at once.
class Fetcher {
public:
    explicit Fetcher(const FetcherSettings& settings);

    /// `digest` may be empty. Throws unless the whole file was written.
    void fetch(std::string_view path, const std::string& digest, Sink& sink);
    void count(thorp_http_counts& counts) const;

private:
    [[nodiscard]] std::unique_ptr<CacheReader> find_sound(const CacheKey& key, Sink& sink);
    /// False, with nothing written, unless a whole new version came.
    [[nodiscard]] bool refresh(const std::string& url, const CacheKey& key, const Validators& known,
                               Sink& sink);
    /// False if the known version is still the latest.
    bool download(const CacheKey& key, Request request);
    [[nodiscard]] Answer follow(Request request);

    std::string folder_url_;
    ConnectionPool connections_;
    std::unique_ptr<CacheFolder> cache_; // May be null.
    std::atomic<uint64_t> requests_ = 0;
    std::atomic<uint64_t> bytes_downloaded_ = 0;
    std::atomic<uint64_t> cache_hits_ = 0;
    std::atomic<uint64_t> damaged_cache_files_ = 0;
};

} // namespace thorp::net
