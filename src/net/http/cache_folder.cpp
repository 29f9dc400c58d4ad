#include "net/http/cache_folder.hpp"

#include "net/http/digest.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace thorp::net {
namespace {

namespace fs = std::filesystem;

// A pack's own files are named by bare digests, so it takes an ending to tell that one is ours.
constexpr const char* contents_ending = ".thorp-cache";
constexpr const char* url_ending = ".thorp-url";
constexpr const char* temporary_ending = ".thorp-part";

/// A younger temporary may be another process's download.
constexpr std::chrono::hours stale_temporary_age{1};

/// Listing a folder is slow. So it is done only when the cache is full, or has grown by one such
/// part of its size, and a full cache is trimmed by one part more than it must be.
constexpr uint64_t cache_parts = 16;

struct ListedFile {
    fs::file_time_type used;
    fs::path path;
    uint64_t bytes;
};

bool is_named(const fs::path& path, const char* ending) {
    const std::u8string stem = path.stem().u8string();
    return path.extension() == ending && is_digest(std::string(stem.begin(), stem.end()));
}

uint64_t size_or_zero(const fs::path& path) {
    std::error_code error;
    const uint64_t bytes = fs::file_size(path, error);
    return error ? 0 : bytes;
}

/// Lists our finished files, the least recently used first, and removes stale temporaries.
std::vector<ListedFile> sweep(const fs::path& folder) {
    std::vector<ListedFile> files;
    const auto stale_before = fs::file_time_type::clock::now() - stale_temporary_age;
    std::error_code listing_error;
    for (fs::directory_iterator entry(folder, listing_error), end; !listing_error && entry != end;
         entry.increment(listing_error)) {
        std::error_code error;
        const fs::path& path = entry->path();
        const fs::file_time_type used = entry->last_write_time(error);
        if (error || !fs::is_regular_file(entry->symlink_status(error))) {
            continue;
        }
        if (is_named(path, contents_ending) || is_named(path, url_ending)) {
            files.push_back({used, path, size_or_zero(path)});
        } else if (is_named(path, temporary_ending) && used < stale_before) {
            fs::remove(path, error);
        }
    }
    std::sort(files.begin(), files.end(), [](const ListedFile& a, const ListedFile& b) {
        return std::tie(a.used, a.path) < std::tie(b.used, b.path);
    });
    return files;
}

} // namespace

CacheFolder::CacheFolder(const std::string& folder, uint64_t most_bytes)
    : folder_(fs::absolute(std::u8string(folder.begin(), folder.end()))), most_bytes_(most_bytes) {
    trim();
}

fs::path CacheFolder::path_of(const CacheKey& key) const {
    return folder_ / (key.digest + (key.is_of_url ? url_ending : contents_ending));
}

fs::path CacheFolder::new_temporary() const {
    std::error_code ignored;
    fs::create_directories(folder_, ignored); // Each time, since players clear caches during play.
    return folder_ / (random_digest() + temporary_ending);
}

void CacheFolder::adopt(const fs::path& temporary, const CacheKey& key) {
    const fs::path path = path_of(key);
    const uint64_t added_bytes = size_or_zero(temporary);
    const std::scoped_lock lock(mutex_);
    const uint64_t replaced_bytes = size_or_zero(path);
    std::error_code error;
    fs::rename(temporary, path, error);
    if (error) {
        return;
    }
    mark_used(key);
    discount(replaced_bytes);
    bytes_since_listing_ += added_bytes;
    if (bytes_ + added_bytes > most_bytes_ || bytes_since_listing_ > most_bytes_ / cache_parts) {
        trim();
    } else {
        bytes_ += added_bytes;
    }
}

void CacheFolder::mark_used(const CacheKey& key) const {
    std::error_code ignored;
    fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), ignored);
}

void CacheFolder::remove(const CacheKey& key) {
    const fs::path path = path_of(key);
    const std::scoped_lock lock(mutex_);
    const uint64_t removed_bytes = size_or_zero(path);
    if (std::error_code ignored; fs::remove(path, ignored)) {
        discount(removed_bytes);
    }
}

// Another process may have added the file, so that it was never counted.
void CacheFolder::discount(uint64_t bytes) { bytes_ -= std::min<uint64_t>(bytes, bytes_); }

void CacheFolder::trim() {
    const std::vector<ListedFile> files = sweep(folder_);
    uint64_t total_bytes = 0;
    for (const ListedFile& file : files) {
        total_bytes += file.bytes;
    }
    const uint64_t spare_bytes = total_bytes > most_bytes_ ? most_bytes_ / cache_parts : 0;
    for (const ListedFile& file : files) {
        const bool is_newest = &file == &files.back();
        if (total_bytes <= most_bytes_ - (is_newest ? 0 : spare_bytes)) {
            break;
        }
        std::error_code error;
        fs::remove(file.path, error);
        total_bytes -= error ? 0 : file.bytes;
    }
    bytes_ = total_bytes;
    bytes_since_listing_ = 0;
}

} // namespace thorp::net
