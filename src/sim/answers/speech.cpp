#include "sim/answers/speech.hpp"

#include "sim/answers/json_fields.hpp"
#include "sim/answers/somebody.hpp"
#include "sim/wording/rendering.hpp"

namespace thorp {
namespace {

/// Of incidents, and of people.
constexpr size_t most_topics_of_a_kind = 8;

void write_facts(JsonWriter& json, const World& world, const Saying& saying) {
    json.text("occasion", world.town().content.speech.name_of(saying.occasion));
    json.begin_array("cases");
    for_members(saying.cases, [&](uint32_t one) { json.text({}, case_names[one]); });
    json.end_array();
    json.number("value", saying.value);
    write_place(json, "place", world, saying.place);
    if (saying.time) {
        json.number("hours_ago", world.town().content.calendar.hours_in(
                                     world.clock().calendar_now() - *saying.time));
    }
    if (saying.incident == nullptr) {
        write_somebody(json, "about", world, saying.about);
        return;
    }
    json.text("incident", Replies::key_of(*saying.incident));
    json.text("kind", world.life().incidents().rule_of(*saying.incident).key);
    write_somebody(json, "culprit", world, saying.account.culprit);
    write_somebody(json, "victim", world, saying.incident->victim.tag);
    write_somebody(json, "from", world,
                   saying.has(Case::told) ? saying.account.from : PersonTag::nobody);
    if (saying.account.has_looks) {
        write_looks(json, saying.incident->looks);
    }
}

class TopicLister {
public:
    TopicLister(const World& world, const Language& language, uint32_t who, uint32_t by)
        : life_(world.life()), content_(world.town().content), language_(language), who_(who),
          by_(by) {}

    String run() {
        json_.begin_array();
        for (const QuestionRule& rule : content_.speech.questions) {
            if (rule.about == QuestionRule::Object::nothing) {
                offer({&rule, who_, by_}, {}, nullptr);
            } else if (rule.about == QuestionRule::Object::incident) {
                offer_incidents(rule);
            } else if (rule.about == QuestionRule::Object::person) {
                offer_people(rule);
            }
        }
        json_.end_array();
        return json_.take();
    }

private:
    /// The asker speaks.
    [[nodiscard]] Viewpoint view() const {
        return {life_.people().tag_of(by_), life_.people().tag_of(who_)};
    }

    /// False unless they would have something to say.
    bool offer(const Replies::Question& question, std::string_view about, const Wording* words) {
        if (life_.talks().answer_to(question).occasion != question.rule->occasion) {
            return false;
        }
        Wording text = Wording::text({}, question.rule->text);
        text.fill("speaker", life_.phrasebook().called(view().speaker, Wording::Part::speaker))
            .fill("listener", life_.phrasebook().called(view().listener, Wording::Part::listener));
        json_.begin_object();
        json_.text("question", question.rule->key);
        if (words != nullptr) {
            json_.text("about", about);
            text.fill("about", *words);
        }
        json_.text("text", render(language_, text));
        json_.end_object();
        return true;
    }

    /// Those that the asker has heard of, as the asker has them, and the latest first.
    void offer_incidents(const QuestionRule& rule) {
        const std::span<const Belief> beliefs = life_.people().knowledge(by_);
        size_t offered = 0;
        for (size_t index = beliefs.size(); index-- > 0 && offered < most_topics_of_a_kind;) {
            if (const Incident* incident = life_.incidents().find(beliefs[index].incident)) {
                const Wording words =
                    life_.phrasebook().incident(*incident, beliefs[index], view());
                offered += offer({.rule = &rule, .who = who_, .by = by_, .incident = incident},
                                 Replies::key_of(*incident), &words)
                               ? 1
                               : 0;
            }
        }
    }

    /// Those of whom the asker has heard, those who hold office, and those nearest the heart of the
    /// one who is asked.
    void offer_people(const QuestionRule& rule) {
        const People& people = life_.people();
        Vector<PersonTag> tags{people[who_].character.best_friend,
                               people[who_].character.worst_rival};
        for (const Term& term : life_.circumstances().terms) {
            tags.push_back(term.holder);
        }
        for (const Belief& belief : people.knowledge(by_)) {
            if (const Incident* incident = life_.incidents().find(belief.incident)) {
                tags.insert(tags.begin(), {belief.culprit, incident->victim.tag});
            }
        }
        Vector<PersonTag> offered{PersonTag::nobody, view().speaker, view().listener};
        const size_t most = offered.size() + most_topics_of_a_kind;
        for (const PersonTag tag : tags) {
            const std::string_view key = people.particulars_of(tag).key;
            if (offered.size() < most && std::ranges::count(offered, tag) == 0 && !key.empty()) {
                if (const Wording words = life_.phrasebook().person(tag, view());
                    offer({&rule, who_, by_, tag}, key, &words)) {
                    offered.push_back(tag);
                }
            }
        }
    }

    const Life& life_;
    const Content& content_;
    const Language& language_;
    uint32_t who_;
    uint32_t by_;
    JsonWriter json_;
};

} // namespace

String answer_of(const World& world, const Language& language, uint32_t who, uint32_t by,
                 std::string_view question, std::string_view about) {
    const Life& life = world.life();
    const Saying saying =
        life.talks().answer_to(life.replies().understand(who, by, question, about));
    JsonWriter json;
    json.begin_object();
    write_facts(json, world, saying);
    if (const Lines::Pick pick = life.lines().pick(saying); pick.rule != nullptr) {
        json.text("line", pick.key());
        json.text("text", render(language, life.lines().word(saying, pick)));
    }
    json.end_object();
    return json.take();
}

String topics_for(const World& world, const Language& language, uint32_t who, uint32_t by) {
    require(who != by, "nobody can ask themselves");
    return TopicLister(world, language, who, by).run();
}

} // namespace thorp
