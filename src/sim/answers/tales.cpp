#include "sim/answers/tales.hpp"

#include "sim/content/names.hpp"
#include "sim/life/life.hpp"
#include "sim/wording/rendering.hpp"

#include <algorithm>

namespace thorp {

namespace {

/// Whether life gives memories of this kind a person's name for their subject.
bool is_about_a_person(const Rules& rules, uint32_t kind) {
    constexpr std::array milestones{
        Milestone::born,       Milestone::married,  Milestone::had_child, Milestone::bereaved,
        Milestone::befriended, Milestone::fell_out, Milestone::inherited};
    return std::any_of(
               milestones.begin(), milestones.end(),
               [&](Milestone milestone) { return rules.character.row(milestone) == kind; }) ||
           std::any_of(rules.incident_kinds.begin(), rules.incident_kinds.end(),
                       [&](const IncidentRule& rule) {
                           return rule.memory == kind || rule.victim_memory == kind;
                       });
}

/// Empty if nobody has the key, nor had it in the files.
String name_of_person(const World& world, std::string_view key) {
    const People& people = world.life().people();
    if (const uint32_t slot = people.find(key); slot != no_index) {
        return people.name_of(slot);
    }
    const Vector<CastMember>& cast = world.town().content.cast;
    const uint32_t row = row_of(cast, key);
    return row != no_index ? cast[row].name : String();
}

/// Likewise. A memory outlasts its place, and a change of that place's key.
String name_of_place(const World& world, std::string_view key) {
    const Renames& renames = world.town().content.renames;
    for (uint32_t place = 0; place < world.places().count(); ++place) {
        if (world.places()[place].key == key ||
            renames.was("place", world.places()[place].key, key)) {
            return world.places().name_of(place);
        }
    }
    return {};
}

/// A subject is a name, some words, or a key of any kind.
String subject_of(const World& world, const Memory& memory) {
    const Rules& rules = world.town().content.rules;
    const std::string_view subject = world.life().people().lexicon()[memory.subject];
    const auto is = [&](Milestone milestone) {
        return memory.kind() == rules.character.row(milestone);
    };
    if (subject.empty()) {
        return {};
    }
    if ((is(Milestone::new_job) && row_of(rules.jobs, subject) != no_index) ||
        (is(Milestone::mastered) && row_of(rules.character.skills, subject) != no_index)) {
        return spaced(subject);
    }
    // Life names people, but files and games may give their keys.
    if (String name =
            memory.is_kept() && !is(Milestone::moved) ? name_of_person(world, subject) : String();
        !name.empty()) {
        return name;
    }
    const Vector<String>& stock = rules.character.memories[memory.kind()].subjects;
    if (is_about_a_person(rules, memory.kind()) &&
        std::find(stock.begin(), stock.end(), subject) == stock.end()) {
        return String(subject);
    }
    if (String name = name_of_place(world, subject); !name.empty()) {
        return name;
    }
    const bool reads_as_key = std::none_of(subject.begin(), subject.end(), [](char letter) {
        return letter == ' ' || (letter >= 'A' && letter <= 'Z');
    });
    return reads_as_key ? spaced(subject) : String(subject);
}

} // namespace

String tale_of(const World& world, const Incident& incident, const Belief* belief) {
    const People& people = world.life().people();
    const Phrasebook& phrasebook = world.life().phrasebook();
    const auto party = [&](PersonTag tag, Name name) {
        const Particulars known = people.particulars_of(tag);
        const String spelt = people.spell(name.given != Word::none ? name : known.name);
        return tag == PersonTag::nobody ? phrasebook.phrase("someone")
                                        : Wording::verbatim(spelt.empty() ? known.key : spelt);
    };
    const bool is_true = belief == nullptr || belief->culprit == incident.culprit.tag;
    Wording culprit =
        is_true ? party(incident.culprit.tag, incident.culprit.name) : party(belief->culprit, {});
    culprit = !is_true && !belief->names_culprit() && belief->has_looks
                  ? phrasebook.figure(incident.looks)
                  : culprit;
    return render_clause(Wording::text({}, world.life().incidents().rule_of(incident).text)
                             .fill("who", culprit)
                             .fill("victim", party(incident.victim.tag, incident.victim.name)));
}

String tale_of(const World& world, const Memory& memory) {
    const String subject = subject_of(world, memory);
    return render_clause(
        Wording::text({}, world.town().content.rules.character.memories[memory.kind()].text)
            .fill({}, Wording::verbatim(subject.empty() ? "someone" : subject)));
}

} // namespace thorp
