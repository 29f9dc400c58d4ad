#include "sim/answers/history.hpp"

#include "sim/answers/json_fields.hpp"
#include "sim/answers/somebody.hpp"
#include "sim/wording/rendering.hpp"

namespace thorp {
namespace {

/// Up and down a family tree.
constexpr uint32_t generations_shown = 3;

void write_chronicle_entry(JsonWriter& json, const World& world, const Language& language,
                           const ChronicleEntry& entry) {
    const Life& life = world.life();
    const Calendar& calendar = world.town().content.calendar;
    json.begin_object();
    json.number("id", static_cast<uint32_t>(entry.id));
    json.number("t", static_cast<double>(entry.time) / milliseconds_per_second);
    json.number("day", calendar.day_at(entry.time) - (entry.time < calendar.time_of(0, 0) ? 1 : 0));
    json.text("kind", life.chronicle().kind_of(entry));
    json.begin_array("who");
    for (const PersonTag tag : entry.people) {
        if (const std::string_view key = life.people().particulars_of(tag).key; !key.empty()) {
            json.text({}, key);
        }
    }
    json.end_array();
    json.text("text", render(language, life.annals().sentence_for(entry)));
    json.begin_array("because");
    for (const EntryId cause : entry.because) {
        if (cause != EntryId::none) {
            json.number({}, static_cast<uint32_t>(cause));
        }
    }
    json.end_array();
    write_place(json, "place", world, entry.place);
    if (entry.subject != Word::none) {
        json.text("subject", life.people().lexicon()[entry.subject]);
    }
    if (entry.is_mistaken) {
        json.boolean("is_mistaken", true);
    }
    json.end_object();
}

void write_story(JsonWriter& json, const World& world, const Language& language,
                 const Story& story) {
    const Life& life = world.life();
    String text;
    for (const Wording& sentence : life.annals().tell(story)) {
        text += concat(text.empty() ? "" : " ", render(language, sentence));
    }
    json.begin_object();
    json.text("kind", story.rule->key);
    json.text("title", render(language, life.annals().title_of(story)));
    json.text("text", text);
    json.boolean("is_complete", story.is_complete());
    json.number("worth", story.worth);
    json.begin_object("cast");
    for (size_t role = 0; role < story.rule->roles.size(); ++role) {
        if (const std::string_view key = life.people().particulars_of(story.cast[role]).key;
            !key.empty()) {
            json.text(story.rule->roles[role], key);
        }
    }
    json.end_object();
    json.begin_array("entries");
    for (const uint32_t row : story.rows) {
        json.number({}, static_cast<uint32_t>(life.chronicle().entries()[row].id));
    }
    json.end_array();
    json.end_object();
}

class FamilyTree {
public:
    FamilyTree(const World& world, JsonWriter& json)
        : world_(world), people_(world.life().people()), json_(json) {
        const auto add = [&](PersonTag tag, const Descent& descent) {
            for (const PersonTag forebear : descent.parents) {
                children_.emplace_back(forebear, tag);
            }
            broods_.emplace_back(descent.brood, tag);
        };
        for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
            if (people_[slot].alive) {
                add(people_[slot].tag, people_[slot].character.descent);
            }
        }
        for (const Departed& departed : people_.roll().records()) {
            add(departed.tag, departed.descent);
        }
        for (Links* links : {&children_, &broods_}) {
            std::erase_if(*links, [](const auto& link) { return link.first == PersonTag::nobody; });
            sort_and_thin(*links);
        }
    }

    void write_facts(PersonTag tag) {
        const Particulars known = people_.particulars_of(tag);
        const Departed* gone = known.departed;
        const uint32_t age_days =
            gone != nullptr ? gone->age_days : people_[slot_of(tag)].character.age_days;
        const int64_t day = gone != nullptr ? gone->left_day : world_.clock().today();
        const bool is_dead = gone != nullptr && gone->is_dead;
        json_.text("key", known.key);
        json_.text("name",
                   known.name.given != Word::none ? people_.spell(known.name) : String(known.key));
        json_.text("sex", sex_names[static_cast<size_t>(known.sex)]);
        const std::string_view absence = is_dead ? "dead" : "left";
        json_.text("state", people_.find(tag) != no_index ? "here" : absence);
        json_.number("age", age_days / world_.town().content.calendar.days_per_year);
        json_.number("born_day", day - age_days);
        if (gone != nullptr) {
            json_.number("left_day", gone->left_day);
        }
    }

    void write_family(PersonTag tag) {
        const Descent descent = people_.descent_of(tag);
        write_forebears(tag, generations_shown);
        write_descendants(tag, generations_shown);
        Vector<PersonTag> siblings = linked_to(broods_, descent.brood);
        for (const PersonTag parent : descent.parents) {
            std::ranges::copy(linked_to(children_, parent), std::back_inserter(siblings));
        }
        std::erase(siblings, tag);
        write_people("siblings", siblings, [](PersonTag /*tag*/) {});
        write_people("spouses", spouses_of(tag), [](PersonTag /*tag*/) {});
    }

private:
    using Links = Vector<std::pair<PersonTag, PersonTag>>;

