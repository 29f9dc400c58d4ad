#include "sim/life/society/deeds.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

DeedOutcome Deeds::outcome_of(const Deed& deed) const {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const uint32_t actor = people_.find(deed.actor);
    // The game has answered for a player.
    if (const uint32_t target = people_.find(deed.target);
        target != no_index && !people_[target].is_avatar &&
        !matcher_.fits(rule.consent, target, actor)) {
        return DeedOutcome::refused;
    }
    const Character& character = people_[actor].character;
    float knack = rule.ability != no_index ? character.ability(rule.ability) : 0.5F;
    knack = rule.skill != no_index ? skill_level(content_.rules.character, character, rule.skill)
                                   : knack;
    // Several may be commanded in one tick, and each has its own luck.
    Random random(hash_combine(people_[actor].random_seed, attempts_.serial), Purpose::deed,
                  static_cast<uint64_t>(clock_.life_now()));
    return random.share() < mix(rule.chance.low, rule.chance.high, knack) ? DeedOutcome::done
                                                                          : DeedOutcome::failed;
}

Grounds Deeds::grounds_for(const Deed& deed) const {
    const uint32_t actor = people_.find(deed.actor);
    const uint32_t target = people_.find(deed.target);
    Grounds grounds;
    size_t count = 0;
    for (const bool of_target : {false, true}) {
        const uint32_t slot = of_target ? target : actor;
        for_grounds(
            content_.rules, deed, of_target, [&](const Pattern& pattern, const Clause& clause) {
                if (slot != no_index && count < grounds.found.size()) {
                    const float steps =
                        matcher_.finding(pattern, clause, slot, of_target ? actor : target) *
                        (is_measured(clause.test) ? Grounds::steps_in_unit(clause.test) : 1);
                    grounds.found[count++] = static_cast<int16_t>(
                        std::clamp<float>(std::floor(steps + 0.5F), -INT16_MAX, INT16_MAX));
                }
            });
    }
    return grounds;
}

EntryId Deeds::record(const Deed& deed) const {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    Chronicle::Happening happening{.kind = rule.key,
                                   .who = deed.actor,
                                   .other = deed.target,
                                   .place = deed.place,
                                   .is_notable = rule.is_grave && rule.incident == no_index};
    for_grounds(content_.rules, {.kind = deed.kind}, false,
                [&](const Pattern& /*pattern*/, const Clause& clause) {
                    if (clause.test != Test::blames) {
                        return;
                    }
                    matcher_.for_blames(
                        people_.find(deed.actor), [&](const Incident& incident, PersonTag blamed) {
                            if (clause.rows[incident.kind] && blamed == deed.target) {
                                happening.because = incident.entry;
                                happening.is_mistaken = blamed != incident.culprit.tag;
                            }
                        });
                });
    return announcer_.chronicle().record(happening);
}

bool Deeds::concerns_the_game(const Deed& deed) const {
    return deed.prompt == Prompt::commanded ||
           (deed.target != PersonTag::nobody && people_[people_.find(deed.target)].is_avatar);
}

String Deeds::key_for_incident(const Deed& deed) {
    const bool is_kept = content_.rules.deeds[deed.kind].is_grave || concerns_the_game(deed);
    String key;
    while (is_kept && (key.empty() || news_.has_incident(key))) {
        key = concat("deed#", ++attempts_.serial);
    }
    return key;
}

Consequences::Cause Deeds::cause_for(const Deed& deed) const {
    return {.key = content_.rules.deeds[deed.kind].key,
            .actor = deed.actor,
            .target = deed.target,
            .place = deed.place,
            .is_deed = true,
            .links = deed.links,
            .is_commanded = deed.prompt == Prompt::commanded};
}

void Deeds::announce(const Deed& deed, EventKind kind, std::string_view subject, Ticket ticket,
                     uint64_t question) const {
    const uint32_t target = people_.find(deed.target);
    announcer_.emit(people_.find(deed.actor),
                    {.kind = kind,
                     .text = content_.rules.deeds[deed.kind].key,
                     .ticket = ticket,
                     .place = deed.place,
                     .other = target != no_index ? people_.id_of(target) : PersonId{},
                     .subject = subject,
                     .question = question});
}

DeedOutcome Deeds::perform(const Deed& deed, Ticket ticket) {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const uint32_t actor = people_.find(deed.actor);
    ++attempts_.serial;
    const DeedOutcome outcome = outcome_of(deed);
    const auto index = static_cast<size_t>(outcome);
    const uint32_t kind = std::array{rule.incident, rule.failed_incident, no_index}[index];
    const String key = kind != no_index ? key_for_incident(deed) : String();
    attempts_.keep({deed, clock_.calendar_now(), outcome, grounds_for(deed)});
    outcome == DeedOutcome::done
        ? announce(deed, EventKind::deed, key, ticket)
        : announce(deed, EventKind::deed_failed, deed_outcome_names[index], ticket);

    if (const uint32_t target = people_.find(deed.target);
        target != no_index && (!rule.is_sly || outcome != DeedOutcome::done)) {
        voices_.cue(outcome == DeedOutcome::done ? Prompting::deed_reply : Prompting::deed_refused,
                    target, actor, deed.kind);
    }
    const EntryId entry = outcome == DeedOutcome::done ? record(deed) : EntryId::none;

    // Who is there to see it is settled before the effects, and what they do about it afterwards.
    News::Scene scene;
    if (kind != no_index) {
        presence_.list_round(actor, near_);
        scene = news_.set_scene(kind, actor, people_.find(deed.target), key,
                                !concerns_the_game(deed), near_, entry);
    }
    const Chronicle::Because because(announcer_.chronicle(),
                                     kind != no_index ? scene.entry : entry);
    consequences_.apply(std::array{rule.effects, rule.failed_effects, rule.refused_effects}[index],
                        cause_for(deed));
    news_.play(scene, ticket);
    return outcome;
}

void Deeds::forbid(const Deed& deed) const {
    announce(deed, EventKind::deed_failed,
             deed_outcome_names[static_cast<size_t>(DeedOutcome::refused)], 0);
}

} // namespace thorp
