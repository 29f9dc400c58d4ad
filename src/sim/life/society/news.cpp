#include "sim/life/society/news.hpp"

#include "sim/life/society/forgetting.hpp"

namespace thorp {

namespace {

/// How often people look for what lies about to be found.
constexpr Time search_interval = 1000;
/// In a town that nobody watches, only so many incidents are looked for each time, in turn.
constexpr size_t most_unwatched_searches = 1;

constexpr uint32_t role_of(Source source) { return 1U << static_cast<uint32_t>(source); }

} // namespace

Incident News::incident_by(uint32_t kind, uint32_t who, uint32_t victim) const {
    Incident incident{
        .kind = kind, .time = clock_.calendar_now(), .position = positions_.rough_position_of(who)};
    incident.culprit = {people_.tag_of(who), people_.lasting_name_of(who)};
    incident.looks = looks_of(content_, people_[who].character);
    if (victim != no_index) {
        incident.victim = {people_.tag_of(victim), people_.lasting_name_of(victim)};
        incident.kin = opinions_.kin_of(victim);
    }
    return incident;
}

const Incident& News::add(Incident incident) {
    make_room_for(incident, content_, incidents_, people_, opinions_);
    for (const PersonTag party : {incident.culprit.tag, incident.victim.tag}) {
        if (const uint32_t slot = people_.find(party); slot != no_index && incident.is_keyed()) {
            people_[slot].is_noted = true;
        }
    }
    if (incident.entry == EntryId::none) {
        incident.entry = announcer_.chronicle().record({.kind = incidents_.rule_of(incident).key,
                                                        .who = incident.culprit.tag,
                                                        .other = incident.victim.tag,
                                                        .place = incident.place,
                                                        .is_notable = incident.is_keyed()});
    }
    return incidents_.add(std::move(incident));
}

void News::populate() {
    const auto slot_of = [&](uint32_t cast) {
        return cast != no_index ? people_.find(content_.cast[cast].key) : no_index;
    };
    for (const PastIncident& past : content_.incidents) {
        if (incidents_.find(past.key) != nullptr || slot_of(past.who) == no_index) {
            continue;
        }
        Incident written = incident_by(past.kind, slot_of(past.who), slot_of(past.victim));
        written.key = past.key;
        const Incident& incident = add(std::move(written));
        for (const uint32_t knower : past.known_to) {
            if (const uint32_t slot = slot_of(knower);
                slot != no_index && people_.find_belief(slot, incident.id) == nullptr &&
                make_room_to_know(people_, slot, incidents_, incident, incident.time)) {
                const Belief belief{.culprit = incident.culprit.tag,
                                    .origin = people_.tag_of(slot),
                                    .incident = incident.id,
                                    .has_place = false,
                                    .has_time = false};
                people_.knowledge(slot).push_back(belief);
                take_to_heart(slot, incident, belief, roles_of(slot, incident, Source::saw));
            }
        }
    }
}

const Incident& News::make(Tidings tidings, uint32_t who, uint32_t victim) {
    const uint32_t kind =
        row_of(content_.rules.incident_kinds, tidings_names[static_cast<size_t>(tidings)]);
    return add(incident_by(kind, who, victim));
}

void News::handle(const RaiseIncident& command, Ticket ticket) {
    ground_.check_zone(command.position.zone);
    require(incidents_.find(command.key) == nullptr, "there is already an incident '", command.key,
            "'");
    const uint32_t kind =
        index_of(command.of_kind, keys_of(content_.rules.incident_kinds), "kind of incident");
    const uint32_t who = people_.need(command.who);
    const Departed* corpse =
        command.victim.is_given() ? people_.roll().find_dead(command.victim) : nullptr;
    const uint32_t victim =
        command.victim.is_given() && corpse == nullptr ? people_.need(command.victim) : no_index;
    Vector<Witness> witnesses;
    for (const PersonRef& named : command.witnesses) {
        witnesses.push_back({people_.need(named), Source::saw, true});
    }

    Incident raised = incident_by(kind, who, victim);
    raised.place = witnesses_.building_at(command.position, victim);
    raised.is_disguised = command.disguised;
    raised.awaits_ground = !command.names_witnesses && !ground_.is_awake(command.position.zone);
    raised.key = command.key;
    raised.position = command.position;
    if (corpse != nullptr) {
        raised.victim = {corpse->tag, corpse->name};
        raised.kin = corpse->kin;
    }
    if (const float lasts_s = content_.rules.incident_kinds[kind].lasts_s; lasts_s > 0) {
        raised.lingers_until = clock_.after(from_seconds(lasts_s));
    }

    const Incident& incident = add(std::move(raised));
    if (!command.names_witnesses && !incident.awaits_ground) {
        witnesses = witnesses_.find(incident, false);
    }
    tell_witnesses(incident, witnesses, ticket);
}

News::Scene News::set_scene(uint32_t kind, uint32_t who, uint32_t victim, const String& key,
                            bool is_unprompted, std::span<const uint32_t> near, EntryId entry) {
    const Person& actor = people_[who];
    Incident made = incident_by(kind, who, victim);
    made.key = key;
    made.is_unprompted = is_unprompted && !key.empty();
    made.entry = entry;
    made.position = positions_.position_of(who);
    made.place = positions_.is_indoors(actor) ? actor.present_at : no_index;
    if (const float lasts_s = content_.rules.incident_kinds[kind].lasts_s;
        lasts_s > 0 && !key.empty()) {
        made.lingers_until = clock_.after(from_seconds(lasts_s));
    }
    const Incident& incident = add(std::move(made));
    if ((!key.empty() || actor.detail != Detail::abstract) &&
        ground_.is_awake(incident.position.zone)) {
        return {incident.id, witnesses_.find(incident, false), incident.entry};
    }
    Vector<uint32_t> slots(near.begin(), near.end());
    if (victim != no_index && std::ranges::count(slots, victim) == 0) {
        insert_sorted(slots, victim);
    }
    return {incident.id, witnesses_.find_among(incident, slots), incident.entry};
}

void News::play(Scene& scene, Ticket ticket) {
    std::erase_if(scene.witnesses,
                  [&](const Witness& witness) { return !people_[witness.slot].alive; });
    if (const Incident* incident =
            scene.witnesses.empty() ? nullptr : incidents_.find(scene.incident)) {
        tell_witnesses(*incident, scene.witnesses, ticket);
    }
}

/// They try each urgent deed that they now have cause for.
void News::go_after(uint32_t slot, PersonTag blamed) {
    const uint32_t culprit = people_.find(blamed);
    const Vector<DeedRule>& deeds = content_.rules.deeds;
    for (uint32_t kind = 0; kind < deeds.size() && culprit != no_index; ++kind) {
        if (deeds[kind].is_urgent && matcher_.fits(deeds[kind].actor, slot, culprit) &&
            matcher_.fits(deeds[kind].motive, slot, culprit)) {
            attempts_.add(
                {.deed = {kind, people_.tag_of(slot), blamed}, .looks_at = clock_.next_step()});
        }
    }
}

void News::catch_up_in(uint32_t zone) {
    for (const IncidentId id : incidents_.take_awaiting(zone)) {
        const Incident& incident = *incidents_.find(id);
        tell_witnesses(incident, witnesses_.find(incident, false), 0);
    }
}

void News::tell_witnesses(const Incident& incident, std::span<const Witness> witnesses,
                          Ticket ticket) {
    for (const Witness& witness : witnesses) {
        if (witness.is_startled) {
            startle(witness.slot, incident.position.at);
        }
        const bool shows_culprit =
            !incident.is_disguised && incidents_.rule_of(incident).recognition_m > 0;
        Belief belief{.culprit = witness.knows_culprit && !incident.is_disguised
                                     ? incident.culprit.tag
                                     : PersonTag::nobody,
                      .origin = people_.tag_of(witness.slot),
                      .source = witness.source};
        belief.has_looks =
            shows_culprit && witness.source == Source::saw && incident.looks.sex != Sex::none;
        belief.set_certainty(witness.sureness);
        if (shows_culprit && witness.source == Source::saw) {
            testimony_.bend(belief, witness.slot, incident);
        }
        learn(witness.slot, incident, belief, ticket);
    }
}

void News::startle(uint32_t slot, Vec2 at) {
    Person& person = people_[slot];
    if (person.is_avatar || !person.has_manners) {
        return;
    }
    if (person.detail == Detail::embodied) {
        people_.body_notes().startled.push_back({slot, at});
    } else if (person.is_at_rest() && !person.keeps_facing &&
               groups_.kind_for(person) == RoleKind::alone) {
        person.facing =
            angle_of(direction_of(at - person.position.at, direction_at(person.facing)));
    }
}

void News::handle(const EndIncident& command, Ticket /*ticket*/) {
    incidents_.stop_lingering(incidents_.need(command.key).id);
}

void News::handle(const SetKnowledge& command, Ticket ticket) {
    const uint32_t slot = people_.need(command.who);
    const uint32_t from = command.from.is_given() ? people_.need(command.from) : no_index;
    const Incident& incident = incidents_.need(command.incident);
    if (command.knowing != Knowing::nothing) {
        const PersonTag blamed = command.blamed.is_given()
                                     ? people_.tag_of(people_.need(command.blamed))
                                     : incident.culprit.tag;
        const PersonTag teller = from != no_index ? people_.tag_of(from) : PersonTag::nobody;
        // The game's word is taken over anyone's.
        if (const Belief* held = people_.find_belief(slot, incident.id);
            held != nullptr && command.knowing == Knowing::all && held->names_culprit() &&
            held->culprit != blamed) {
            forget_incident(people_, slot, incident.id);
        }
        learn(slot, incident,
              {.from = teller,
               .culprit = command.knowing == Knowing::all ? blamed : PersonTag::nobody,
               .origin = teller,
               .source = Source::told,
               .retellings = 1},
              ticket);
        return;
    }
    forget_incident(people_, slot, incident.id);
    opinions_.review(slot);
    announcer_.emit(slot, {.kind = EventKind::changed,
                           .text = "knowledge",
                           .ticket = ticket,
                           .subject = incident.key});
}

void News::look_for_what_lingers() {
    const Time now = clock_.now();
    if (now % search_interval != 0) {
        return;
    }
    const Vector<IncidentId> ids(incidents_.lingering().begin(), incidents_.lingering().end());
    const size_t searches = people_.is_anyone_embodied() ? ids.size() : most_unwatched_searches;
    const size_t first = static_cast<size_t>(now / search_interval) * searches % ids.size();
    for (size_t index = 0; index < ids.size(); ++index) {
        const Incident& incident = *incidents_.find(ids[index]);
        const size_t turn = index >= first ? index - first : index + ids.size() - first;
        if (incident.lingers_until <= now) {
            incidents_.stop_lingering(incident.id);
        } else if (turn < searches && ground_.is_awake(incident.position.zone)) {
            tell_witnesses(incident, witnesses_.find(incident, true), 0);
        }
    }
}

Time News::quiet_until(Time from) const {
    return incidents_.lingering().empty() ? never : round_up(from, search_interval);
}

void News::review(uint32_t slot) {
    people_.knowledge(slot).erase_if([&](const Belief& known) {
        const Incident* incident = incidents_.find(known.incident);
        if (incident == nullptr || incident->is_the_games()) {
            return incident == nullptr;
        }
        // What is grave outlasts its time as news, for as long as they hold it against anyone.
        return incidents_.freshness(*incident, clock_.calendar_now()) <= 0 &&
               (!incident->is_keyed() || std::ranges::count(people_.feelings(slot), known.incident,
                                                            &Feeling::incident) == 0);
    });
}

uint32_t News::roles_of(uint32_t slot, const Incident& incident, Source source) const {
    const PersonTag tag = people_.tag_of(slot);
    const bool is_kin =
        std::find(incident.kin.begin(), incident.kin.end(), tag) != incident.kin.end();
    return role_of(source) | (tag == incident.victim.tag ? victim_role : 0) |
           (is_kin ? kin_role : 0);
}

void News::tell_kin(Tidings tidings, uint32_t who, uint32_t about) {
    const Incident& incident = make(tidings, who, about);
    for (const PersonTag kin : opinions_.kin_of(who)) {
        witness(people_.find(kin), incident);
    }
}

bool News::is_swayed(uint32_t slot, const Belief& held, const Belief& offered) const {
    constexpr float least_gain = 0.1F;
    if (!offered.names_culprit() || offered.culprit == held.culprit) {
        return false;
    }
    if (!held.names_culprit()) {
        return true;
    }
    // Of two who both say that they saw it, they believe whom they like better.
    const uint32_t first = people_.find(held.from);
    const uint32_t second = people_.find(offered.from);
    const bool is_as_sure =
        offered.sureness >= held.sureness && first != no_index && second != no_index;
    return offered.certainty() > held.certainty() + least_gain ||
           (is_as_sure && opinions_.of(slot, second) > opinions_.of(slot, first));
}

void News::resent(uint32_t slot, PersonTag other, uint32_t reason) {
    if (const uint32_t subject = people_.find(other);
        subject != no_index && subject != slot && reason != no_index && !people_[slot].is_avatar) {
        opinions_.add(slot, subject,
                      {reason, content_.rules.character.reasons[reason].amount *
                                   people_.leaning(slot, Leaning::grudge)});
    }
}

/// Only whoever made it up is blamed, and not those who pass it on.
void News::see_through(uint32_t slot, const Belief& lie, const Incident& incident) {
    const uint32_t liar = people_.find(lie.from);
    const uint32_t reason = content_.beliefs.liar;
    if (!lie.is_lie || lie.from != lie.origin || liar == no_index || reason == no_index ||
        std::ranges::any_of(std::as_const(people_).feelings(slot), [&](const Feeling& feeling) {
            return feeling.about == lie.from && feeling.reason == reason;
        })) {
        return;
    }
    resent(slot, lie.from, reason);
    announcer_.chronicle().record({.kind = "caught_lying",
                                   .who = lie.from,
                                   .other = people_.tag_of(slot),
                                   .because = incident.entry});
}

void News::announce_belief(uint32_t slot, const Incident& incident, const Belief& belief,
                           Ticket ticket) {
    const EventKind kind = incident.is_keyed() ? EventKind::learned : EventKind::gossip;
    if (!incident.is_the_games() && !announcer_.wants(kind)) {
        return;
    }
    const uint32_t teller = people_.find(belief.from);
    Event event{.kind = kind,
                .text = source_names[static_cast<size_t>(belief.source)],
                .ticket = ticket,
                .other = teller != no_index ? people_.id_of(teller) : PersonId{},
                .subject =
                    incident.is_keyed() ? incident.key.view() : incidents_.rule_of(incident).key,
                .value = belief.names_culprit() ? 1.0F : 0.0F};
    event.is_everyday = !incident.is_the_games();
    people_.name_third(event, belief.culprit);
    announcer_.emit(slot, event);
}

bool News::learn(uint32_t slot, const Incident& incident, Belief belief, Ticket ticket) {
    Person& person = people_[slot];
    if (person.tag == incident.culprit.tag || !people_.understands(slot)) {
        return false;
    }
    const Belief* found = people_.find_belief(slot, incident.id);
    const bool is_new = found == nullptr;
    const Belief held = is_new ? Belief() : *found;
    if (belief.culprit == person.tag) { // They know better.
        belief.culprit = PersonTag::nobody;
        resent(slot, is_new ? belief.from : PersonTag::nobody, content_.beliefs.slander);
    }
    if (!is_new && !is_swayed(slot, held, belief)) {
        if (held.is_first_hand() && held.names_culprit() && belief.names_culprit() &&
            belief.culprit != held.culprit && !testimony_.is_unsure(held)) {
            see_through(slot, belief, incident);
        }
        return false;
    }
    if (is_new && !make_room_to_know(people_, slot, incidents_, incident, clock_.calendar_now())) {
        return false;
    }
    if (!is_new) {
        forget_incident(people_, slot, incident.id);
        see_through(slot, held.names_culprit() ? held : Belief(), incident);
    }
    belief.incident = incident.id;
    belief.hours_after = static_cast<uint16_t>(std::clamp<float>(
        content_.calendar.hours_in(clock_.calendar_now() - incident.time), 0, UINT16_MAX));
    people_.knowledge(slot).push_back(belief);

    const IncidentRule& rule = incidents_.rule_of(incident);
    announce_belief(slot, incident, belief, ticket);
    const uint32_t roles = roles_of(slot, incident, belief.source);
    take_to_heart(slot, incident, belief, roles);
    const bool is_about_to_tell = !encounters_.empty() && encounters_.back().who == person.tag &&
                                  encounters_.back().kind == Encounter::Kind::has_news;
    if (incident.is_keyed() && person.membership.group != no_index && !is_about_to_tell) {
        encounters_.push_back({Encounter::Kind::has_news, person.tag});
    }

    const bool is_alarming = belief.source != Source::told || incident.lingers_until > 0 ||
                             to_seconds(clock_.calendar_now() - incident.time) <= rule.alarm_s;
    if (is_new && is_alarming && !rule.reactions.empty()) {
        reactions_.react(slot, incident, roles);
    }
    if (belief.names_culprit() && (incident.is_keyed() || !rule.report_to.empty())) {
        go_after(slot, belief.culprit);
    }
    return true;
}

void News::take_to_heart(uint32_t slot, const Incident& incident, const Belief& belief,
                         uint32_t roles) {
    const IncidentRule& rule = incidents_.rule_of(incident);
    const bool is_victim = (roles & victim_role) != 0;
    const bool was_there = belief.source == Source::saw || belief.source == Source::found;
    if (const uint32_t memory = is_victim ? rule.victim_memory : rule.memory;
        memory != no_index && (is_victim || was_there)) {
        // A victim remembers the culprit, and anyone else the victim.
        const Word culprit = belief.culprit == incident.culprit.tag
                                 ? incident.culprit.name.given
                                 : people_.particulars_of(belief.culprit).name.given;
        const Word subject = is_victim ? culprit : incident.victim.name.given;
        people_.live_through(slot,
                             Memory::of(memory, content_.calendar.day_at(incident.time), subject));
    }
    if (belief.names_culprit() && !people_[slot].is_avatar) {
        blame(slot, incident, belief, roles);
    }
}

void News::blame(uint32_t slot, const Incident& incident, const Belief& belief, uint32_t roles) {
    const IncidentRule& rule = incidents_.rule_of(incident);
    uint32_t reason =
        (roles & kin_role) != 0 && rule.kin_reason != no_index ? rule.kin_reason : rule.reason;
    reason =
        (roles & victim_role) != 0 && rule.victim_reason != no_index ? rule.victim_reason : reason;
    // Word of a deed goes on spreading while its culprit is away.
    const uint32_t culprit = reason != no_index ? std::min(people_.find(belief.culprit),
                                                           people_.find_away(belief.culprit))
                                                : no_index;
    if (culprit == no_index) {
        return;
    }

    const float usual = content_.rules.character.reasons[reason].amount;
    float amount = usual * (usual < 0 ? people_.leaning(slot, Leaning::grudge) : 1);
    amount *= roles == role_of(Source::told) ? content_.rules.tuning.society.hearsay : 1;
    amount *= roles != role_of(Source::told) && testimony_.is_unsure(belief) ? 0.5F : 1;
    opinions_.add(slot, culprit, {reason, amount, !incident.is_keyed(), incident.id});
    // What is reported to one of a faction is the business of them all.
    if (const uint8_t faction = people_[slot].character.faction;
        faction != no_row && belief.source == Source::reported &&
        belief.certainty() >= content_.beliefs.acts_above) {
        opinions_.add_shared(faction, culprit, {reason, usual, !incident.is_keyed(), incident.id});
    }
    if (!incident.is_keyed() || !people_[culprit].alive) {
        return;
    }
    opinions_.review(slot);
    announcer_.emit(slot, {.kind = EventKind::changed,
                           .text = "opinion",
                           .other = people_.id_of(culprit),
                           .subject = content_.rules.character.reasons[reason].key,
                           .value = opinions_.of(slot, culprit)});
}

} // namespace thorp
