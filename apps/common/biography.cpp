#include "common/biography.hpp"

#include "common/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace app {

namespace {

using Phrases = std::vector<std::string>;

constexpr size_t most_opinions_told = 5;
constexpr double notable_opinion = 8;
constexpr double age_of_tastes = 12;
constexpr size_t most_gossip_told = 2;

std::string noun_of(const Json& key) { return in_words(key.get<std::string>()); }

/// It keeps hyphens, which belong in "hot-tempered" and "son-in-law".
std::string words_of(const Json& key) {
    std::string text = key.get<std::string>();
    std::replace(text.begin(), text.end(), '_', ' ');
    return text;
}

Phrases phrases_of(const Json& keys) {
    Phrases phrases;
    std::transform(keys.begin(), keys.end(), std::back_inserter(phrases), words_of);
    return phrases;
}

/// "a, b and c".
std::string listed(const Phrases& items) {
    std::string text;
    for (size_t index = 0; index < items.size(); ++index) {
        const char* joint = index + 1 == items.size() ? " and " : ", ";
        text += (index == 0 ? "" : joint) + items[index];
    }
    return text;
}

std::string with_article(const std::string& noun) {
    return (std::string_view("aeiou").find(noun[0]) != std::string_view::npos ? "an " : "a ") +
           noun;
}

std::string name_of(const Json& person) { return person.at("name").get<std::string>(); }

const char* by_sex(const Json& person, const char* female, const char* male, const char* neither) {
    if (person.at("sex") == "none") {
        return neither;
    }
    return person.at("sex") == "female" ? female : male;
}

constexpr size_t most_deeds_told = 3;

Phrases names_in(const Json& entries, const char* field) {
    Phrases names;
    for (const Json& entry : entries) {
        names.push_back(entry.at(field));
    }
    return names;
}

Phrases amounts_in(const Json& goods) {
    Phrases amounts;
    for (const auto& [good, amount] : goods.items()) {
        amounts.push_back(fmt::format("{:g} of {}", amount.get<double>(), words_of(good)));
    }
    return amounts;
}

std::string account_of_deed(const Json& deed) {
    const std::map<std::string, const char*> verbs{
        {"own_accord", "chose"}, {"provoked", "was provoked"}, {"commanded", "set out"}};
    const std::string actor = deed.value("actor_name", "Someone");
    const std::string target = deed.value("target_name", "");
    Phrases grounds;
    for (const auto& [field, who] :
         {std::pair{"because_actor", actor}, std::pair{"because_target", target}}) {
        auto clauses = deed.at(field).get<Phrases>();
        clauses.erase(std::unique(clauses.begin(), clauses.end()), clauses.end());
        if (!clauses.empty()) {
            grounds.push_back(fmt::format("{} {}", who, listed(clauses)));
        }
    }
    const double days = deed.at("days_ago");
    const std::string outcome = deed.at("outcome");
    return fmt::format(
        "{}, {} {} to {}{}{}{}{}.",
        days < 1 ? "In the last day" : fmt::format("{:.0f} days ago", days + 0.5), actor,
        verbs.at(deed.at("prompt")), deed.at("name").get<std::string>(),
        target.empty() ? "" : " (" + target + ")",
        outcome == "done" ? "" : ", which " + (outcome == "failed" ? outcome : "was " + outcome),
        grounds.empty() ? "" : ": ", fmt::join(grounds, "; "));
}

class Biographer {
public:
    explicit Biographer(const Json& life)
        : life_(life),
          subject_(life.at("sex") == "none" ? name_of(life) : by_sex(life, "She", "He", "")),
          object_(life.at("sex") == "none" ? name_of(life) : by_sex(life, "she", "he", "")),
          their_(by_sex(life, "her", "his", "their")) {}

    Phrases write() {
        for (const auto part :
             {&Biographer::introduce, &Biographer::tell_nature, &Biographer::tell_past,
              &Biographer::tell_opinions, &Biographer::tell_news, &Biographer::tell_dealings}) {
            (this->*part)();
            if (!paragraph_.empty()) {
                paragraphs_.push_back(std::exchange(paragraph_, {}));
            }
        }
        return paragraphs_;
    }

private:
    template <class... Arguments>
    void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        paragraph_ += (paragraph_.empty() ? "" : " ") +
                      fmt::format(format, std::forward<Arguments>(arguments)...);
    }

    /// Empty if they have no tie.
    static std::string tie_in(const Json& opinion) {
        for (const Json& reason : opinion.at("reasons")) {
            const Json& other = opinion.at("of");
            if (reason.at("reason") == "spouse") {
                return by_sex(other, "wife", "husband", "spouse");
            }
            if (reason.at("reason") == "parent") {
                return by_sex(other, "mother", "father", "parent");
            }
            if (reason.at("is_tie") == true) {
                return reason.at("reason") == "child" ? by_sex(other, "daughter", "son", "child")
                                                      : words_of(reason.at("reason"));
            }
        }
        return {};
    }

