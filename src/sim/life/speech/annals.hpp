#pragma once

#include "sim/life/rules/stories.hpp"
#include "sim/life/speech/phrasebook.hpp"
#include "sim/life/store/announcer.hpp"

namespace thorp {

/// Puts the chronicle into words, and tells the game of stories as they unfold.
class Annals {
public:
    Annals(const Content& content, const People& people, const Announcer& announcer,
           Chronicle& chronicle, const Phrasebook& phrasebook)
        : content_(content), people_(people), announcer_(announcer), chronicle_(chronicle),
          phrasebook_(phrasebook) {}

    /// It changes no state.
    void step();

    [[nodiscard]] Wording sentence_for(const ChronicleEntry& entry) const;
    [[nodiscard]] Wording title_of(const Story& story) const;
    /// A sentence for each of its entries. People have their full names only when they first come.
    [[nodiscard]] Vector<Wording> tell(const Story& story) const;

private:
    [[nodiscard]] bool has_namesake(PersonTag tag, std::span<const PersonTag> others) const;
    [[nodiscard]] Wording clause_for(const ChronicleEntry& entry,
                                     std::span<const PersonTag> introduced) const;
    [[nodiscard]] Wording plain_clause_for(const ChronicleEntry& entry, const Wording& who,
                                           const Wording& other) const;

    const Content& content_;
    const People& people_;
    const Announcer& announcer_;
    Chronicle& chronicle_;
    const Phrasebook& phrasebook_;
};

} // namespace thorp
