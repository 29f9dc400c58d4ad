#include "sim/answers/life_story.hpp"

#include "sim/answers/dealings.hpp"
#include "sim/answers/somebody.hpp"
#include "sim/answers/tales.hpp"
#include "sim/life/life.hpp"
#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

/// Nothing is written for someone who has gone.
void write_person(JsonWriter& json, std::string_view name, const World& world, uint32_t slot) {
    if (const People& people = world.life().people(); slot != no_index) {
        json.begin_object(name);
        json.text("key", people[slot].key);
        json.text("name", people.name_of(slot));
        json.text("sex", sex_names[static_cast<size_t>(people[slot].character.sex)]);
        json.number("age", std::floor(people[slot].character.years(world.town().content.calendar)));
        json.end_object();
    }
}

void write_belief(JsonWriter& json, const World& world, const Belief& known) {
    json.text("source", source_names[static_cast<size_t>(known.source)]);
    json.boolean("knows_culprit", known.names_culprit());
    write_somebody(json, "blames", world, known.culprit);
    json.number("sureness", known.certainty());
    write_person(json, "from", world, world.life().people().find(known.from));
}

/// Whom someone is tied to; or for one who has gone, the kin that they left behind.
Vector<PersonTag> known_kin_of(const World& world, PersonTag tag) {
    const People& people = world.life().people();
    if (const uint32_t slot = people.find(tag); slot != no_index) {
        return world.life().opinions().kin_of(slot);
    }
    const Departed* departed = people.roll().find(tag);
    return departed != nullptr ? departed->kin : Vector<PersonTag>();
}

/// The living ones, in order of slot. They are sought among the kin of the person, of their
/// parents, and of each sibling found, who may have gone.
Vector<uint32_t> living_siblings_of(const World& world, uint32_t slot) {
    const People& people = world.life().people();
    const Descent& descent = people[slot].character.descent;
    Vector<PersonTag> to_ask{people.tag_of(slot)};
    const auto ask = [&](PersonTag tag) {
        if (tag != PersonTag::nobody &&
            std::find(to_ask.begin(), to_ask.end(), tag) == to_ask.end()) {
            to_ask.push_back(tag);
        }
    };
    const auto is_sibling = [&](PersonTag tag) {
        return are_siblings(descent, people.descent_of(tag));
    };
    for (const PersonTag tag : {descent.parents[0], descent.parents[1], descent.brood}) {
        ask(tag);
    }
    Vector<uint32_t> siblings;
    for (size_t asked = 0; asked < to_ask.size();) {
        const PersonTag tag = to_ask[asked++];
        if (const uint32_t other = people.find(tag);
            other != no_index && other != slot && is_sibling(tag)) {
            siblings.push_back(other);
        }
        for (const PersonTag kin : known_kin_of(world, tag)) {
            if (is_sibling(kin)) {
                ask(kin);
            }
        }
    }
    std::sort(siblings.begin(), siblings.end());
    return siblings;
}

class LifeWriter {
public:
    LifeWriter(const World& world, uint32_t slot)
        : world_(world), content_(world.town().content), rules_(content_.rules.character),
          people_(world.life().people()), opinions_(world.life().opinions()), slot_(slot),
          person_(people_[slot]), character_(person_.character) {}

    String run() {
        json_.begin_object();
        write_station();
        write_nature();
        write_household();
        write_opinions();
        write_knowledge();
        write_history();
        write_dealings(json_, world_, slot_);
        json_.end_object();
        return json_.take();
    }

private:
    template <class Set, class Entry>
    void write_set(std::string_view name, Set set, const Vector<Entry>& entries) {
        json_.begin_array(name);
        for_members(set, [&](uint32_t row) { json_.text({}, entries[row].key); });
        json_.end_array();
    }

    void write_station() {
        json_.text("key", person_.key);
        json_.text("name", people_.name_of(slot_));
        json_.number("age", character_.years(content_.calendar));
        json_.text("stage", rules_.ages[character_.age_stage].key);
        json_.text("sex", sex_names[static_cast<size_t>(character_.sex)]);
        json_.number("money", to_coins(character_.money));
        json_.number("contentment", character_.contentment);
        json_.number("hunger", character_.hunger);
        json_.boolean("is_expecting", person_.gives_birth_on != no_index);
        json_.boolean("is_leaving", person_.is_leaving());
        json_.number("means", to_coins(world_.life().livelihood().means_of(person_)));
        write_job(json_, content_.rules, person_.job);
        write_place(json_, "workplace", world_,
                    person_.job != no_index ? person_.workplace : no_index);
        write_place(json_, "home", world_, person_.home);
        if (character_.faction != no_row) {
            json_.text("faction", rules_.factions[character_.faction].key);
        }
    }

    void write_nature() {
        write_set("traits", character_.traits, rules_.traits);
        write_set("interests", character_.interests, rules_.interests);
        write_set("likes", character_.likes, content_.rules.activities);
        write_set("dislikes", character_.dislikes, content_.rules.activities);
        for (const auto& [field, set] : {std::pair{"like_names", character_.likes},
                                         std::pair{"dislike_names", character_.dislikes}}) {
            json_.begin_array(field);
            for_members(set,
                        [&](uint32_t row) { json_.text({}, content_.rules.activities[row].name); });
            json_.end_array();
        }
        json_.begin_object("abilities");
        for (uint32_t row = 0; row < rules_.abilities.size(); ++row) {
            json_.number(rules_.abilities[row].key, character_.ability(row));
        }
        json_.end_object();
        json_.begin_object("skills");
        for (const uint8_t skill : character_.skills) {
            if (skill != no_row) {
                json_.number(rules_.skills[skill].key, skill_level(rules_, character_, skill));
            }
        }
        json_.end_object();
    }