    void tell_kin() {
        Phrases at_home;
        Phrases elsewhere;
        std::vector<Json> named;
        const Json& household = life_.at("household");
        const auto add = [&](const Json& other, const std::string& tie) {
            const bool is_at_home =
                std::find(household.begin(), household.end(), other) != household.end();
            (is_at_home ? at_home : elsewhere)
                .push_back(fmt::format("{} {} {} ({})", their_, tie, name_of(other),
                                       other.at("age").dump()));
            named.push_back(other);
        };
        for (const Json& opinion : life_.at("opinions")) {
            if (const std::string tie = tie_in(opinion); !tie.empty()) {
                add(opinion.at("of"), tie);
            }
        }
        for (const Json& sibling : life_.at("siblings")) {
            if (std::find(named.begin(), named.end(), sibling) == named.end()) {
                add(sibling, by_sex(sibling, "sister", "brother", "sibling"));
            }
        }
        for (const Json& other : household) {
            if (std::find(named.begin(), named.end(), other) == named.end()) {
                at_home.push_back(name_of(other));
            }
        }

        if (life_.contains("home")) {
            say("{} lives at {}{}.", subject_, life_.at("home_name").get<std::string>(),
                at_home.empty() ? ", alone" : " with " + listed(at_home));
        } else {
            say("{} has no home.", subject_);
        }
        if (!elsewhere.empty()) {
            say("Elsewhere in town {} has {}.", object_, listed(elsewhere));
        }
    }

    void introduce() {
        const int age = life_.at("age").get<int>();
        const std::string faction =
            life_.contains("faction") ? ", of the " + noun_of(life_.at("faction")) : "";
        if (life_.contains("job")) {
            const bool goes_out =
                life_.contains("workplace") && life_.at("workplace") != life_.value("home", "");
            say("{}, {}, is {}{}{}.", name_of(life_), age, with_article(life_.at("job_name")),
                goes_out ? " at " + life_.at("workplace_name").get<std::string>() : "", faction);
        } else {
            say("{}, {}, is {} with no work{}.", name_of(life_), age,
                with_article(words_of(life_.at("stage"))), faction);
        }
        tell_kin();
        say("{} has {} of {} own, and can count on {} in all.", subject_,
            counted(std::llround(life_.at("money").get<double>()), "coin"), their_,
            std::llround(life_.at("means").get<double>()));
    }

    void tell_talents() {
        Phrases talents;
        for (const auto& ability : life_.at("abilities").items()) {
            if (const double level = ability.value(); std::abs(level - 0.5) > 0.17) {
                talents.push_back(fmt::format("{} {}", level > 0.5 ? "more than common" : "little",
                                              in_words(ability.key())));
            }
        }
        if (!talents.empty()) {
            say("{} has {}.", subject_, listed(talents));
        }

        constexpr std::array<const char*, 5> grades{"a beginner at", "learning", "able at",
                                                    "skilled at", "a master of"};
        Phrases skills;
        for (const auto& skill : life_.at("skills").items()) {
            if (const double level = skill.value(); level > 0.05) {
                skills.push_back(fmt::format(
                    "{} {}", grades[static_cast<size_t>(std::min(level, 0.99) * grades.size())],
                    in_words(skill.key())));
            }
        }
        if (!skills.empty()) {
            say("{} is {}.", subject_, listed(skills));
        }
    }

    void tell_nature() {
        if (!life_.at("traits").empty()) {
            say("{} is {}.", subject_, listed(phrases_of(life_.at("traits"))));
        }
        Phrases tastes;
        Phrases interests;
        std::transform(life_.at("interests").begin(), life_.at("interests").end(),
                       std::back_inserter(interests), noun_of);
        for (const auto& [verb, objects] :
             {std::pair{"cares for ", interests},
              {"likes to ", life_.at("like_names").get<Phrases>()},
              {"would rather not ", life_.at("dislike_names").get<Phrases>()}}) {
            if (!objects.empty() && life_.at("age") >= age_of_tastes) {
                tastes.push_back(verb + listed(objects));
            }
        }
        if (!tastes.empty()) {
            say("{} {}.", subject_, fmt::join(tastes, "; "));
        }
        tell_talents();
    }

    void tell_past() {
        constexpr int recent_days = 120;
        int last_age = -1;
        for (const Json& memory : life_.at("history")) {
            const int days = memory.at("days_ago");
            const int age = memory.at("age");
            const std::string text =
                memory.at("text").get<std::string>() +
                (memory.at("still_weighs") == true ? ", and it still shows" : "");
            if (memory.at("kind") == "born") {
                say("{} {}.", subject_, text);
            } else if (days < 2) {
                say("{} {} {}.", days == 0 ? "Today" : "Yesterday", object_, text);
            } else if (days < recent_days) {
                say("{} days ago {} {}.", days, object_, text);
            } else {
                const std::string then = age == 0 ? "As a baby" : fmt::format("At {}", age);
                say("{} {} {}.", std::exchange(last_age, age) == age ? "That same year" : then,
                    object_, text);
            }
        }
    }

