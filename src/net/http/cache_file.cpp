#include "net/http/cache_file.hpp"

#include <algorithm>

namespace thorp::net {
namespace {

constexpr uint64_t read_piece_bytes = uint64_t{64} << 10;
constexpr uint64_t footer_bytes = 2 * Validators::longest_bytes + digest_digits;

std::string padded(std::string validator) {
    validator.resize(Validators::longest_bytes);
    return validator;
}

} // namespace

CacheReader::CacheReader(const CacheFolder& folder, CacheKey key) : key_(std::move(key)) {
    const std::filesystem::path path = folder.path_of(key_);
    std::error_code ignored;
    if (std::filesystem::is_regular_file(std::filesystem::symlink_status(path, ignored))) {
        file_.open(path, std::ios::binary);
    }
}

template <class Take> bool CacheReader::read_body(const Take& take) {
    std::string piece;
    file_.seekg(0);
    for (uint64_t left_bytes = body_bytes_; left_bytes > 0; left_bytes -= piece.size()) {
        piece.resize(std::min(left_bytes, read_piece_bytes));
        if (!file_.read(piece.data(), static_cast<std::streamsize>(piece.size()))) {
            return false;
        }
        take(piece);
    }
    return true;
}

std::string CacheReader::read_field(size_t bytes) {
    std::string field(bytes, '\0');
    file_.read(field.data(), static_cast<std::streamsize>(bytes));
    return field;
}

bool CacheReader::verify(Sink& sink) {
    const std::streamoff file_bytes = file_.seekg(0, std::ios::end).tellg();
    const std::streamoff extra_bytes = key_.is_of_url ? footer_bytes : 0;
    if (file_bytes < extra_bytes) {
        return false;
    }
    body_bytes_ = file_bytes - extra_bytes;
    Hasher hasher;
    const bool is_whole = read_body([&](std::string_view piece) {
        sink.poll();
        hasher.add(piece);
    });
    if (!is_whole || !key_.is_of_url) {
        return is_whole && hasher.finish() == key_.digest;
    }
    for (std::string* validator : {&validators_.tag, &validators_.modified}) {
        const std::string field = read_field(Validators::longest_bytes);
        hasher.add(field);
        *validator = field.substr(0, field.find('\0'));
    }
    return hasher.finish() == read_field(digest_digits);
}

void CacheReader::send(Sink& sink) {
    sink.expect(body_bytes_);
    if (!read_body([&](std::string_view piece) { sink.write(piece); })) {
        throw Failure(THORP_ERROR_FAILED, "the cached file could not be read to its end");
    }
}

CacheWriter::CacheWriter(CacheFolder& folder, CacheKey key)
    : folder_(folder), key_(std::move(key)), temporary_(folder.new_temporary()),
      file_(temporary_, std::ios::binary) {}

CacheWriter::~CacheWriter() {
    file_.close();
    std::error_code ignored;
    std::filesystem::remove(temporary_, ignored);
}

void CacheWriter::append(std::string_view piece) {
    bytes_ += piece.size();
    if (bytes_ > folder_.most_bytes()) {
        file_.setstate(std::ios::failbit); // It would push out all else, and still not fit.
    }
    file_.write(piece.data(), static_cast<std::streamsize>(piece.size()));
    if (key_.is_of_url) {
        hasher_.add(piece);
    }
}

// There is no wait for the disk: a file that a power cut spoils is caught when it is read.
void CacheWriter::commit(const Validators& validators) {
    if (key_.is_of_url) {
        append(padded(validators.tag) + padded(validators.modified));
        append(Hasher(hasher_).finish());
    }
    file_.close();
    if (file_) {
        folder_.adopt(temporary_, key_);
    } else if (key_.is_of_url) {
        folder_.remove(key_); // An older copy is now known to be out of date.
    }
}

} // namespace thorp::net
