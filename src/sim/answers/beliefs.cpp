#include "sim/answers/beliefs.hpp"

#include "sim/answers/json_fields.hpp"
#include "sim/answers/somebody.hpp"
#include "sim/wording/rendering.hpp"

namespace thorp {
namespace {

/// The fields of a belief that its holder could tell of.
void write_version(JsonWriter& json, const World& world, const Incident& incident,
                   const Belief& belief) {
    const float hours_ago =
        world.town().content.calendar.hours_in(world.clock().calendar_now() - incident.time);
    json.text("source", source_names[static_cast<size_t>(belief.source)]);
    json.number("sureness", belief.certainty());
    write_somebody(json, "culprit", world, belief.culprit);
    write_somebody(json, "from", world, belief.from);
    json.number("learned_hours_ago",
                std::max(0.0F, hours_ago - static_cast<float>(belief.hours_after)));
    if (belief.has_looks) {
        write_looks(json, incident.looks);
    }
}

class BriefWriter {
public:
    BriefWriter(const World& world, const Language& language, uint32_t slot)
        : world_(world), life_(world.life()), rules_(world.town().content.rules),
          language_(language), slot_(slot), person_(life_.people()[slot]) {}

    String run() {
        json_.begin_object();
        write_self();
        write_beliefs();
        write_people();
        write_memories();
        json_.end_object();
        return json_.take();
    }

private:
    void write_sentence(const Wording& clause) {
        json_.text("text",
                   render(language_, life_.phrasebook().phrase("sentence").fill("what", clause)));
    }

    void write_self() {
        json_.text("key", person_.key);
        json_.text("name", life_.people().name_of(slot_));
        json_.text("sex", sex_names[static_cast<size_t>(person_.character.sex)]);
        json_.number("age", std::floor(life_.people().years_of(slot_)));
        write_job(json_, rules_, person_.job);
        write_place(json_, "home", world_, person_.home);
        write_place(json_, "at", world_, person_.present_at);
        write_activity(json_, rules_, person_.activity);
        json_.number("contentment", person_.character.contentment);
        const auto write_set = [&](std::string_view name, uint64_t set, const auto& entries) {
            json_.begin_array(name);
            for_members(set, [&](uint32_t row) { json_.text({}, entries[row].key); });
            json_.end_array();
        };
        write_set("traits", person_.character.traits, rules_.character.traits);
        write_set("interests", person_.character.interests, rules_.character.interests);
        write_set("statuses", person_.character.statuses, rules_.statuses);
    }

    void write_belief(const Incident& incident, const Belief& belief) {
        Saying saying = life_.replies().begin(occasion_of(Prompting::incident), slot_, no_index);
        life_.replies().add_account(saying, incident, belief);
        json_.begin_object();
        json_.text("incident", Replies::key_of(incident));
        json_.text("kind", life_.incidents().rule_of(incident).key);
        write_sentence(life_.phrasebook().incident(incident, belief, {person_.tag}));
        write_version(json_, world_, incident, belief);
        write_somebody(json_, "victim", world_, incident.victim.tag);
        write_place(json_, "place", world_, saying.place);
        if (saying.time) {
            json_.number("hours_ago", world_.town().content.calendar.hours_in(
                                          world_.clock().calendar_now() - *saying.time));
        }
        json_.boolean("is_secret", life_.incidents().rule_of(incident).is_secret);
        json_.end_object();
    }

    /// They know what they did themselves, though they keep no belief about it.
    void write_beliefs() {
        json_.begin_array("beliefs");
        for (const Incident& incident : life_.incidents().keyed()) {
            if (incident.culprit.tag == person_.tag) {
                write_belief(incident, {.culprit = person_.tag, .incident = incident.id});
            }
        }
        for (const Belief& belief : life_.people().knowledge(slot_)) {
            if (const Incident* incident = life_.incidents().find(belief.incident)) {
                write_belief(*incident, belief);
            }
        }
        json_.end_array();
    }

    void write_person(uint32_t other) {
        const PersonTag tag = life_.people().tag_of(other);
        json_.begin_object();
        write_somebody(json_, "who", world_, tag);
        json_.text("called",
                   render_clause(life_.phrasebook().person(tag, {person_.tag}), language_));
        json_.number("opinion", life_.opinions().of(slot_, other));
        json_.begin_array("reasons");
        life_.opinions().weigh(life_.people().feelings(slot_), tag,
                               [&](const Feeling& feeling, float /*amount*/) {
                                   json_.text({}, rules_.character.reasons[feeling.reason].key);
                               });
        json_.end_array();
        if (const auto last = life_.acquaintance().last_sighting(slot_, other)) {
            write_place(json_, "last_seen_at", world_, last->place);
            json_.number("last_seen_hours_ago", world_.town().content.calendar.hours_in(
                                                    world_.clock().calendar_now() - last->time));
        }
        write_place(json_, "usually_at", world_, life_.acquaintance().haunt_of(slot_, other));
        json_.end_object();
    }

    void write_people() {
        Vector<uint32_t> known;
        for (const Feeling& feeling : life_.people().feelings(slot_)) {
            known.push_back(life_.people().find(feeling.about));
        }
        sort_and_thin(known);
        std::erase(known, no_index);
        json_.begin_array("people");
        std::ranges::for_each(known, [&](uint32_t other) { write_person(other); });
        json_.end_array();
    }

    void write_memories() {
        json_.begin_array("memories");
        for (const Memory& memory : life_.people().memories(slot_)) {
            json_.begin_object();
            json_.text("kind", rules_.character.memories[memory.kind()].key);
            write_sentence(life_.phrasebook().recalled(person_.tag, memory.kind(),
                                                       life_.people().lexicon()[memory.subject],
                                                       {person_.tag}));
            json_.number("days_ago", world_.clock().today() - memory.day());
            json_.end_object();
        }
        json_.end_array();
    }

    const World& world_;
    const Life& life_;
    const Rules& rules_;
    const Language& language_;
    uint32_t slot_;
    const Person& person_;
    JsonWriter json_;
};

} // namespace

String brief_of(const World& world, const Language& language, uint32_t slot) {
    return BriefWriter(world, language, slot).run();
}

String trace_belief(const World& world, uint32_t slot, std::string_view incident_key) {
    const People& people = world.life().people();
    const Incident& incident = world.life().replies().incident_called(incident_key);
    JsonWriter json;
    json.begin_object();
    write_somebody(json, "true_culprit", world, incident.culprit.tag);
    if (const Belief* belief = people.find_belief(slot, incident.id)) {
        write_somebody(json, "origin", world, belief->origin);
        json.number("retellings", belief->retellings);
        json.boolean("is_lie", belief->is_lie);
        json.boolean("is_wrong",
                     belief->names_culprit() && belief->culprit != incident.culprit.tag);
    }
    json.begin_array("chain");
    // Two may each have had their latest version from the other.
    for (Vector<uint32_t> passed; slot != no_index && std::ranges::count(passed, slot) == 0;) {
        const Belief* belief = people.find_belief(slot, incident.id);
        if (belief == nullptr) {
            break;
        }
        json.begin_object();
        write_somebody(json, "who", world, people.tag_of(slot));
        write_version(json, world, incident, *belief);
        json.end_object();
        passed.push_back(std::exchange(slot, people.find(belief->from)));
    }
    json.end_array();
    json.end_object();
    return json.take();
}

} // namespace thorp