    static Vector<PersonTag> linked_to(const Links& links, PersonTag tag) {
        Vector<PersonTag> tags;
        for (const auto& link :
             std::ranges::equal_range(links, tag, {}, &Links::value_type::first)) {
            tags.push_back(link.second);
        }
        return tags;
    }

    [[nodiscard]] Vector<PersonTag> spouses_of(PersonTag tag) const {
        Vector<PersonTag> spouses;
        const uint32_t slot = people_.find(tag);
        if (const uint32_t spouse =
                slot != no_index ? world_.life().opinions().tied_by(slot, Bond::spouse) : no_index;
            spouse != no_index) {
            spouses.push_back(people_.tag_of(spouse));
        }
        for (const Departed& departed : people_.roll().records()) {
            if (departed.tag == tag || departed.spouse == tag) {
                spouses.push_back(departed.tag == tag ? departed.spouse : departed.tag);
            }
        }
        return spouses;
    }

    void write_people(std::string_view name, Vector<PersonTag> tags,
                      FunctionRef<void(PersonTag)> write_more) {
        sort_and_thin(tags);
        json_.begin_array(name);
        for (const PersonTag tag : tags) {
            if (!people_.particulars_of(tag).key.empty()) {
                json_.begin_object();
                write_facts(tag);
                write_more(tag);
                json_.end_object();
            }
        }
        json_.end_array();
    }

    void write_forebears(PersonTag tag, uint32_t generations) {
        const auto parents = people_.descent_of(tag).parents;
        if (generations > 0) {
            write_people("parents", {parents.begin(), parents.end()},
                         [&](PersonTag parent) { write_forebears(parent, generations - 1); });
        }
    }

    void write_descendants(PersonTag tag, uint32_t generations) {
        if (generations > 0) {
            write_people("children", linked_to(children_, tag),
                         [&](PersonTag child) { write_descendants(child, generations - 1); });
        }
    }

    const World& world_;
    const People& people_;
    JsonWriter& json_;
    Links children_; // (parent, child), sorted.
    Links broods_;   // (brood, one of it), sorted.
};

} // namespace

Page chronicle_of(const World& world, const Language& language, uint64_t cursor, uint32_t most) {
    const std::span<const ChronicleEntry> entries = world.life().chronicle().entries();
    const auto number_of_entry = [](const ChronicleEntry& entry) {
        return static_cast<uint64_t>(entry.id);
    };
    const auto first = static_cast<uint64_t>(
        std::ranges::lower_bound(entries, cursor, {}, number_of_entry) - entries.begin());
    Page page = fill_page(first, entries.size(), most, [&](uint64_t row) {
        JsonWriter json;
        write_chronicle_entry(json, world, language, entries[static_cast<size_t>(row)]);
        return json.take();
    });
    page.next = page.next != 0 ? number_of_entry(entries[static_cast<size_t>(page.next)]) : 0;
    return page;
}

String stories_of(const World& world, const Language& language, uint32_t most) {
    const Vector<Story> stories =
        find_stories(world.life().chronicle(), world.town().content.chronicle.stories);
    JsonWriter json;
    json.begin_object();
    json.begin_array("stories");
    for (const Story& story : std::span(stories).first(std::min<size_t>(most, stories.size()))) {
        write_story(json, world, language, story);
    }
    json.end_array();
    json.end_object();
    return json.take();
}

std::optional<String> biography_of(const World& world, const Language& language,
                                   std::string_view key) {
    const People& people = world.life().people();
    const Chronicle& chronicle = world.life().chronicle();
    const uint32_t slot = std::min(people.find(key), people.find_away(key));
    const Departed* departed = slot == no_index ? people.roll().find(key) : nullptr;
    if (slot == no_index && departed == nullptr) {
        return std::nullopt;
    }
    const PersonTag tag = departed != nullptr ? departed->tag : people[slot].tag;
    JsonWriter json;
    json.begin_object();
    FamilyTree tree(world, json);
    tree.write_facts(tag);
    if (departed != nullptr && departed->job != Word::none) {
        json.text("job", people.lexicon()[departed->job]);
    }
    tree.write_family(tag);
    Vector<uint32_t> rows;
    for (uint32_t row = chronicle.latest_of(tag); row != no_index;
         row = chronicle.earlier_of(tag, row)) {
        rows.push_back(row);
    }
    json.begin_array("entries");
    for (size_t index = rows.size(); index-- > 0;) {
        write_chronicle_entry(json, world, language, chronicle.entries()[rows[index]]);
    }
    json.end_array();
    json.end_object();
    return json.take();
}

} // namespace thorp
