// People between two towns. A passage names everything by its key and dates everything by its age,
// since the town that reads it has other tables and another calendar.
#pragma once

#include "base/archive.hpp"
#include "sim/content/growth_rules.hpp"
#include "sim/content/labels.hpp"
#include "sim/content/systems.hpp"
#include "sim/life/store/character.hpp"

namespace thorp {

/// As text. It has to fit in a command.
constexpr size_t max_passage_bytes = 16000;
constexpr float oldest_news_hours = 1e6F;

struct Passage {
    /// Who someone is in every town: the one that they came from first, and their tag there.
    struct Identity {
        String town;
        PersonTag tag = PersonTag::nobody;
        String key; ///< In that town.
        String given_name;
        String family_name;
        Sex sex = Sex::none;
        bool is_dead = false;
    };
    /// An ability, a skill, a need or a status.
    struct Measure {
        String key;
        float value = 0;
    };
    struct Goods {
        String good;
        int64_t amount = 0;
    };
    struct Recollection {
        String kind;
        String subject;
        int32_t days_ago = 0;
        bool is_kept = false;
    };
    // Below, a person is a row of `identities` and an incident is a row of `news`, or `no_index`.
    struct News {
        String kind;
        String key; ///< Empty for everyday news. Otherwise it ends in @ and its town.
        uint32_t culprit = no_index;
        uint32_t victim = no_index;
        float hours_ago = 0;
        Looks looks;
        bool is_disguised = false;
        bool is_settled = false;
    };
    struct Regard {
        uint32_t about = no_index;
        String reason;
        uint32_t hours_ago = 0;
        int16_t steps = 0;
        bool is_everyday = false;
        uint32_t incident = no_index;
    };
    struct Account {
        uint32_t incident = no_index;
        uint32_t from = no_index;
        uint32_t culprit = no_index;
        uint32_t origin = no_index;
        Belief belief; ///< For all but those four.
    };
    struct Traveller {
        uint32_t who = 0;
        std::array<uint32_t, 3> descent{no_index, no_index, no_index}; ///< Parents, then brood.
        uint32_t age_days = 0;
        float speed_mps = 1;
        float clock_offset_hours = 0;
        float contentment = 0;
        float hunger = 0;
        float radius_m = 0;
        int32_t days_to_birth = -1; ///< Negative unless they are with child.
        bool is_protected = false;
        SystemSet systems;
        Money money = 0;
        String culture;
        String faction;
        Shared<Labels> labels;
        Vector<String> traits;
        Vector<String> interests;
        Vector<String> likes;
        Vector<String> dislikes;
        Vector<Measure> abilities;
        Vector<Measure> skills; ///< Hours of practice.
        Vector<Measure> needs;
        Vector<Measure> statuses; ///< Days left, or 0 if it has no end.
        Vector<Goods> goods;
        Vector<Recollection> memories;
        Vector<Regard> feelings;
        Vector<Account> beliefs;
    };

    String from;
    String to;
    uint32_t serial = 0;         ///< Counts the passages between those two, from 0.
    bool is_turned_back = false; ///< `from` would not have them.
    float stay_days = 0;         ///< 0 if they come to live.
    uint32_t days_per_year = 1;
    Vector<Identity> identities;
    Vector<News> news;
    Vector<Traveller> travellers;
};

/// Base64, with a checksum inside.
[[nodiscard]] String text_of(Passage passage);
/// Throws InputError unless it is whole, and every row that it names is there.
[[nodiscard]] Passage read_passage(std::string_view text);

} // namespace thorp
