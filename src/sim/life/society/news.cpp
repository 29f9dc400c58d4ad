#include "sim/life/society/news.hpp"

#include "sim/life/society/forgetting.hpp"

namespace thorp {

namespace {

/// How often people look for what lies about to be found.
constexpr Time search_interval = 1000;

constexpr uint32_t role_of(Source source) { return 1U << static_cast<uint32_t>(source); }

} // namespace

Incident News::incident_by(uint32_t kind, uint32_t who, uint32_t victim) const {
    Incident incident{.kind = kind,
                      .time = life_.clock.life_now(),
                      .position = life_.journeys.rough_position_of(who, life_.clock.life_now())};
    incident.culprit = {life_.people.tag_of(who), life_.people.lasting_name_of(who)};
    if (victim != no_index) {
        incident.victim = {life_.people.tag_of(victim), life_.people.lasting_name_of(victim)};
        incident.kin = life_.opinions.kin_of(victim);
    }
    return incident;
}

const Incident& News::add(Incident incident) {
    make_room_for(incident, life_, incidents_);
    for (const PersonTag party : {incident.culprit.tag, incident.victim.tag}) {
        if (const uint32_t slot = life_.people.find(party);
            slot != no_index && incident.is_the_games()) {
            life_.people[slot].is_noted = true;
        }
    }
    return incidents_.add(std::move(incident));
}

void News::populate() {
    const auto slot_of = [&](uint32_t cast) {
        return cast != no_index ? life_.people.find(life_.content.cast[cast].key) : no_index;
    };
    for (const PastIncident& past : life_.content.incidents) {
        if (incidents_.find(past.key) != nullptr || slot_of(past.who) == no_index) {
            continue;
        }
        Incident written = incident_by(past.kind, slot_of(past.who), slot_of(past.victim));
        written.key = past.key;
        const Incident& incident = add(std::move(written));
        for (const uint32_t knower : past.known_to) {
            if (const uint32_t slot = slot_of(knower);
                slot != no_index && find_known(life_.people[slot], incident.id) == nullptr &&
                make_room_to_know(life_.people[slot].character, incidents_, incident,
                                  incident.time)) {
                life_.people[slot].character.knowledge.push_back(
                    {PersonTag::nobody, incident.id, Source::saw, true});
                take_to_heart(slot, incident, {Source::saw, true},
                              roles_of(slot, incident, Source::saw));
            }
        }
    }
}

const Incident& News::make(Tidings tidings, uint32_t who, uint32_t victim) {
    const uint32_t kind =
        row_of(life_.content.rules.incident_kinds, tidings_names[static_cast<size_t>(tidings)]);
    return add(incident_by(kind, who, victim));
}

void News::handle(const RaiseIncident& command, Ticket ticket) {
    life_.ground.check_zone(command.position.zone);
    require(incidents_.find(command.key) == nullptr, "there is already an incident '", command.key,
            "'");
    const uint32_t kind = index_of(command.incident_kind,
                                   keys_of(life_.content.rules.incident_kinds), "kind of incident");
    const uint32_t who = life_.people.need(command.who);
    const Departed* corpse =
        command.victim.is_given() ? life_.people.roll().find_dead(command.victim) : nullptr;
    const uint32_t victim = command.victim.is_given() && corpse == nullptr
                                ? life_.people.need(command.victim)
                                : no_index;
    Vector<Witness> witnesses;
    for (const PersonRef& named : command.witnesses) {
        witnesses.push_back({life_.people.need(named), Source::saw, true});
    }

    Incident raised = incident_by(kind, who, victim);
    raised.place = building_at(life_, command.position, victim);
    raised.is_disguised = command.is_disguised;
    raised.awaits_ground =
        !command.names_witnesses && !life_.ground.is_awake(command.position.zone);
    raised.key = command.key;
    raised.position = command.position;
    if (corpse != nullptr) {
        raised.victim = {corpse->tag, corpse->name};
        raised.kin = corpse->kin;
    }
    if (const float lasts_s = life_.content.rules.incident_kinds[kind].lasts_s; lasts_s > 0) {
        raised.lingers_until = life_.after(from_seconds(lasts_s));
    }

    const Incident& incident = add(std::move(raised));
    if (!command.names_witnesses && !incident.awaits_ground) {
        witnesses = find_witnesses(life_, incident, false);
    }
    tell_witnesses(incident, witnesses, ticket);
}

void News::catch_up_in(uint32_t zone) {
    for (const IncidentId id : incidents_.take_awaiting(zone)) {
        const Incident& incident = *incidents_.find(id);
        tell_witnesses(incident, find_witnesses(life_, incident, false), 0);
    }
}

void News::tell_witnesses(const Incident& incident, std::span<const Witness> witnesses,
                          Ticket ticket) {
    for (const Witness& witness : witnesses) {
        if (witness.is_startled) {
            startle(witness.slot, incident.position.at);
        }
        learn(witness.slot, incident,
              {witness.source, witness.knows_culprit && !incident.is_disguised, no_index, ticket});
    }
}

void News::startle(uint32_t slot, Vec2 at) {
    Person& person = life_.people[slot];
    if (person.is_avatar || !person.has_manners) {
        return;
    }
    if (person.detail == Detail::embodied) {
        life_.people.startled().push_back({slot, at});
    } else if (person.stage == Stage::staying && !person.keeps_facing &&
               life_.groups.kind_for(person) == RoleKind::alone) {
        person.facing =
            angle_of(direction_of(at - person.position.at, direction_at(person.facing)));
    }
}

void News::handle(const EndIncident& command, Ticket /*ticket*/) {
    incidents_.stop_lingering(incidents_.need(command.key).id);
}

void News::handle(const SetKnowledge& command, Ticket ticket) {
    const uint32_t slot = life_.people.need(command.who);
    const uint32_t from = command.from.is_given() ? life_.people.need(command.from) : no_index;
    const Incident& incident = incidents_.need(command.incident);
    if (command.knowing != Knowing::nothing) {
        learn(slot, incident, {Source::told, command.knowing == Knowing::all, from, ticket});
        return;
    }
    forget_incident(life_.people[slot].character, incident.id);
    life_.opinions.review(slot);
    life_.emit(slot, {.kind = EventKind::changed,
                      .text = "knowledge",
                      .ticket = ticket,
                      .subject = incident.key});
}

void News::step() {
    const Time now = life_.clock.now();
    if (now % search_interval != 0 || incidents_.lingering().empty()) {
        return;
    }
    for (const IncidentId id :
         Vector<IncidentId>(incidents_.lingering().begin(), incidents_.lingering().end())) {
        const Incident& incident = *incidents_.find(id);
        if (incident.lingers_until <= now) {
            incidents_.stop_lingering(id);
        } else if (life_.ground.is_awake(incident.position.zone)) {
            tell_witnesses(incident, find_witnesses(life_, incident, true), 0);
        }
    }
}

Time News::quiet_until(Time from) const {
    return incidents_.lingering().empty() ? never : round_up(from, search_interval);
}

void News::review(uint32_t slot) {
    life_.people[slot].character.knowledge.erase_if([&](const Known& known) {
        const Incident* incident = incidents_.find(known.incident);
        return incident == nullptr ||
               (!incident->is_the_games() &&
                incidents_.freshness(*incident, life_.clock.life_now()) <= 0);
    });
}

uint32_t News::roles_of(uint32_t slot, const Incident& incident, Source source) const {
    const PersonTag tag = life_.people.tag_of(slot);
    const bool is_kin =
        std::find(incident.kin.begin(), incident.kin.end(), tag) != incident.kin.end();
    return role_of(source) | (tag == incident.victim.tag ? victim_role : 0) |
           (is_kin ? kin_role : 0);
}

bool News::learn(uint32_t slot, const Incident& incident, const Telling& telling) {
    Person& person = life_.people[slot];
    const Known* before = find_known(person, incident.id);
    const bool is_new = before == nullptr;
    if (life_.people.tag_of(slot) == incident.culprit.tag || !life_.understands(slot) ||
        (is_new ? !make_room_to_know(person.character, incidents_, incident, life_.clock.life_now())
                : before->knows_culprit || !telling.knows_culprit)) {
        return false;
    }
    const bool has_teller = telling.from != no_index;
    if (!is_new) {
        person.character.knowledge.erase_if(
            [&](const Known& known) { return known.incident == incident.id; });
    }
    person.character.knowledge.push_back(
        {has_teller ? life_.people.tag_of(telling.from) : PersonTag::nobody, incident.id,
         telling.source, telling.knows_culprit});

    const IncidentRule& rule = incidents_.rule_of(incident);
    life_.emit(slot, {.kind = incident.is_the_games() ? EventKind::learned : EventKind::gossip,
                      .text = source_names[static_cast<size_t>(telling.source)],
                      .ticket = telling.ticket,
                      .other = has_teller ? life_.people.id_of(telling.from) : PersonId{},
                      .subject = incident.is_the_games() ? incident.key : rule.key,
                      .value = telling.knows_culprit ? 1.0F : 0.0F});
    const uint32_t roles = roles_of(slot, incident, telling.source);
    take_to_heart(slot, incident, telling, roles);
    if (incident.is_the_games()) {
        life_.encounters.push_back({Encounter::Kind::has_news, life_.people.tag_of(slot)});
    }

    const bool is_alarming = telling.source != Source::told || incident.lingers_until > 0 ||
                             to_seconds(life_.clock.life_now() - incident.time) <= rule.alarm_s;
    if (is_new && is_alarming && !rule.reactions.empty()) {
        reactions_.react(slot, incident, roles);
    }
    return true;
}

void News::take_to_heart(uint32_t slot, const Incident& incident, const Telling& telling,
                         uint32_t roles) {
    const IncidentRule& rule = incidents_.rule_of(incident);
    const bool is_victim = (roles & victim_role) != 0;
    const bool was_there = telling.source == Source::saw || telling.source == Source::found;
    if (const uint32_t memory = is_victim ? rule.victim_memory : rule.memory;
        memory != no_index && (is_victim || was_there)) {
        // A victim remembers the culprit, and anyone else the victim.
        const Word culprit = telling.knows_culprit ? incident.culprit.name.given : Word::none;
        const Word subject = is_victim ? culprit : incident.victim.name.given;
        remember(life_.content.rules.character, life_.people[slot].character,
                 Memory::of(memory, life_.content.calendar.day_at(incident.time), subject),
                 life_.today());
    }
    if (telling.knows_culprit && !life_.people[slot].is_avatar) {
        blame(slot, incident, telling, roles);
    }
}

void News::blame(uint32_t slot, const Incident& incident, const Telling& telling, uint32_t roles) {
    const IncidentRule& rule = incidents_.rule_of(incident);
    uint32_t reason =
        (roles & kin_role) != 0 && rule.kin_reason != no_index ? rule.kin_reason : rule.reason;
    reason =
        (roles & victim_role) != 0 && rule.victim_reason != no_index ? rule.victim_reason : reason;
    // Word of a deed goes on spreading while its culprit is away.
    const uint32_t culprit = reason != no_index
                                 ? std::min(life_.people.find(incident.culprit.tag),
                                            life_.people.find_away(incident.culprit.tag))
                                 : no_index;
    if (culprit == no_index) {
        return;
    }

    const float usual = life_.content.rules.character.reasons[reason].amount;
    float amount = usual * (usual < 0 ? life_.leaning(slot, Leaning::grudge) : 1);
    amount *= roles == role_of(Source::told) ? life_.content.rules.tuning.society.hearsay : 1;
    life_.opinions.add(slot, culprit, {reason, amount, !incident.is_the_games(), incident.id});
    if (!incident.is_the_games()) {
        return;
    }

    // What is reported to one of a faction is the business of them all.
    if (const uint8_t faction = life_.people[slot].character.faction;
        faction != no_row && telling.source == Source::reported) {
        life_.opinions.add_shared(faction, culprit, {reason, usual, false, incident.id});
    }
    if (!life_.people[culprit].alive) {
        return;
    }
    life_.opinions.review(slot);
    life_.emit(slot, {.kind = EventKind::changed,
                      .text = "opinion",
                      .other = life_.people.id_of(culprit),
                      .subject = life_.content.rules.character.reasons[reason].key,
                      .value = life_.opinions.of(slot, culprit)});
}

} // namespace thorp