    static std::string reasons_for(const Json& opinion) {
        Phrases reasons;
        for (const Json& reason : opinion.at("reasons")) {
            const std::string why =
                reason.contains("text") ? ": " + reason.at("text").get<std::string>() : "";
            reasons.push_back(fmt::format("{} {:+.0f}{}",
                                          reason.at("is_tie") == true
                                              ? words_of(reason.at("reason"))
                                              : noun_of(reason.at("reason")),
                                          reason.at("amount").get<double>(), why));
        }
        return fmt::format("{}", fmt::join(reasons, ", "));
    }

    void tell_opinions() {
        std::vector<const Json*> notable;
        for (const Json& opinion : life_.at("opinions")) {
            const bool is_plain_tie = !tie_in(opinion).empty() && opinion.at("reasons").size() == 1;
            if (!is_plain_tie && std::abs(opinion.at("opinion").get<double>()) >= notable_opinion) {
                notable.push_back(&opinion);
            }
        }
        std::sort(notable.begin(), notable.end(), [](const Json* a, const Json* b) {
            // Equal ones keep their order, which is that of their addresses in the list.
            return std::pair(-std::abs(a->at("opinion").get<double>()), a) <
                   std::pair(-std::abs(b->at("opinion").get<double>()), b);
        });
        notable.resize(std::min(notable.size(), most_opinions_told));

        std::map<std::string, Phrases> by_verb;
        for (const Json* opinion : notable) {
            const bool is_strong = opinion->contains("regard");
            const char* warm = is_strong ? "counts on" : "gets on with";
            const char* cold = is_strong ? "cannot abide" : "is wary of";
            by_verb[opinion->at("opinion") > 0 ? warm : cold].push_back(
                fmt::format("{} ({})", name_of(opinion->at("of")), reasons_for(*opinion)));
        }
        for (const char* verb : {"counts on", "gets on with", "is wary of", "cannot abide"}) {
            if (by_verb.contains(verb)) {
                say("{} {} {}.", subject_, verb, listed(by_verb[verb]));
            }
        }
    }

    void tell_news() {
        size_t gossip = 0;
        for (const Json& known : life_.at("knows")) {
            if (known.at("incident").get_ref<const std::string&>().empty() &&
                ++gossip > most_gossip_told) {
                continue;
            }
            const std::string text = known.at("text");
            if (known.contains("from")) {
                say("{} has it from {} that {}.", subject_, name_of(known.at("from")), text);
            } else {
                say("{} {} that {}.", subject_,
                    known.at("source") == "saw" ? "knows at first hand" : "has learned", text);
            }
        }
    }

    void tell_dealings() {
        if (const Phrases offices = names_in(life_.at("offices"), "name"); !offices.empty()) {
            say("{} is the {}.", subject_, listed(offices));
        }
        if (const Phrases statuses = names_in(life_.at("statuses"), "name"); !statuses.empty()) {
            say("{} is {}.", subject_, listed(statuses));
        }
        Phrases property = names_in(life_.at("owns_places"), "place_name");
        std::ranges::move(amounts_in(life_.at("owns")), std::back_inserter(property));
        if (!property.empty()) {
            say("{} owns {}.", subject_, listed(property));
        }
        const Json& deeds = life_.at("deeds");
        for (size_t index = deeds.size() - std::min(deeds.size(), most_deeds_told);
             index < deeds.size(); ++index) {
            if (const std::string account = account_of_deed(deeds[index]);
                !paragraph_.ends_with(account)) {
                say("{}", account);
            }
        }
    }

    const Json& life_;
    std::string subject_; // To begin a sentence,
    std::string object_;  // and within one.
    const char* their_;
    std::string paragraph_;
    Phrases paragraphs_;
};

} // namespace

std::string account_of_place(const Json& place) {
    std::string text = place.contains("owner")
                           ? fmt::format("{} owns {}.", place.at("owner_name").get<std::string>(),
                                         place.at("name").get<std::string>())
                           : fmt::format("Nobody owns {}.", place.at("name").get<std::string>());
    if (const Phrases statuses = names_in(place.at("statuses"), "name"); !statuses.empty()) {
        text += fmt::format(" It is {}.", listed(statuses));
    }
    if (const Phrases stock = amounts_in(place.at("stock")); !stock.empty()) {
        text += fmt::format(" It has {}.", listed(stock));
    }
    Phrases prices;
    for (const auto& [good, price] : place.at("sells").items()) {
        prices.push_back(fmt::format("{} at {:.1f} coins", words_of(good), price.get<double>()));
    }
    if (!prices.empty()) {
        text += fmt::format(" It sells {}{}.", listed(prices),
                            place.at("is_serving") == true ? "" : ", but nobody is serving");
    }
    return text;
}

std::vector<std::string> biography_of(const Json& life) { return Biographer(life).write(); }

} // namespace app
