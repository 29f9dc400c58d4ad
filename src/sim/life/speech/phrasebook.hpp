#pragma once

#include "sim/life/population/population.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/wording/wording.hpp"

namespace thorp {

/// Who speaks, and to whom. With neither, it is the chronicle that tells.
struct Viewpoint {
    PersonTag speaker = PersonTag::nobody;
    PersonTag listener = PersonTag::nobody;
};

/// Words for people, places and times, as someone would say them.
class Phrasebook {
public:
    Phrasebook(const Content& content, const Clock& clock, const Places& places,
               const People& people, const Opinions& opinions, const Population& population)
        : content_(content), clock_(clock), places_(places), people_(people), opinions_(opinions),
          population_(population) {}

    [[nodiscard]] Wording phrase(PhraseKey key) const;
    [[nodiscard]] Wording counted(PhraseKey key, uint32_t count) const;

    /// By the first of these that suits: days, weeks, months or years.
    [[nodiscard]] Wording span(uint32_t days, const std::array<PhraseKey, 4>& units) const;

    /// "I", "you", "my sister" or their name. `last_known` is for someone who is forgotten.
    [[nodiscard]] Wording person(PersonTag tag, Viewpoint view, Name last_known = {}) const;
    /// By their first name, as a story goes on to call them.
    [[nodiscard]] Wording familiar(PersonTag tag) const;
    /// By name alone, as one calls to them.
    [[nodiscard]] Wording called(PersonTag tag, Wording::Part part) const;
    [[nodiscard]] Wording figure(Looks looks) const;

    /// "the well", "my house".
    [[nodiscard]] Wording place(uint32_t row, Viewpoint view) const;
    /// Likewise, but a home goes by its address, which outlasts those who live there.
    [[nodiscard]] Wording landmark(uint32_t row) const;
    /// "at the well"; or "at home", if it is that of `whose`.
    [[nodiscard]] Wording where(uint32_t row, bool is_beside, PersonTag whose,
                                Viewpoint view) const;
    [[nodiscard]] Wording when(Time time) const;
    [[nodiscard]] Wording direction(Vec2 way) const;
    [[nodiscard]] Wording distance(float metres) const;
    [[nodiscard]] Wording subject(std::string_view key) const;
    /// "a smith".
    [[nodiscard]] Wording worker(uint32_t job) const;

    /// "Kari stole from me".
    [[nodiscard]] Wording incident(const Incident& incident, const Belief& account,
                                   Viewpoint view) const;
    /// "I lost everything in a fire".
    [[nodiscard]] Wording recalled(PersonTag who, uint32_t kind, std::string_view about,
                                   Viewpoint view) const;

private:
    [[nodiscard]] Wording with_forms(const Wording& words, Wording::Gender gender,
                                     const Wording& name) const;
    [[nodiscard]] Wording name_of(const Particulars& known, Name last_known, bool in_full) const;
    [[nodiscard]] std::optional<PhraseKey> kinship(uint32_t speaker, PersonTag tag,
                                                   const Particulars& known) const;

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    const Opinions& opinions_;
    const Population& population_;
};

} // namespace thorp
