#pragma once

#include "sim/life/economy/economy.hpp"
#include "sim/life/rules/matcher.hpp"
#include "sim/life/rules/testimony.hpp"
#include "sim/life/speech/acquaintance.hpp"
#include "sim/life/speech/saying.hpp"
#include "sim/life/store/voices.hpp"

namespace thorp {

/// The town's own news has no key, so it is asked about by this and its number.
constexpr std::string_view news_key_prefix = "news#";

/// Works out what someone has to say, from what they believe. It changes nothing.
class Replies {
public:
    struct Question {
        const QuestionRule* rule = nullptr;
        uint32_t who = 0;
        uint32_t by = 0;
        PersonTag person = PersonTag::nobody; ///< One of these three is what it is about.
        uint32_t place = no_index;
        const Incident* incident = nullptr;
    };

    Replies(const Content& content, const Clock& clock, const Places& places, const People& people,
            const Opinions& opinions, const Incidents& incidents, const Voices& voices,
            const Matcher& matcher, const Testimony& testimony, const Positions& positions,
            const Economy& economy, const Presence& presence, const Acquaintance& acquaintance)
        : content_(content), clock_(clock), places_(places), people_(people), opinions_(opinions),
          incidents_(incidents), voices_(voices), matcher_(matcher), testimony_(testimony),
          positions_(positions), economy_(economy), presence_(presence),
          acquaintance_(acquaintance) {}

    /// Refuses keys that name nothing.
    [[nodiscard]] Question understand(uint32_t who, uint32_t by, std::string_view question,
                                      std::string_view about) const;
    [[nodiscard]] Saying answer(const Question& question) const;

    /// With nothing in particular to tell. `listener` may be `no_index`.
    [[nodiscard]] Saying begin(uint32_t occasion, uint32_t speaker, uint32_t listener) const;
    void add_account(Saying& saying, const Incident& incident, const Belief& account) const;
    /// Finds something to chat about.
    void add_small_talk(Saying& saying) const;

    [[nodiscard]] static String key_of(const Incident& incident);

    /// Refuses an unknown key.
    [[nodiscard]] const Incident& incident_called(std::string_view key) const;

private:
    // Each is false if they have nothing to tell.
    [[nodiscard]] bool add_answer(Saying& saying, const Question& question) const;
    [[nodiscard]] bool add_incident(Saying& saying, const Incident& incident) const;
    [[nodiscard]] bool add_news(Saying& saying) const;
    [[nodiscard]] bool add_whereabouts(Saying& saying, uint32_t other) const;
    [[nodiscard]] bool add_opinion(Saying& saying, uint32_t other) const;
    [[nodiscard]] bool add_person(Saying& saying, PersonTag tag, bool is_where) const;
    [[nodiscard]] bool add_way(Saying& saying, uint32_t place) const;
    [[nodiscard]] bool add_memory(Saying& saying, Random& random) const;
    [[nodiscard]] bool add_price(Saying& saying, Random& random) const;

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    const Opinions& opinions_;
    const Incidents& incidents_;
    const Voices& voices_;
    const Matcher& matcher_;
    const Testimony& testimony_;
    const Positions& positions_;
    const Economy& economy_;
    const Presence& presence_;
    const Acquaintance& acquaintance_;
};

} // namespace thorp
