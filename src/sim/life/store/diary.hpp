#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/people.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What someone is doing, in the words of the diary.
struct DiaryEntry {
    std::string_view what;
    uint32_t place = no_index;
};

[[nodiscard]] DiaryEntry diary_entry_of(const Rules& rules, const Person& person);

/// Tells a game that keeps a diary what everyone is doing.
class Diary {
public:
    Diary(const Content& content, const Places& places, const People& people,
          const Announcer& announcer)
        : content_(content), places_(places), people_(people), announcer_(announcer) {}

    /// Call this whenever what someone is doing may have changed.
    void note(uint32_t slot) const {
        if (announcer_.wants(EventKind::doing)) {
            tell(slot);
        }
    }

private:
    void tell(uint32_t slot) const;

    const Content& content_;
    const Places& places_;
    const People& people_;
    const Announcer& announcer_;
};

} // namespace thorp
