// Names the cache's files, and keeps their total size in bounds.
//
// Processes share a folder with no lock, because the folder is the only record. A file appears
// whole, by a rename; its time of modification is its last use; and whoever reads it checks it. The
// worst that a race can do is to remove a file early. No error of the disk is passed on.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>

namespace thorp::net {

struct CacheKey {
    std::string digest;
    bool is_of_url = false; ///< Otherwise it is of the contents.
};

class CacheFolder {
public:
    CacheFolder(const std::string& folder, uint64_t most_bytes);

    [[nodiscard]] std::filesystem::path path_of(const CacheKey& key) const;
    /// A name that nobody else will write to.
    [[nodiscard]] std::filesystem::path new_temporary() const;

    /// Renames a finished temporary, and makes room for it.
    void adopt(const std::filesystem::path& temporary, const CacheKey& key);
    void mark_used(const CacheKey& key) const;
    void remove(const CacheKey& key);

    [[nodiscard]] uint64_t bytes() const { return bytes_; }
    [[nodiscard]] uint64_t most_bytes() const { return most_bytes_; }

private:
    void trim();
    void discount(uint64_t bytes);

    std::filesystem::path folder_;
    uint64_t most_bytes_;
    std::mutex mutex_; // For changing the two below.
    std::atomic<uint64_t> bytes_ = 0;
    uint64_t bytes_since_listing_ = 0;
};

} // namespace thorp::net
