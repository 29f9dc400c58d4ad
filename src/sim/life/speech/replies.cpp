#include "sim/life/speech/replies.hpp"

namespace thorp {
namespace {

/// Someone so near can be pointed at.
constexpr float pointing_m = 12;
/// A sighting that is older counts for less than a habit.
constexpr float fresh_sighting_hours = 1.5F;
/// An opinion that is weaker is no liking or dislike.
constexpr float least_feeling = 8;
/// A place that is nearer needs no more than pointing, and everyone knows the homes that are.
constexpr float round_the_corner_m = 70;
/// After so many retellings, nobody says whom they had it from.
constexpr uint8_t retellings_of_a_rumour = 4;
/// A lighter memory is not worth telling.
constexpr float least_memory_told = 3.75F;
/// A price is remarked on when it is so many times the usual, or so small a part of it.
constexpr float remarkable_price = 1.15F;
/// Of so many draws for small talk, one is for a memory, one for prices and two for neighbours.
constexpr uint32_t small_talk_draws = 6;
constexpr float at_most_a_circle_m = 4;

Case case_of_source(const Belief& account, bool knows_teller) {
    switch (account.source) {
    case Source::saw:
        return Case::saw;
    case Source::heard:
        return Case::heard;
    case Source::found:
        return Case::found;
    default:
        return knows_teller && account.retellings < retellings_of_a_rumour ? Case::told
                                                                           : Case::rumour;
    }
}

} // namespace

String Replies::key_of(const Incident& incident) {
    return incident.is_keyed() ? String(incident.key.view())
                               : concat(news_key_prefix, static_cast<uint32_t>(incident.id));
}

const Incident& Replies::incident_called(std::string_view key) const {
    uint32_t number = 0;
    const bool is_news = incidents_.find(key) == nullptr && key.starts_with(news_key_prefix) &&
                         parse_whole(key.substr(news_key_prefix.size()), number, 10) &&
                         number <= UINT16_MAX;
    const Incident* news = is_news ? incidents_.find(static_cast<IncidentId>(number)) : nullptr;
    return news != nullptr ? *news : incidents_.need(key);
}

Replies::Question Replies::understand(uint32_t who, uint32_t by, std::string_view question,
                                      std::string_view about) const {
    const Vector<QuestionRule>& rules = content_.speech.questions;
    Question asked{&rules[index_of(question, keys_of(rules), "question")], who, by};
    const QuestionRule::Object object = asked.rule->about;
    require(who != by, "nobody can ask themselves");
    if (object == QuestionRule::Object::nothing) {
        require(about.empty(), "the question '", question,
                "' is about nothing, so it takes no 'about'");
        return asked;
    }
    require(!about.empty(), "the question '", question, "' needs an 'about': the key of some ",
            question_object_names[static_cast<size_t>(object)]);
    if (object == QuestionRule::Object::person) {
        const uint32_t slot = std::min(people_.find(about), people_.find_away(about));
        const Departed* departed = people_.roll().find(about);
        require(slot != no_index || departed != nullptr, "nobody called '", about,
                "' lives or has lived in the town");
        asked.person = slot != no_index ? people_[slot].tag : departed->tag;
    }
    asked.place = object == QuestionRule::Object::place ? places_.need(about) : no_index;
    asked.incident = object == QuestionRule::Object::incident ? &incident_called(about) : nullptr;
    return asked;
}

Saying Replies::begin(uint32_t occasion, uint32_t speaker, uint32_t listener) const {
    Saying saying{occasion, speaker, listener};
    if (listener != no_index) {
        saying.add(acquaintance_.knows(speaker, listener) ? Case::known : Case::stranger);
    }
    return saying;
}

Saying Replies::answer(const Question& question) const {
    const auto instead = [&](Prompting prompting) {
        Saying saying = begin(occasion_of(prompting), question.who, question.by);
        saying.topics[0] = question.rule->key;
        saying.about = question.person;
        return saying;
    };
    if (people_[question.who].is_down() || !people_.understands(question.who)) {
        return instead(Prompting::mute);
    }
    if (!matcher_.fits(question.rule->willing, question.who, question.by)) {
        return instead(Prompting::refuse);
    }
    Saying saying = begin(question.rule->occasion, question.who, question.by);
    return add_answer(saying, question) ? saying : instead(Prompting::shrug);
}

/// A town's own question is answered by its lines, whatever is known.
bool Replies::add_answer(Saying& saying, const Question& question) const {
    const auto is = [&](Prompting prompting) { return saying.occasion == occasion_of(prompting); };
    const bool is_own = saying.occasion >= prompting_names.size();
    switch (question.rule->about) {
    case QuestionRule::Object::person:
        return add_person(saying, question.person, is(Prompting::where)) || is_own;
    case QuestionRule::Object::place:
        return add_way(saying, question.place) || is_own;
    case QuestionRule::Object::incident:
        return add_incident(saying, *question.incident) || is_own;
    default:
        if (is(Prompting::news) && !add_news(saying)) {
            add_small_talk(saying);
        }
        return true;
    }
}

void Replies::add_account(Saying& saying, const Incident& incident, const Belief& account) const {
    saying.incident = &incident;
    saying.account = account;
    saying.topics[0] = incidents_.rule_of(incident).key;
    saying.topics[1] = incident.key;
    saying.about = account.culprit;
    saying.value = account.certainty();
    saying.time = account.has_time ? std::optional(incident.time) : std::nullopt;
    if (!incident.is_keyed() && std::ranges::count(tidings_names, saying.topics[0]) > 0) {
        saying.add(Case::tidings); // Nobody cares how they know of a wedding.
        return;
    }
    if (account.has_place) {
        const Acquaintance::Sighting landmark =
            acquaintance_.landmark_for(incident.position, incident.time);
        saying.place = incident.place != no_index ? incident.place : landmark.place;
        saying.is_beside_place = incident.place == no_index && landmark.is_beside_place;
    }
    const bool is_own = people_.tag_of(saying.speaker) == incident.victim.tag ||
                        people_.tag_of(saying.speaker) == account.culprit;
    const bool knows_teller = !people_.particulars_of(account.from).key.empty();
    saying.add(is_own ? Case::victim : case_of_source(account, knows_teller));
    saying.add(account.names_culprit() && testimony_.is_unsure(account) ? Case::unsure
                                                                        : Case::sure);
    if (!account.names_culprit()) {
        saying.add(account.has_looks ? Case::described : Case::nameless);
    } else if (saying.listener != no_index && account.culprit == people_.tag_of(saying.listener) &&
               testimony_.is_wrongdoing(incident)) {
        saying.add(Case::accusing);
    }
}

bool Replies::add_incident(Saying& saying, const Incident& incident) const {
    std::optional<Belief> account =
        testimony_.account_of(saying.speaker, incident, saying.listener);
    if (!account) {
        return false;
    }
    if (testimony_.is_wrongdoing(incident) && account->culprit != people_.tag_of(saying.listener) &&
        opinions_.of(saying.speaker, saying.listener) < content_.beliefs.dislike_below) {
        account->culprit = PersonTag::nobody;
        account->has_looks = false;
    }
    add_account(saying, incident, *account);
    return true;
}

/// The freshest that the listener has not heard.
bool Replies::add_news(Saying& saying) const {
    Vector<std::pair<float, IncidentId>> untold;
    for (const Belief& belief : people_.knowledge(saying.speaker)) {
        const Incident* incident = incidents_.find(belief.incident);
        if (incident != nullptr &&
            people_.find_belief(saying.listener, belief.incident) == nullptr) {
            untold.emplace_back(-incidents_.freshness(*incident, clock_.calendar_now()),
                                belief.incident);
        }
    }
    std::ranges::sort(untold);
    // A culprit never learns of their own deed, so they would be told of nothing else.
    const bool has_just_spoken = !voices_.lately_said_by(people_.tag_of(saying.speaker)).empty();
    return std::ranges::any_of(untold, [&](const auto& one) {
        const Incident& incident = *incidents_.find(one.second);
        return one.first < 0 &&
               (!has_just_spoken || incident.culprit.tag != people_.tag_of(saying.listener)) &&
               add_incident(saying, incident);
    });
}

bool Replies::add_person(Saying& saying, PersonTag tag, bool is_where) const {
    saying.about = tag;
    const uint32_t other = people_.find(tag);
    if (other == saying.speaker || (other == saying.listener && is_where)) {
        saying.add(other == saying.speaker ? Case::themselves : Case::asker);
        return true;
    }
    if (other != no_index) {
        return is_where ? add_whereabouts(saying, other) : add_opinion(saying, other);
    }
    const Departed* departed = people_.roll().find(tag);
    if (departed == nullptr || !acquaintance_.knows_of_going(saying.speaker, *departed)) {
        return false;
    }
    saying.add(departed->is_dead ? Case::dead : Case::gone);
    saying.cases |= std::ranges::count(departed->kin, people_.tag_of(saying.speaker)) > 0
                        ? case_bit(Case::kin)
                        : 0;
    saying.time = std::min(clock_.calendar_now(),
                           content_.calendar.time_of(departed->left_day, hours_per_day / 2));
    return true;
}

bool Replies::add_whereabouts(Saying& saying, uint32_t other) const {
    if (presence_.are_together(saying.speaker, other, pointing_m)) {
        saying.add(Case::here);
        saying.place = presence_.place_of(other);
        return true;
    }
    const std::optional<Acquaintance::Sighting> last =
        acquaintance_.last_sighting(saying.speaker, other);
    const uint32_t haunt = acquaintance_.haunt_of(saying.speaker, other);
    const bool is_fresh = last && content_.calendar.hours_in(clock_.calendar_now() - last->time) <
                                      fresh_sighting_hours;
    // They can see that the other is not where they themselves are.
    const bool goes_by_habit =
        haunt != no_index && haunt != people_[saying.speaker].present_at && !is_fresh;
    if (goes_by_habit) {
        saying.add(Case::habit);
        saying.place = haunt;
    } else if (last) {
        saying.add(Case::seen);
        saying.place = last->place;
        saying.is_beside_place = last->is_beside_place;
        saying.time = last->time;
    }
    return goes_by_habit || last;
}

bool Replies::add_opinion(Saying& saying, uint32_t other) const {
    if (!acquaintance_.knows(saying.speaker, other) && other != saying.listener) {
        return false;
    }
    const float opinion = opinions_.of(saying.speaker, other);
    const Case warm = opinions_.is_friend(opinion / 2) ? Case::loves : Case::likes;
    const Case cold = opinions_.is_rival(opinion) ? Case::hates : Case::dislikes;
    saying.about = people_.tag_of(other);
    saying.value = opinion;
    if (other == saying.listener) {
        saying.add(Case::asker);
        return true;
    }
    saying.add(opinion > 0 ? warm : cold);
    if (std::abs(opinion) < least_feeling) {
        saying.cases ^= case_bit(opinion > 0 ? warm : cold) | case_bit(Case::indifferent);
    }
    saying.cases |= opinions_.is_kin_to(saying.speaker, other) ? case_bit(Case::kin) : 0;

    float strongest = 0;
    opinions_.weigh(
        people_.feelings(saying.speaker), saying.about, [&](const Feeling& feeling, float amount) {
            if (amount * opinion > strongest) {
                strongest = amount * opinion;
                saying.topics[0] = content_.rules.character.reasons[feeling.reason].key;
                const Incident* incident = incidents_.find(feeling.incident);
                const std::optional<Belief> account =
                    incident != nullptr
                        ? testimony_.account_of(saying.speaker, *incident, saying.listener)
                        : std::nullopt;
                saying.incident = account && account->culprit == saying.about ? incident : nullptr;
                saying.account = account.value_or(Belief());
                saying.time =
                    saying.incident != nullptr ? std::optional(incident->time) : std::nullopt;
            }
        });
    return true;
}

bool Replies::add_way(Saying& saying, uint32_t place) const {
    const Place& goal = places_[place];
    const Position here = positions_.position_of(saying.speaker);
    const float metres =
        here.zone == goal.position.zone ? distance(here.at, goal.position.at) : far_away;
    const auto lives_there = [&](const Feeling& feeling) {
        const uint32_t other = people_.find(feeling.about);
        return other != no_index && people_[other].home == place;
    };
    const bool is_obscure =
        places_.beds(place) > 0 && !goal.is_private && place != people_[saying.speaker].home;
    if (is_obscure && metres > round_the_corner_m &&
        std::ranges::none_of(people_.feelings(saying.speaker), lives_there)) {
        return false;
    }
    saying.place = place;
    saying.topics = {goal.key, goal.kind != no_index
                                   ? std::string_view(content_.rules.place_kinds[goal.kind].key)
                                   : ""};
    if (presence_.is_at(saying.speaker, place)) {
        saying.add(Case::here);
    } else if (metres == far_away) {
        saying.add(Case::elsewhere);
    } else {
        saying.add(metres < round_the_corner_m ? Case::near : Case::far);
        saying.way = goal.position.at - here.at;
    }
    return true;
}

bool Replies::add_memory(Saying& saying, Random& random) const {
    const std::span<const Memory> memories = people_.memories(saying.speaker);
    const Vector<MemoryRule>& rules = content_.rules.character.memories;
    // One's own wedding is no news to one's spouse.
    const bool is_family =
        saying.listener != no_index && opinions_.is_kin_to(saying.speaker, saying.listener);
    const uint32_t drawn = random.by_weight(memories, [&](const Memory& memory) {
        return rules[memory.kind()].weight >= least_memory_told && !is_family
                   ? rules[memory.kind()].weight
                   : 0;
    });
    if (drawn == memories.size()) {
        return false;
    }
    saying.add(Case::memory);
    saying.memory = memories[drawn];
    saying.topics[0] = rules[memories[drawn].kind()].key;
    saying.time = std::min(clock_.calendar_now(),
                           content_.calendar.time_of(memories[drawn].day(), hours_per_day / 2));
    return true;
}

bool Replies::add_price(Saying& saying, Random& random) const {
    const Vector<GoodRule>& goods = content_.rules.goods;
    const uint32_t good = random.by_weight(
        goods, [](const GoodRule& rule) { return rule.daily_use > 0 ? 1.0F : 0.0F; });
    if (good == goods.size() || !people_.is_grown(saying.speaker)) {
        return false;
    }
    const float price = economy_.stall(good).price;
    const bool is_dear = price > goods[good].price * remarkable_price;
    if (!is_dear && price * remarkable_price >= goods[good].price) {
        return false;
    }
    saying.add(is_dear ? Case::dear : Case::cheap);
    saying.subject = saying.topics[0] = goods[good].key;
    saying.value = price;
    return true;
}

void Replies::add_small_talk(Saying& saying) const {
    Random random(hash_combine(people_[saying.speaker].random_seed, voices_.said_count()),
                  Purpose::small_talk, static_cast<uint64_t>(clock_.life_now()));
    const auto add_neighbour = [&] {
        const std::span<const Feeling> feelings = people_.feelings(saying.speaker);
        const uint32_t other = feelings.empty()
                                   ? no_index
                                   : people_.find(feelings[random.below(count_of(feelings))].about);
        // Nobody is talked of to their face, and that one likes someone is no news.
        const bool is_news = saying.occasion == occasion_of(Prompting::news);
        return other != no_index && other != saying.listener && people_.understands(other) &&
               (is_news ? -opinions_.of(saying.speaker, other)
                        : std::abs(opinions_.of(saying.speaker, other))) >= least_feeling &&
               !presence_.are_together(saying.speaker, other, at_most_a_circle_m) &&
               add_opinion(saying, other);
    };
    const uint32_t drawn = random.below(small_talk_draws);
    if (!((drawn == 0 && add_memory(saying, random)) || (drawn == 1 && add_price(saying, random)) ||
          ((drawn == 2 || drawn == 3) && add_neighbour()))) {
        saying.add(Case::plain);
    }
}

} // namespace thorp
