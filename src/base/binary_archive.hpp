// The binary form of a description: fields in order, without names. Whole numbers are zigzag
// varints, floats and 64-bit patterns are little-endian, and text and lists lead with a count.
#pragma once

#include "base/archive.hpp"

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

/// Hashes the binary form, a piece at a time, without keeping it.
class Hasher : public BinaryWriter {
public:
    Hasher() : BinaryWriter(pending_, Use::hashing) {}
    void end_record() override;
    [[nodiscard]] uint64_t finish();

private:
    Bytes pending_;
    uint64_t hash_ = 0;
};

} // namespace thorp
