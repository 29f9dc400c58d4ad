#include "common/census.hpp"

#include "common/pages.hpp"

#include <algorithm>
#include <map>

namespace app {
namespace {

Townsperson::Sex sex_named(const std::string& name) {
    if (name == "female") {
        return Townsperson::Sex::female;
    }
    return name == "male" ? Townsperson::Sex::male : Townsperson::Sex::none;
}

} // namespace

Statistic Census::mean_household() const {
    double housed = 0;
    for (const std::vector<uint32_t>& household : households) {
        housed += static_cast<double>(household.size());
    }
    return ratio_of(housed, static_cast<double>(households.size()));
}

std::vector<double> Census::adults_means() const {
    std::vector<double> means;
    for (const Townsperson& person : here()) {
        if (person.age() >= adult_age) {
            means.push_back(person.means);
        }
    }
    return means;
}

Statistic Census::share_of_adults_with_rival() const {
    double adults = 0;
    double with_rival = 0;
    for (const Townsperson& person : here()) {
        if (person.age() >= adult_age) {
            ++adults;
            with_rival += person.has_rival ? 1 : 0;
        }
    }
    return ratio_of(with_rival, adults);
}

Statistic Census::survival(int from_age, int to_age) const {
    std::vector<LifeSpan> lives;
    lives.reserve(people.size());
    for (const Townsperson& person : people) {
        lives.push_back(person.life);
    }
    return survival_of(lives, from_age, to_age);
}

std::vector<double> Census::ages_at_first_marriage() const {
    std::vector<double> ages;
    for (const Townsperson& person : people) {
        if (person.married_at) {
            ages.push_back(*person.married_at);
        }
    }
    return ages;
}

std::vector<double> Census::days_between_births() const {
    std::vector<std::pair<uint32_t, int64_t>> births;
    for (const Townsperson& child : people) {
        if (child.mother != Townsperson::nobody && child.life.first_age == 0) {
            births.emplace_back(child.mother, child.born_day);
        }
    }
    std::sort(births.begin(), births.end());
    std::vector<double> gaps;
    for (size_t index = 1; index < births.size(); ++index) {
        const auto [mother, day] = births[index];
        const auto [mother_before, day_before] = births[index - 1];
        // A day of birth is counted back from an age, so twins' may be a day apart.
        if (mother == mother_before && day - day_before > 1) {
            gaps.push_back(static_cast<double>(day - day_before));
        }
    }
    return gaps;
}

Statistic Census::share_of_widowed_remarried() const {
    // The dead keep the spouse that they left behind.
    std::map<uint32_t, bool> has_remarried;
    for (uint32_t row = 0; row < people.size(); ++row) {
        const uint32_t widowed = people[row].spouse;
        if (people[row].life.has_died && widowed != Townsperson::nobody) {
            const uint32_t latest = people[widowed].spouse;
            const bool was_widowed_twice = has_remarried.contains(widowed);
            has_remarried[widowed] =
                was_widowed_twice || (latest != Townsperson::nobody && latest != row);
        }
    }
    const auto remarried = std::count_if(has_remarried.begin(), has_remarried.end(),
                                         [](const auto& entry) { return entry.second; });
    return ratio_of(static_cast<double>(remarried), static_cast<double>(has_remarried.size()));
}

void CensusParser::add(const Json& line) {
    const auto row = static_cast<uint32_t>(census_.people.size());
    const auto number_in = [&](const char* field) {
        return line.contains(field) ? number_of(line.at(field)) : Townsperson::nobody;
    };
    const std::string state = line.at("state");
    Townsperson person;
    person.key = line.at("key");
    person.name = line.at("name");
    person.sex = sex_named(line.at("sex"));
    person.life = {line.at("age_on_arrival"), line.at("age"), state == "dead"};
    person.born_day = line.at("born_day");
    person.mother = number_in("mother");
    person.spouse = number_in("spouse");
    if (line.contains("married_at")) {
        person.married_at = line.at("married_at").get<double>();
    }
    // A key that was given twice means whoever is listed first.
    const uint32_t number = number_of(person.key);
    rows_[number] = std::min(rows_[number], row);
    if (state == "here") {
        ++census_.here_count;
        person.means = line.at("means");
        person.has_rival = !line.at("rivals").empty();
        add_ties(line.at("friends"), friendships_);
        add_ties(line.at("rivals"), rivalries_);
        if (line.contains("home")) {
            const size_t home =
                households_.try_emplace(line.at("home").get<std::string>(), households_.size())
                    .first->second;
            census_.households.resize(households_.size());
            census_.households[home].push_back(row);
        }
    }
    census_.people.push_back(std::move(person));
}

Census CensusParser::finish() {
    for (Townsperson& person : census_.people) {
        for (uint32_t* other : {&person.mother, &person.spouse}) {
            *other = *other != Townsperson::nobody ? rows_[*other] : *other;
        }
    }
    census_.friends = web_of(std::move(friendships_));
    census_.rivals = web_of(std::move(rivalries_));
    return std::move(census_);
}

uint32_t CensusParser::number_of(const std::string& key) {
    const auto [entry, is_new] = numbers_.try_emplace(key, static_cast<uint32_t>(rows_.size()));
    if (is_new) {
        rows_.push_back(Townsperson::nobody);
    }
    return entry->second;
}

void CensusParser::add_ties(const Json& keys, std::vector<Web::Tie>& ties) {
    for (const Json& key : keys) {
        ties.emplace_back(static_cast<uint32_t>(census_.people.size()), number_of(key));
    }
}

Web CensusParser::web_of(std::vector<Web::Tie> ties) const {
    for (Web::Tie& tie : ties) {
        tie.second = rows_[tie.second];
    }
    // Players and travellers can be friends, but have no line.
    std::erase_if(ties, [&](const Web::Tie& tie) { return tie.second >= census_.here_count; });
    return {census_.here_count, ties};
}

Census take_census(thorp::Reader& reader) {
    CensusParser parser;
    for_records(reader, &thorp::Reader::census, [&](const Json& line) { parser.add(line); });
    return parser.finish();
}

} // namespace app
