// Reads and writes one file of the cache, a piece at a time.
//
// A file that is named by its contents holds just those. One that is named by its URL ends with its
// two validators, each padded with zero bytes, and then the digest of all that came before.
#pragma once

#include "net/http/cache_folder.hpp"
#include "net/http/digest.hpp"
#include "net/http/sink.hpp"
#include "net/http/validators.hpp"

#include <fstream>

namespace thorp::net {

/// The file is read twice, to check it and to send it, so that it is never held in memory. It stays
/// open in between, so another process may remove or replace it.
class CacheReader {
public:
    CacheReader(const CacheFolder& folder, CacheKey key);

    [[nodiscard]] bool exists() const { return file_.is_open(); }
    [[nodiscard]] bool verify(Sink& sink);

    // Only once it is verified.
    [[nodiscard]] const Validators& validators() const { return validators_; }
    void send(Sink& sink);

private:
    template <class Take> bool read_body(const Take& take);
    [[nodiscard]] std::string read_field(size_t bytes);

    CacheKey key_;
    std::ifstream file_;
    uint64_t body_bytes_ = 0;
    Validators validators_;
};

/// Leaves nothing behind unless it is committed. If the disk fails, the file is just not kept.
class CacheWriter {
public:
    CacheWriter(CacheFolder& folder, CacheKey key);
    ~CacheWriter();
    CacheWriter(const CacheWriter&) = delete;
    CacheWriter& operator=(const CacheWriter&) = delete;

    void append(std::string_view piece);
    void commit(const Validators& validators);

private:
    CacheFolder& folder_;
    CacheKey key_;
    std::filesystem::path temporary_;
    std::ofstream file_;
    Hasher hasher_;
    uint64_t bytes_ = 0;
};

} // namespace thorp::net
