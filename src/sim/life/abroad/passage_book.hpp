#pragma once

#include "sim/life/abroad/passage.hpp"

namespace thorp {

/// A town's account of the passages between it and others: those that have still to be carried
/// away, and those that have come. It is saved with the town, and so nobody is lost or doubled.
class PassageBook {
public:
    struct Outgoing {
        uint64_t number = 0;
        String town;
        Vector<String> who;
        String passage;
    };

    [[nodiscard]] std::span<const Outgoing> outgoing() const { return outgoing_; }
    [[nodiscard]] bool is_blank() const { return partners_.empty(); }
    /// Throws InputError unless so many more can be written for `town`.
    void check_room(const String& town, size_t count) const;
    /// Gives it the next serial number for its town.
    void post(Passage passage, Vector<String> who);
    void close(uint64_t number);

    [[nodiscard]] bool has_come(const Passage& passage) const;
    void note_come(const Passage& passage);

    void describe_state(Archive& archive);

private:
    struct Partner {
        String key;
        uint32_t sent = 0;
        uint32_t come = 0;           ///< All below this have come,
        Vector<uint32_t> come_early; ///< and so have these. It is sorted.
    };

    Partner& partner(const String& town);

    Vector<Partner> partners_;
    Vector<Outgoing> outgoing_; // By number.
    uint64_t last_number_ = 0;
};

} // namespace thorp
