#include "base/binary_archive.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"

#include <bit>
#include <utility>

namespace thorp {
namespace {

constexpr uint8_t varint_continues = 0x80;
constexpr uint32_t varint_bits = 7;

template <class Value>
[[noreturn]] void refuse_value(std::string_view name, Value value, Range<Value> range) {
    refuse("'", name, "' is ", value, " but must be from ", range.low, " to ", range.high);
}

template <class Value> void check_range(std::string_view name, Value value, Range<Value> range) {
    // Written this way round so that NaN fails.
    if (const bool is_within = value >= range.low && value <= range.high; !is_within) {
        refuse_value(name, value, range);
    }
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

void Hasher::add(uint64_t word) {
    pending_[count_] = word;
    if (++count_ == piece_words) {
        static_cast<void>(finish());
    }
}

void Hasher::text(std::string_view name, String& value, size_t most_bytes) {
    check_count(name, value.size(), most_bytes);
    add(hash_text(value));
}

void Hasher::blob(std::string_view name, Bytes& value, size_t most_bytes) {
    check_count(name, value.size(), most_bytes);
    add(hash_bytes(value));
}

void Hasher::begin_list(std::string_view name, size_t& count, size_t most) {
    check_count(name, count, most);
    add(count);
}

void Hasher::whole(std::string_view name, int64_t& value, Range<int64_t> range) {
    check_range(name, value, range);
    add(static_cast<uint64_t>(value));
}

void Hasher::bits(std::string_view /*name*/, uint64_t& value) { add(value); }

void Hasher::real(std::string_view name, float& value, Range<float> range) {
    check_range(name, value, range);
    add(std::bit_cast<uint32_t>(value));
}

uint64_t Hasher::finish() {
    static_assert(std::endian::native == std::endian::little, "hashes must be the same everywhere");
    hash_ = hash_bytes({reinterpret_cast<const uint8_t*>(pending_.data()),
                        std::exchange(count_, 0) * sizeof(uint64_t)},
                       hash_);
    return hash_;
}

} // namespace thorp
