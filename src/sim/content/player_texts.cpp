#include "sim/content/player_texts.hpp"

#include "sim/content/names.hpp"
#include "sim/wording/po_file.hpp"

namespace thorp {
namespace {

class TextLister {
public:
    explicit TextLister(const Content& content) : content_(content), rules_(content.rules) {}

    Vector<PoEntry> run() {
        list_phrases();
        list_lines();
        list_happenings();
        list_names();
        return std::move(entries_);
    }

private:
    void add(std::string_view context, std::string_view text, String note) {
        entries_.push_back(
            {.context = String(context), .text = String(text), .notes = {std::move(note)}});
    }

    void list_phrases() {
        for (size_t row = 0; row < phrase_list.size(); ++row) {
            add(phrase_list[row].key, content_.phrases[row].one, String(phrase_list[row].help));
            entries_.back().plural = content_.phrases[row].many;
        }
    }

    void list_lines() {
        for (const QuestionRule& question : content_.speech.questions) {
            add({}, question.text, concat("A player asks: ", question.key));
        }
        for (const LineRule& line : content_.speech.lines) {
            String occasions;
            for (const uint32_t occasion : line.occasions) {
                occasions +=
                    concat(occasions.empty() ? "" : ", ", content_.speech.name_of(occasion));
            }
            for (const LineRule::Text& text : line.texts) {
                add(line.context, text.text, concat("Line ", text.key, ", on ", occasions));
            }
        }
    }

    void list_happenings() {
        for (const IncidentRule& kind : rules_.incident_kinds) {
            add({}, kind.text, concat("An incident: ", kind.key));
        }
        for (const MemoryRule& memory : rules_.character.memories) {
            add({}, memory.text, concat("A memory, which follows \"I\" or a name: ", memory.key));
            for (const String& subject : memory.subjects) {
                add(subject_context, subject, concat("For the memory ", memory.key));
            }
        }
        for (const EntryRule& entry : content_.chronicle.entries) {
            add({}, entry.text, concat("In the chronicle: ", entry.key));
            for (const auto& [subject, text] : entry.texts_by_subject) {
                add({}, text, concat("In the chronicle: ", entry.key, ", ", subject));
            }
        }
        for (const StoryRule& story : content_.chronicle.stories) {
            add({}, story.title, concat("The title of a story: ", story.key));
        }
    }

    template <class Entry> void list_subjects(const Vector<Entry>& entries, std::string_view what) {
        for (const Entry& entry : entries) {
            add(subject_context, spoken_subject(rules_, entry.key), String(what));
        }
    }

    void list_names() {
        list_subjects(rules_.jobs, "A job");
        list_subjects(rules_.goods, "A good");
        list_subjects(rules_.offices, "An office");
        list_subjects(rules_.statuses, "A status");
        list_subjects(rules_.deeds, "A deed");
        list_subjects(rules_.character.skills, "A skill");
        for (const PlaceKindRule& kind : rules_.place_kinds) {
            add(place_context, concat("the ", kind.name), "A kind of place");
        }
        for (const PlaceSource& place : content_.places) {
            const String name =
                place.name.empty() ? place_name_for(place.key, place.kind, rules_) : place.name;
            if (const String spoken = spoken_place_name(rules_, name, place.kind); spoken == name) {
                add(place_context, spoken, concat("The place ", place.key));
            }
        }
        for (const CastMember& member : content_.cast) {
            add(person_context, spoken_person_name(member.name, member.key),
                concat("The person ", member.key));
        }
    }

    const Content& content_;
    const Rules& rules_;
    Vector<PoEntry> entries_;
};

} // namespace

String spoken_place_name(const Rules& rules, std::string_view name, uint32_t kind) {
    if (kind == no_index) {
        return String(name);
    }
    const bool has_number = name.find_first_of("0123456789") != std::string_view::npos;
    if (has_number && rules.place_kinds[kind].residents > 0) {
        return {};
    }
    const bool is_address =
        name.find_first_of("0123456789") == 0 || name.find(" no. ") != std::string_view::npos;
    return is_address ? concat("the ", rules.place_kinds[kind].name) : String(name);
}

String spoken_person_name(std::string_view name, std::string_view key) {
    return name.empty() || name == key ? street_name_for(key) : String(name);
}

String spoken_subject(const Rules& rules, std::string_view key) {
    String name;
    const auto look_in = [&](const auto& entries) {
        if (const uint32_t row = row_of(entries, key); row != no_index && name.empty()) {
            name = entries[row].name;
        }
    };
    look_in(rules.offices);
    look_in(rules.statuses);
    look_in(rules.deeds);
    if (!name.empty()) {
        return name;
    }
    return key.find(' ') == std::string_view::npos ? spaced(key) : String(key);
}

String template_of_texts(const Content& content) {
    return write_pot(content.name, TextLister(content).run());
}

} // namespace thorp
