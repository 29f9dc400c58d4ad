#pragma once

#include "base/hash_index.hpp"
#include "sim/life/abroad/passage.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// Who is who among towns. Anyone of another town who has been here, or is known to someone who
/// has, has a tag here too; while they are not here, they are away.
class Strangers {
public:
    explicit Strangers(People& people) : people_(people) {}

    /// Empty until the game has named it.
    [[nodiscard]] const String& town() const { return town_; }
    void name_town(const String& town) { town_ = town; }

    /// Its key is empty if they are forgotten.
    [[nodiscard]] Passage::Identity identity_of(PersonTag tag) const;
    /// Nobody, unless they are here or away.
    [[nodiscard]] PersonTag find(const Passage::Identity& identity) const;
    /// Someone who is spoken of. It is nobody if they are dead and unknown, or there is no room.
    [[nodiscard]] PersonTag hear_of(const Passage::Identity& identity);
    /// For someone who is about to be added: they are then away, under the key that this gives.
    [[nodiscard]] String expect(const Passage::Identity& identity);

    /// The systems that run for someone at home, which are not those that do here.
    void keep_systems(PersonTag tag, SystemSet systems);
    [[nodiscard]] SystemSet own_systems_of(const Person& person) const;

    void describe_state(Archive& archive);
    void reset_caches();
    void take_over(const Strangers& old) {
        town_ = old.town_;
        strangers_ = old.strangers_;
    }

private:
    struct Stranger {
        String town;
        PersonTag at_home = PersonTag::nobody;
        String key; ///< At home.
        PersonTag here = PersonTag::nobody;
        SystemSet systems;
    };

    [[nodiscard]] uint32_t row_of_identity(const Passage::Identity& identity) const;
    [[nodiscard]] uint32_t row_of_tag(PersonTag here) const;
    [[nodiscard]] bool is_free(std::string_view key) const;
    [[nodiscard]] String key_abroad(const Passage::Identity& identity) const;
    PersonTag add(const Passage::Identity& identity);
    void index(uint32_t row);

    People& people_;
    String town_;
    Vector<Stranger> strangers_;
    HashIndex by_identity_;
    HashIndex by_tag_;
};

} // namespace thorp
