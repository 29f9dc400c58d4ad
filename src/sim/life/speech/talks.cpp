#include "sim/life/speech/talks.hpp"

namespace thorp {
namespace {

/// Even a player who never ends it keeps nobody for longer.
constexpr Time longest_talk = 3600000;

} // namespace

bool Talks::say(const Saying& saying, Ticket ticket, bool is_asked_for) {
    const Lines::Pick pick = lines_.pick(saying);
    if (pick.rule != nullptr) {
        voices_.note_said(people_.tag_of(saying.speaker), pick.rule->first_number + pick.text);
    }
    if (is_asked_for || (pick.rule != nullptr && announcer_.wants(EventKind::said))) {
        const Wording wording =
            pick.rule != nullptr ? lines_.word(saying, pick) : Wording::verbatim({});
        Event event{.kind = EventKind::said,
                    .text = wording.code(),
                    .ticket = ticket,
                    .place = saying.place,
                    .other =
                        saying.listener != no_index ? people_.id_of(saying.listener) : PersonId{},
                    .subject = pick.key(),
                    .value = saying.value};
        people_.name_third(event,
                           saying.incident != nullptr ? saying.account.culprit : PersonTag::nobody);
        announcer_.emit(saying.speaker, event);
    }
    return pick.rule != nullptr;
}

void Talks::take_in(uint32_t listener, const Saying& saying) {
    if (saying.incident != nullptr) {
        news_.learn(listener, *saying.incident,
                    testimony_.as_told(saying.account, saying.speaker, Source::told));
    }
}

void Talks::let_players_overhear(const Saying& saying) {
    const Position here = positions_.position_of(saying.speaker);
    const float earshot_m = content_.beliefs.earshot_m;
    Members players;
    for (const uint32_t slot :
         people_.whereabouts().find(here.zone, Box::around(here.at, earshot_m + chunk_size_m),
                                    Whereabouts::Trips::left_out)) {
        if (people_[slot].is_avatar && people_.is_awake(slot) &&
            presence_.are_together(saying.speaker, slot, earshot_m)) {
            players.push_back(slot);
        }
    }
    for (const uint32_t player : players) {
        take_in(player, saying);
    }
}

void Talks::speak(const Cue& cue) {
    const uint32_t speaker = people_.find(cue.speaker);
    const uint32_t listener = people_.find(cue.listener);
    const Incident* incident =
        cue.account.incident != IncidentId::none ? incidents_.find(cue.account.incident) : nullptr;
    const bool is_in_company = cue.prompting >= Prompting::gossip;
    if (speaker == no_index || !people_.is_awake(speaker) || !people_.understands(speaker) ||
        people_[speaker].detail != Detail::embodied ||
        (is_in_company &&
         (listener == no_index ||
          !presence_.are_together(speaker, listener, content_.beliefs.talk_reach_m)))) {
        return;
    }
    Saying saying = replies_.begin(occasion_of(cue.prompting), speaker, listener);
    if (incident != nullptr) {
        replies_.add_account(saying, *incident, cue.account);
    }
    if (cue.prompting == Prompting::chat) {
        replies_.add_small_talk(saying);
    } else if (cue.prompting == Prompting::react && cue.row < reaction_names.size()) {
        saying.topics[1] = reaction_names[cue.row];
    } else if (cue.prompting >= Prompting::deed && cue.prompting <= Prompting::deed_refused &&
               cue.row < content_.rules.deeds.size()) {
        saying.topics[0] = content_.rules.deeds[cue.row].key;
    }
    if (say(saying, 0, false) &&
        (cue.prompting == Prompting::gossip || cue.prompting == Prompting::report)) {
        let_players_overhear(saying);
    }
}

void Talks::step() {
    voices_.take_due(due_);
    for (const Cue& cue : due_) {
        speak(cue);
    }
}

Saying Talks::answer_to(const Replies::Question& question) const {
    Saying saying = replies_.answer(question);
    // A town's own question may have no line for them.
    if (saying.occasion >= prompting_names.size() && lines_.pick(saying).rule == nullptr) {
        saying = replies_.begin(occasion_of(Prompting::shrug), question.who, question.by);
        saying.topics[0] = question.rule->key;
    }
    return saying;
}

void Talks::handle(const Ask& command, Ticket ticket) {
    const uint32_t who = people_.need(command.who);
    require(!people_[who].is_avatar, "'", people_[who].key,
            "' is an avatar, and only its player can answer");
    const Replies::Question question =
        replies_.understand(who, people_.need(command.by), command.question, command.about);
    const Saying saying = answer_to(question);
    say(saying, ticket, true);
    take_in(question.by, saying);
}

void Talks::say_on(Prompting prompting, uint32_t speaker, uint32_t listener, Ticket ticket) {
    const bool can_speak = !people_[speaker].is_down() && people_.understands(speaker);
    say(replies_.begin(occasion_of(can_speak ? prompting : Prompting::mute), speaker, listener),
        ticket, true);
}

void Talks::handle(const BeginTalk& command, Ticket ticket) {
    const uint32_t who = people_.need(command.who);
    const uint32_t with = people_.need(command.with);
    const Person& person = people_[who];
    const float reach_m = content_.beliefs.talk_reach_m;
    require(!person.is_avatar, "'", person.key, "' is an avatar, whom only its player can stop");
    require(who != with, "nobody can talk with themselves");
    require(presence_.metres_between(who, with) <= reach_m, "'", person.key, "' is more than ",
            reach_m, " m away, which is too far to talk");
    // Whoever has the game's orders, or is in a fright, talks as they go. A shopkeeper talks
    // over the counter, since the shop would shut if they left their work.
    const Reaction busy_with = person.order().reaction;
    const bool is_busy = person.order().is_the_games() || person.membership.is_bound ||
                         shops_.is_serving(who) || busy_with == Reaction::flee ||
                         busy_with == Reaction::pursue ||
                         (person.is_held() && person.use().phase != UsePhase::none);
    if (!is_busy && !person.is_down()) {
        orders_.give_own(who, {.kind = OrderKind::face,
                               .terms = share(OrderTerms{.distance_m = reach_m}),
                               .target = people_.id_of(with),
                               .leader = who,
                               .ends_at = clock_.after(longest_talk),
                               .reaction = Reaction::talk});
    }
    say_on(Prompting::greet, who, with, ticket);
    glimpses_.note(person.tag, people_.tag_of(with), positions_.rough_position_of(who),
                   clock_.calendar_now());
}

void Talks::handle(const EndTalk& command, Ticket ticket) {
    const uint32_t who = people_.need(command.who);
    const uint32_t with = people_.need(command.with);
    require(!people_[who].is_avatar && who != with, "'", people_[who].key,
            "' cannot have been stopped for a talk");
    if (const Order& order = people_[who].order();
        order.reaction == Reaction::talk && order.target == people_.id_of(with)) {
        orders_.finish(who);
    }
    say_on(Prompting::farewell, who, with, ticket);
}

} // namespace thorp
