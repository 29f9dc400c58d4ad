#pragma once

#include "base/binary_archive.hpp"
#include "base/hash.hpp"
#include "base/random.hpp"

namespace thorp::fuzz {

/// Writes a description with a field or two changed, to values that their ranges allow. Most
/// changes to bare bytes fail a range; these reach what only goes wrong between one field and
/// another.
class FieldAlterer final : public BinaryWriter {
public:
    /// `names` is about how many different ones the fields have.
    FieldAlterer(Bytes& output, uint64_t random_seed, uint64_t names)
        : BinaryWriter(output), random_seed_(random_seed), names_per_chosen_one_(names / 3),
          random_(random_seed, Purpose::choice) {}

private:
    /// Fields are chosen by name, or the few that every point of a path has would take most turns.
    template <class Value>
    Value other_than(std::string_view name, Value value, Value nearby, Range<Value> range) {
        if (hash_combine(random_seed_, hash_text(name)) % names_per_chosen_one_ != 0 ||
            random_.below(rarity_) != 0) {
            return value;
        }
        const std::array choices{range.low, range.high, nearby,
                                 static_cast<Value>(random_.below(16))};
        return std::clamp(choices[random_.below(choices.size())], range.low, range.high);
    }

    void whole(std::string_view name, int64_t& value, Range<int64_t> range) override {
        int64_t written = other_than(name, value, value ^ 1, range);
        BinaryWriter::whole(name, written, range);
    }

    void real(std::string_view name, float& value, Range<float> range) override {
        float written = other_than(name, value, -value, range);
        BinaryWriter::real(name, written, range);
    }

    void begin_list(std::string_view name, size_t& count, size_t most) override {
        auto length = static_cast<int64_t>(count);
        BinaryWriter::whole(name, length, {0, static_cast<int64_t>(most)});
    }

    uint64_t random_seed_;
    uint64_t names_per_chosen_one_;
    Random random_;
    uint32_t rarity_ = 1U << random_.below(5); // Of a change, among the fields of a chosen name.
};

} // namespace thorp::fuzz
