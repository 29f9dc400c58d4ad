#include "base/binary_archive.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"

#include <bit>

namespace thorp {
namespace {

constexpr uint8_t varint_continues = 0x80;
constexpr uint32_t varint_bits = 7;
constexpr size_t hash_piece_bytes = 16384;

template <class Value> void check_range(std::string_view name, Value value, Range<Value> range) {
    // Written this way round so that NaN fails.
    require(value >= range.low && value <= range.high, "'", name, "' is ", value,
            " but must be from ", range.low, " to ", range.high);
}

void check_count(std::string_view name, size_t count, size_t most) {
    require(count <= most, "'", name, "' has a length of ", count, " but the limit is ", most);
}

} // namespace

void BinaryWriter::text(std::string_view name, String& value, size_t most_bytes) {
    size_t count = value.size();
    begin_list(name, count, most_bytes);
    output_.insert(output_.end(), value.begin(), value.end());
}

void BinaryWriter::blob(std::string_view name, Bytes& value, size_t most_bytes) {
    size_t count = value.size();
    begin_list(name, count, most_bytes);
    output_.insert(output_.end(), value.begin(), value.end());
}

void BinaryWriter::whole(std::string_view name, int64_t& value, Range<int64_t> range) {
    check_range(name, value, range);
    uint64_t rest = static_cast<uint64_t>(value) << 1U ^ (value < 0 ? UINT64_MAX : 0);
    for (; rest >= varint_continues; rest >>= varint_bits) {
        output_.push_back(static_cast<uint8_t>(rest | varint_continues));
    }
    output_.push_back(static_cast<uint8_t>(rest));
}

void BinaryWriter::bits(std::string_view /*name*/, uint64_t& value) {
    write_fixed(value, sizeof value);
}

void BinaryWriter::real(std::string_view name, float& value, Range<float> range) {
    check_range(name, value, range);
    write_fixed(std::bit_cast<uint32_t>(value), sizeof value);
}

void BinaryWriter::begin_list(std::string_view name, size_t& count, size_t most) {
    check_count(name, count, most);
    auto wide = static_cast<int64_t>(count);
    whole(name, wide, {0, INT64_MAX});
}

void BinaryWriter::write_fixed(uint64_t value, size_t byte_count) {
    for (size_t byte = 0; byte < byte_count; ++byte) {
        output_.push_back(static_cast<uint8_t>(value >> (8 * byte)));
    }
}

std::span<const uint8_t> BinaryReader::take(std::string_view name, size_t byte_count) {
    require(byte_count <= input_.size(), "the data ends in the middle of '", name, "'");
    const std::span<const uint8_t> taken = input_.first(byte_count);
    input_ = input_.subspan(byte_count);
    return taken;
}

void BinaryReader::text(std::string_view name, String& value, size_t most_bytes) {
    size_t count = 0;
    begin_list(name, count, most_bytes);
    const std::span<const uint8_t> letters = take(name, count);
    value.assign(letters.begin(), letters.end());
}

void BinaryReader::blob(std::string_view name, Bytes& value, size_t most_bytes) {
    size_t count = 0;
    begin_list(name, count, most_bytes);
    const std::span<const uint8_t> bytes = take(name, count);
    value.assign(bytes.begin(), bytes.end());
}

void BinaryReader::whole(std::string_view name, int64_t& value, Range<int64_t> range) {
    uint64_t zigzag = 0;
    for (uint32_t shift = 0;; shift += varint_bits) {
        require(shift < 64, "'", name, "' is too long to be a number");
        const uint8_t byte = take(name, 1)[0];
        zigzag |= uint64_t{byte & (varint_continues - 1U)} << shift;
        if (byte < varint_continues) {
            break;
        }
    }
    value = static_cast<int64_t>(zigzag >> 1U ^ ((zigzag & 1U) != 0 ? UINT64_MAX : 0));
    check_range(name, value, range);
}

void BinaryReader::bits(std::string_view name, uint64_t& value) {
    value = read_fixed(name, sizeof value);
}

void BinaryReader::real(std::string_view name, float& value, Range<float> range) {
    value = std::bit_cast<float>(static_cast<uint32_t>(read_fixed(name, sizeof value)));
    check_range(name, value, range);
}

void BinaryReader::begin_list(std::string_view name, size_t& count, size_t most) {
    int64_t wide = 0;
    whole(name, wide, {0, UINT32_MAX});
    count = static_cast<size_t>(wide);
    check_count(name, count, most);
}

uint64_t BinaryReader::read_fixed(std::string_view name, size_t byte_count) {
    uint64_t value = 0;
    uint32_t shift = 0;
    for (const uint8_t byte : take(name, byte_count)) {
        value |= uint64_t{byte} << shift;
        shift += 8;
    }
    return value;
}

void Hasher::end_record() {
    if (pending_.size() >= hash_piece_bytes) {
        static_cast<void>(finish());
    }
}

uint64_t Hasher::finish() {
    hash_ = hash_bytes(pending_, hash_);
    pending_.clear();
    return hash_;
}

} // namespace thorp
