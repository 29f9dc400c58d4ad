// The binary form of a description: fields in order, without names. Whole numbers are zigzag
// varints, floats and 64-bit patterns are little-endian, and text and lists lead with a count.
#pragma once

#include "base/archive.hpp"

#include <array>
#include <span>

namespace thorp {

/// Appends to `output`. A value outside its range throws InputError, so whatever is written can
/// be read back, and writing a command is also how its arguments are checked.
class BinaryWriter : public Archive {
public:
    explicit BinaryWriter(Bytes& output, Use use = Use::writing) : Archive(use), output_(output) {}

    void text(std::string_view name, String& value, size_t most_bytes) override;
    void blob(std::string_view name, Bytes& value, size_t most_bytes) override;

protected:
    void whole(std::string_view name, int64_t& value, Range<int64_t> range) override;
    void bits(std::string_view name, uint64_t& value) override;
    void real(std::string_view name, float& value, Range<float> range) override;
    void begin_list(std::string_view name, size_t& count, size_t most) override;

private:
    void write_fixed(uint64_t value, size_t byte_count);

    Bytes& output_;
};

/// Throws InputError when the bytes end early or hold a value outside its range.
class BinaryReader final : public Archive {
public:
    explicit BinaryReader(std::span<const uint8_t> input) : Archive(Use::reading), input_(input) {}

    void text(std::string_view name, String& value, size_t most_bytes) override;
    void blob(std::string_view name, Bytes& value, size_t most_bytes) override;
    [[nodiscard]] std::span<const uint8_t> rest() const { return input_; }
    std::span<const uint8_t> take(std::string_view name, size_t byte_count);

private:
    void whole(std::string_view name, int64_t& value, Range<int64_t> range) override;
    void bits(std::string_view name, uint64_t& value) override;
    void real(std::string_view name, float& value, Range<float> range) override;
    void begin_list(std::string_view name, size_t& count, size_t most) override;
    uint64_t read_fixed(std::string_view name, size_t byte_count);

    std::span<const uint8_t> input_;
};

/// Hashes the fields in order, a piece at a time. It checks their ranges, as a writer would.
class Hasher : public Archive {
public:
    Hasher() : Archive(Use::hashing) {}

    void text(std::string_view name, String& value, size_t most_bytes) override;
    void blob(std::string_view name, Bytes& value, size_t most_bytes) override;
    void begin_list(std::string_view name, size_t& count, size_t most) override;
    [[nodiscard]] uint64_t finish();

private:
    static constexpr size_t piece_words = 1024;

    void whole(std::string_view name, int64_t& value, Range<int64_t> range) override;
    void bits(std::string_view name, uint64_t& value) override;
    void real(std::string_view name, float& value, Range<float> range) override;
    void add(uint64_t word);

    std::array<uint64_t, piece_words> pending_{};
    size_t count_ = 0;
    uint64_t hash_ = 0;
};

} // namespace thorp