    void write_household() {
        const Housemates residents = world_.life().population().residents_of(person_.home);
        Vector<uint32_t> housemates(residents.begin(), residents.end());
        std::erase(housemates, slot_);
        Vector<uint32_t> siblings = living_siblings_of(world_, slot_);
        for (const auto& [name, slots] :
             {std::pair{"household", &housemates}, std::pair{"siblings", &siblings}}) {
            json_.begin_array(name);
            for (const uint32_t other : *slots) {
                write_person(json_, {}, world_, other);
            }
            json_.end_array();
        }
    }

    void write_reasons(std::span<const Feeling> feelings, uint32_t other, bool is_shared) {
        opinions_.weigh(feelings, people_.tag_of(other), [&](const Feeling& feeling, float amount) {
            json_.begin_object();
            json_.text("reason", rules_.reasons[feeling.reason].key);
            json_.number("amount", amount);
            json_.boolean("is_tie", rules_.reasons[feeling.reason].is_tie);
            json_.boolean("is_shared", is_shared);
            if (const Incident* incident = world_.life().incidents().find(feeling.incident);
                incident != nullptr) {
                const Belief held{.culprit = feeling.about};
                json_.text("incident", incident->key);
                json_.text("text", tale_of(world_, *incident, &held));
            }
            json_.end_object();
        });
    }

    void write_opinions() {
        Vector<std::pair<float, uint32_t>> known; // The best first.
        for (const std::span<const Feeling> feelings :
             {people_.feelings(slot_), opinions_.shared_with(character_)}) {
            for (const Feeling& feeling : feelings) {
                if (const uint32_t other = people_.find(feeling.about);
                    other != no_index && other != slot_) {
                    known.emplace_back(-opinions_.of(slot_, other), other);
                }
            }
        }
        std::sort(known.begin(), known.end());
        known.erase(std::unique(known.begin(), known.end()), known.end());

        json_.begin_array("opinions");
        for (const auto& [against, other] : known) {
            json_.begin_object();
            write_person(json_, "of", world_, other);
            json_.number("opinion", -against);
            if (opinions_.is_friend(-against) || opinions_.is_rival(-against)) {
                json_.text("regard", against < 0 ? "friend" : "rival");
            }
            json_.begin_array("reasons");
            write_reasons(people_.feelings(slot_), other, false);
            write_reasons(opinions_.shared_with(character_), other, true);
            json_.end_array();
            json_.end_object();
        }
        json_.end_array();
    }

    void write_knowledge() {
        json_.begin_array("knows");
        for (const Belief& known : people_.knowledge(slot_)) {
            if (const Incident* incident = world_.life().incidents().find(known.incident)) {
                json_.begin_object();
                json_.text("incident", incident->key);
                json_.text("kind", world_.life().incidents().rule_of(*incident).key);
                json_.text("text", tale_of(world_, *incident, &known));
                write_belief(json_, world_, known);
                json_.end_object();
            }
        }
        json_.end_array();
    }

    void write_history() {
        Vector<Memory> history(people_.memories(slot_).begin(), people_.memories(slot_).end());
        std::sort(history.begin(), history.end(), [](const Memory& a, const Memory& b) {
            return std::tie(a.stamp, a.subject) < std::tie(b.stamp, b.subject);
        });
        const Clock& clock = world_.clock();
        const int64_t today = content_.calendar.day_at(clock.calendar_at(clock.now()));
        json_.begin_array("history");
        for (const Memory& memory : history) {
            const MemoryRule& rule = rules_.memories[memory.kind()];
            const int64_t days_ago = today - memory.day();
            json_.begin_object();
            json_.text("kind", rule.key);
            json_.text("about", people_.lexicon()[memory.subject]);
            json_.text("text", tale_of(world_, memory));
            json_.number("days_ago", days_ago);
            json_.number("age", std::max<int64_t>(0, character_.age_days - days_ago) /
                                    content_.calendar.days_per_year);
            json_.boolean("still_weighs", static_cast<float>(days_ago) < rule.days);
            json_.end_object();
        }
        json_.end_array();
    }

    const World& world_;
    const Content& content_;
    const CharacterRules& rules_;
    const People& people_;
    const Opinions& opinions_;
    uint32_t slot_;
    const Person& person_;
    const Character& character_;
    JsonWriter json_;
};

} // namespace

String life_of(const World& world, uint32_t slot) { return LifeWriter(world, slot).run(); }

std::optional<String> account_of(const World& world, ToGameSpace space, std::string_view key) {
    const Incident* found = world.life().incidents().find(key);
    if (found == nullptr) {
        return std::nullopt;
    }
    const Incident& incident = *found;
    const People& people = world.life().people();
    JsonWriter json;
    json.begin_object();
    json.text("key", incident.key);
    json.text("kind", world.life().incidents().rule_of(incident).key);
    json.text("text", tale_of(world, incident));
    json.number("seconds", static_cast<double>(incident.time) / milliseconds_per_second);
    json.number("zone", incident.position.zone);
    write_point(json, "at", space, incident.position);
    json.boolean("can_be_found", incident.lingers_until > 0);
    write_person(json, "culprit", world, people.find(incident.culprit.tag));
    write_person(json, "victim", world, people.find(incident.victim.tag));
    json.begin_array("known_to");
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        if (const Belief* known =
                people[slot].alive ? people.find_belief(slot, incident.id) : nullptr) {
            json.begin_object();
            write_person(json, "who", world, slot);
            write_belief(json, world, *known);
            json.end_object();
        }
    }
    json.end_array();
    json.end_object();
    return json.take();
}

} // namespace thorp
