#include "sim/life/society/consequences.hpp"

namespace thorp {

void Consequences::apply(uint32_t list, Cause cause) {
    if (list == no_index) {
        return;
    }
    if (cause.place != no_index && places_[cause.place].is_removed) {
        cause.place = no_index; // It went while the deed was under way.
    }
    const uint64_t subject = hash_combine(static_cast<uint64_t>(cause.actor) << 32U | cause.place,
                                          circumstances_.seed + hash_text(cause.key));
    Random random(subject, Purpose::effect, static_cast<uint64_t>(clock_.life_now()));
    for (const Effect& effect : content_.rules.effects[list].effects) {
        apply_one(effect, cause, content_.rules.effects[list].is_built_in, random);
    }
}

/// What these bring about waits for the next step, so that a ring of them cannot stall this one.
void Consequences::catch_up() {
    befallen_.clear();
    befallen_.swap(people_.befallings());
    const Rules& rules = content_.rules;
    for (const Befalling& befalling : befallen_) {
        const uint32_t slot = people_.find(befalling.who);
        if (slot == no_index && befalling.place == no_index) {
            continue;
        }
        Cause cause{.actor = befalling.who,
                    .place = slot != no_index ? people_[slot].present_at : befalling.place};
        if (befalling.kind == Befalling::Kind::status_began) {
            cause.key = rules.statuses[befalling.row].key;
            apply(rules.statuses[befalling.row].effects, cause);
        } else if (circumstances_.systems.has(System::deeds)) {
            cause.key = rules.character.memories[befalling.row].key;
            apply(rules.character.memories[befalling.row].effects, cause);
        }
    }
}

void Consequences::apply_one(const Effect& effect, const Cause& cause, bool is_built_in,
                             Random& random) {
    const auto happens = [&] { return effect.chance >= 1 || random.share() < effect.chance; };
    if (effect.change == Change::coins || effect.change == Change::good) {
        if (happens()) {
            effect.change == Change::coins ? move_coins(effect, cause) : move_goods(effect, cause);
        }
    } else if (effect.change == Change::variable) {
        const float value =
            effect.amount + (effect.is_set ? 0 : circumstances_.variables[effect.row]);
        const Range<float> range = content_.variables.entries[effect.row].range;
        if (happens()) {
            plans_.set_variable(effect.row, std::clamp(value, range.low, range.high));
        }
    } else if (effect.change == Change::settle) {
        if (happens()) {
            settle(effect, cause);
        }
    } else if (effect.on == Party::place) {
        if (cause.place != no_index && happens() &&
            matcher_.place_misfit(effect.only_if, cause.place) == nullptr) {
            effect.is_taken ? static_cast<void>(place_statuses_.take(cause.place, effect.row))
                            : place_statuses_.give(cause.place, effect.row, effect.amount);
        }
    } else {
        for (const uint32_t slot : people_in(effect.on, cause)) {
            if (people_[slot].alive && happens()) {
                change(slot, effect, cause, is_built_in);
            }
        }
    }
}

Members Consequences::people_in(Party party, const Cause& cause) const {
    const uint32_t actor = people_.find(cause.actor);
    const uint32_t usual =
        people_.find(cause.target != PersonTag::nobody ? cause.target : cause.actor);
    Members slots;
    const auto add = [&](uint32_t slot) {
        if (slot != no_index) {
            slots.push_back(slot);
        }
    };
    if (party == Party::actor || party == Party::target || party == Party::usual) {
        const uint32_t named = party == Party::actor ? actor : people_.find(cause.target);
        add(party == Party::usual ? usual : named);
    } else if (party == Party::household) {
        const uint32_t home = cause.actor == PersonTag::nobody ? cause.place : no_index;
        std::ranges::for_each(
            population_.residents_of(usual != no_index ? people_[usual].home : home), add);
    } else if (party == Party::kin) {
        for (const PersonTag kin :
             usual != no_index ? opinions_.kin_of(usual) : Vector<PersonTag>()) {
            add(people_.find(kin));
        }
    } else {
        Vector<uint32_t> there;
        actor != no_index ? presence_.list_round(actor, there)
                          : presence_.list_at(cause.place, there);
        std::sort(there.begin(), there.end());
        for (const uint32_t slot : there) {
            add(people_.is_awake(slot) && people_.tag_of(slot) != cause.target ? slot : no_index);
        }
    }
    return slots;
}

void Consequences::change(uint32_t slot, const Effect& effect, const Cause& cause,
                          bool is_built_in) {
    Person& person = people_[slot];
    const bool is_actor = person.tag == cause.actor;
    const uint32_t other = effect.of.is_given()
                               ? matcher_.find(effect.of)
                               : people_.find(is_actor ? cause.target : cause.actor);
    // Whether the two in a deed may take part in it is settled before it is done.
    const bool is_party = cause.is_deed && (is_actor || person.tag == cause.target);
    const bool is_spared = (is_built_in && !person.systems.has(System::deeds)) ||
                           (person.duties->is_protected && !is_actor);
    if ((is_spared && !is_party) || !matcher_.fits(effect.only_if, slot, other)) {
        return;
    }
    switch (effect.change) {
    case Change::need:
        change_need(slot, effect);
        break;
    case Change::contentment:
        person.character.contentment = saturate(person.character.contentment + effect.amount);
        break;
    case Change::memory:
        people_.live_through(
            slot,
            Memory::of(effect.row, clock_.today(),
                       other != no_index ? people_.lasting_name_of(other).given : Word::none));
        break;
    case Change::status:
        effect.is_taken ? static_cast<void>(statuses_.take(slot, effect.row))
                        : statuses_.give(slot, effect.row, effect.amount);
        break;
    case Change::office:
        if (effect.is_taken == (offices_.holder_of(effect.row) == slot)) {
            offices_.appoint(effect.row, effect.is_taken ? no_index : slot);
        }
        break;
    case Change::deed:
        if (cause.links < longest_chain) {
            const bool has_target = content_.rules.deeds[effect.row].on == DeedRule::Object::person;
            attempts_.add(
                {.deed = {effect.row, person.tag,
                          has_target && other != no_index ? people_.tag_of(other)
                                                          : PersonTag::nobody,
                          cause.place, Prompt::provoked, static_cast<uint8_t>(cause.links + 1)},
                 .looks_at = clock_.next_step()});
        }
        break;
    case Change::gather:
        gather(slot, effect, cause);
        break;
    case Change::kill:
        kill(slot, cause, is_built_in);
        break;
    default:
        change_regard(slot, effect, other);
    }
}

void Consequences::change_regard(uint32_t slot, const Effect& effect, uint32_t other) {
    if (other == no_index || other == slot) {
        return;
    }
    if (effect.change == Change::tie) {
        opinions_.set_tie(slot, other, effect.row, !effect.is_taken);
    } else if (effect.is_taken) {
        opinions_.drop(slot, other, effect.row);
    } else if (!people_[slot].is_avatar && people_.understands(slot)) {
        // What a player does is never pushed out by small talk, and neither is anything weighty.
        const float amount =
            effect.amount * (effect.amount < 0 ? people_.leaning(slot, Leaning::grudge) : 1);
        const bool is_everyday =
            !people_[other].is_avatar && !opinions_.is_rival(-std::abs(effect.amount));
        opinions_.add(
            slot, other,
            {effect.row, std::clamp(amount, -strongest_reason, strongest_reason), is_everyday});
    }
}

void Consequences::change_need(uint32_t slot, const Effect& effect) {
    Person& person = people_[slot];
    person.situation.needs = needs_of(content_, circumstances_, person, clock_.calendar_now());
    person.situation.time = clock_.calendar_now();
    person.situation.needs[effect.row] =
        saturate(person.situation.needs[effect.row] + effect.amount);
}

void Consequences::gather(uint32_t slot, const Effect& effect, const Cause& cause) {
    const Person& person = people_[slot];
    const uint32_t place = matcher_.find_place(effect.at, slot, cause.place);
    const bool keeps_house = person.needs_minding || (person.workplace == person.home &&
                                                      population_.has_small_children(person.home));
    if (place == no_index || keeps_house || person.gathering != 0 || person.is_leaving()) {
        return;
    }
    const Calendar& calendar = content_.calendar;
    const Time now = clock_.calendar_now();
    Time begins = effect.from_hour ? calendar.time_of(clock_.today(), *effect.from_hour) : now;
    begins = round_up(begins >= now ? begins : begins + calendar.day, life_step);
    plans_.invite({.key = String(shortened(concat(effect.gathering, " at ", places_[place].key),
                                           max_key_bytes)),
                   .place = place,
                   .activity = effect.row,
                   .begins = begins,
                   .ends = round_up(begins + calendar.span_of(effect.hours) + 1, life_step)},
                  std::span(&slot, 1));
}

void Consequences::kill(uint32_t slot, const Cause& cause, bool is_built_in) {
    const Person& person = people_[slot];
    const bool is_spared = person.duties->is_protected || person.decider() == Decider::game;
    const bool is_allowed = !is_built_in || content_.rules.tuning.society.is_deadly;
    if (!person.is_avatar && is_allowed && (!is_spared || cause.is_commanded)) {
        news_.tell_kin(Tidings::death, slot, slot);
        control_.kill(slot, cause.key);
    }
}

void Consequences::settle(const Effect& effect, const Cause& cause) {
    if (const uint32_t actor = people_.find(cause.actor); actor != no_index) {
        matcher_.for_blames(actor, [&](const Incident& incident, PersonTag blamed) {
            if (effect.kinds[incident.kind] && blamed == cause.target) {
                incidents_.settle(incident.id);
            }
        });
    }
}

Money* Consequences::account_of(Party party, const Cause& cause) {
    switch (party) {
    case Party::place:
        return cause.place != no_index ? &estates_.till_of(cause.place) : nullptr;
    case Party::treasury:
        return &economy_.treasury;
    case Party::market:
        return &economy_.till();
    case Party::outside:
        return &economy_.outside;
    default:
        const uint32_t slot = people_.find(party == Party::actor ? cause.actor : cause.target);
        return slot != no_index ? &people_[slot].character.money : nullptr;
    }
}

std::optional<Stores::Store> Consequences::store_of(Party party, const Cause& cause) const {
    if (party == Party::market || party == Party::outside) {
        return Stores::Store();
    }
    if (party == Party::place) {
        return cause.place != no_index ? std::optional(Stores::of_place(cause.place))
                                       : std::nullopt;
    }
    const uint32_t slot = people_.find(party == Party::actor ? cause.actor : cause.target);
    return slot != no_index ? std::optional(Stores::of_person(slot)) : std::nullopt;
}

void Consequences::move_coins(const Effect& effect, const Cause& cause) {
    Money* from = account_of(effect.from, cause);
    Money* to = account_of(effect.to, cause);
    if (from != nullptr && to != nullptr) {
        // The old neither give nor stake what they keep back for food.
        const bool is_freely_given = cause.is_deed && effect.from == Party::actor;
        const Money most = is_freely_given
                               ? livelihood_.spare_money(people_[people_.find(cause.actor)])
                               : to_money(effect.amount);
        economy_.pay(*from, *to, std::min(most, to_money(effect.amount)));
    }
}

void Consequences::move_goods(const Effect& effect, const Cause& cause) {
    const std::optional<Stores::Store> from = store_of(effect.from, cause);
    const std::optional<Stores::Store> to = store_of(effect.to, cause);
    if (!from || !to) {
        return;
    }
    const float units =
        effect.from == Party::market ? economy_.take_out(effect.row, effect.amount) : effect.amount;
    const Amount moved = stores_.move(*from, *to, effect.row, to_amount(units));
    if (effect.to == Party::market) {
        economy_.take_in(effect.row, units_in(moved));
    }
}

} // namespace thorp
