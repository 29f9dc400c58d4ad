#include "sim/life/growth/travels.hpp"

namespace thorp {

namespace {

constexpr int64_t sailing_hour = 10;
constexpr uint32_t draws_per_berth = 32;
/// In a town that has no place and nobody, travellers land on the floor this near its origin.
constexpr float quay_reach_m = 64;

} // namespace

void Travels::handle(const NameTown& command, Ticket /*ticket*/) {
    require(book_.is_blank() || command.town == strangers_.town(), "other towns know this one as '",
            strangers_.town(), "', so it cannot be named '", command.town, "'");
    strangers_.name_town(command.town);
}

void Travels::handle(const SendTo& command, Ticket ticket) {
    require(!strangers_.town().empty(), "nobody can travel until name_town has named this town");
    require(command.town != strangers_.town(), "this town is '", command.town, "'");
    const uint32_t slot = people_.need(command.who);
    require(!people_[slot].is_avatar, "'", people_[slot].key,
            "' is an avatar, whom the game itself takes from town to town");
    Vector<uint32_t> slots = command.household ? housing_.family_of(slot) : Vector<uint32_t>{slot};
    std::erase_if(slots, [&](uint32_t member) { return people_[member].is_avatar; });
    send(slots, {.town = command.town, .ticket = ticket});
}

void Travels::send(std::span<const uint32_t> slots, const Voyage& voyage) {
    Vector<Passage> passages = boarding_.pack(slots);
    book_.check_room(voyage.town, passages.size());
    for (const uint32_t slot : slots) {
        control_.enter_in_roll(slot, false);
    }
    auto slot = slots.begin();
    for (Passage& passage : passages) {
        passage.to = voyage.town;
        passage.stay_days = voyage.stay_days;
        Vector<String> who;
        for (Passage::Traveller& traveller : passage.travellers) {
            who.emplace_back(people_[*slot].key.view());
            traveller.money = see_off(*slot++, voyage);
        }
        book_.post(std::move(passage), std::move(who));
    }
}

/// It gives the money that they take, with their share of their household's.
Money Travels::see_off(uint32_t slot, const Voyage& voyage) {
    Person& person = people_[slot];
    population_.set_home(person, no_index);
    const Money money = person.character.money;
    livelihood_.set_money(person, 0);
    stores_.move_all(Stores::of_person(slot), {});
    if (voyage.is_for_good) {
        estates_.hand_down(slot, false);
    }
    std::erase_if(visits_, [&](const Visit& visit) { return visit.who == person.tag; });
    announcer_.emit(slot,
                    {.kind = EventKind::departed, .ticket = voyage.ticket, .subject = voyage.town});
    control_.take_away(slot, true, 0);
    return money;
}

std::optional<Landing::Quay> Travels::find_quay() const {
    uint32_t best = no_index;
    for (uint32_t place = places_.count(); place-- > 0;) {
        const auto is_gateway = [&](uint32_t one) {
            return one != no_index && places_[one].kind == content_.growth.gateway_kind;
        };
        if (!places_[place].is_removed && (is_gateway(place) || !is_gateway(best))) {
            best = place;
        }
    }
    if (best != no_index) {
        return Landing::Quay{places_[best].position, best};
    }
    Position near;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive) {
            near = people_[slot].position;
            break;
        }
    }
    const std::optional<Anchor> anchor = ground_.terrain().anchor(near, quay_reach_m);
    return anchor ? std::optional(Landing::Quay{anchor->footing.position}) : std::nullopt;
}

void Travels::handle(const Admit& command, Ticket ticket) {
    Passage passage = read_passage(command.passage);
    require(passage.to == strangers_.town(), "the passage is to '", passage.to,
            "', and this town is ",
            strangers_.town().empty() ? String("not named") : concat("'", strangers_.town(), "'"));
    if (book_.has_come(passage)) {
        return;
    }
    book_.check_room(passage.from, 1);
    Vector<String> who;
    Vector<std::pair<String, PersonTag>> seen;
    for (const Passage::Traveller& traveller : passage.travellers) {
        const Passage::Identity& identity = passage.identities[traveller.who];
        const std::pair name{identity.town, identity.tag};
        require(people_.find(strangers_.find(identity)) == no_index &&
                    std::ranges::find(seen, name) == seen.end(),
                "'", identity.key, "' of '", identity.town, "' is here already");
        seen.push_back(name);
        who.push_back(identity.key);
    }

    const std::optional<Landing::Quay> quay = find_quay();
    const bool has_room = people_.slot_count() + passage.travellers.size() <= max_people &&
                          visits_.size() + passage.travellers.size() <= max_people;
    if (quay && has_room && (content_.growth.admits_travellers || passage.is_turned_back)) {
        book_.note_come(passage);
        const Time ends_at =
            days_after(content_.calendar, clock_.calendar_now(), passage.stay_days);
        for (const uint32_t slot : landing_.land(passage, *quay, ticket)) {
            if (ends_at != never) {
                visits_.push_back({people_.tag_of(slot), passage.from, ends_at});
            }
        }
        return;
    }
    require(!passage.is_turned_back, "there is no room for those whom '", passage.from,
            "' turned back");
    book_.note_come(passage);
    std::swap(passage.from, passage.to);
    passage.is_turned_back = true;
    passage.stay_days = 0;
    book_.post(std::move(passage), std::move(who));
}

void Travels::run_hour(int64_t hour) {
    end_visits();
    if (hour % static_cast<int64_t>(hours_per_day) != sailing_hour || strangers_.town().empty()) {
        return;
    }
    for (const RouteRule& route : content_.growth.routes) {
        if (clock_.today() % route.every_days == 0 && route.to != strangers_.town() &&
            (route.from.empty() || route.from == strangers_.town())) {
            Random random(hash_combine(circumstances_.seed, hash_text(route.key)), Purpose::fate,
                          static_cast<uint64_t>(hour));
            sail(route, random);
        }
    }
}

/// Nobody vanishes from before a player's eyes, or from the game's hands.
bool Travels::is_free_to_go(uint32_t slot) const {
    const Person& person = people_[slot];
    return person.detail == Detail::abstract && person.decider() < Decider::game &&
           !person.is_down() && !is_confined(content_.rules, person);
}

/// Empty if none of those drawn can go.
Vector<uint32_t> Travels::draw_family(Random& random) const {
    const auto may_go = [&](uint32_t slot) {
        const Person& person = people_[slot];
        return is_free_to_go(slot) && !person.is_leaving() &&
               circumstances_.runs(System::migration, person) &&
               std::ranges::find(visits_, person.tag, &Visit::who) == visits_.end();
    };
    for (uint32_t draw = 0; draw < draws_per_berth && people_.alive_count() > 0; ++draw) {
        const uint32_t slot = random.below(people_.slot_count());
        if (people_[slot].alive && people_.is_grown(slot)) {
            if (Vector<uint32_t> family = housing_.family_of(slot);
                std::ranges::all_of(family, may_go)) {
                return family;
            }
        }
    }
    return {};
}

void Travels::sail(const RouteRule& route, Random& random) {
    for (uint32_t count = 0; count < route.settlers; ++count) {
        send_if_able(draw_family(random), {.town = route.to, .is_for_good = true});
    }
    for (uint32_t count = 0; count < route.traders; ++count) {
        Vector<uint32_t> family = draw_family(random);
        // A trader goes alone, unless that would leave children with nobody.
        if (family.size() > 1 && people_.is_grown(family[1])) {
            family.resize(1);
        }
        send_if_able(family, {.town = route.to, .stay_days = route.stay_days});
    }
}

void Travels::send_if_able(std::span<const uint32_t> slots, const Voyage& voyage) {
    try {
        send(slots, voyage);
    } catch (const InputError&) {
        return; // It has changed nothing, and there is no command to fail.
    }
}

void Travels::end_visits() {
    std::erase_if(visits_, [&](const Visit& visit) { return people_.find(visit.who) == no_index; });
    Vector<Visit> over;
    std::ranges::copy_if(visits_, std::back_inserter(over), [&](const Visit& visit) {
        return visit.ends_at <= clock_.calendar_now();
    });
    for (const Visit& visit : over) {
        if (const uint32_t slot = people_.find(visit.who);
            slot != no_index && is_free_to_go(slot)) {
            send_if_able({&slot, 1}, {.town = visit.town});
        }
    }
}

void Travels::add_handlers(CommandTable& table) {
    table.add<NameTown>(*this);
    table.add<SendTo>(*this);
    table.add<Admit>(*this);
    table.add<CloseDeparture>(*this);
}

void Travels::describe_state(Archive& archive) {
    archive.begin_record("travels");
    strangers_.describe_state(archive);
    book_.describe_state(archive);
    require(book_.is_blank() || !strangers_.town().empty(),
            "a town that has travellers has no name");
    archive.list("visits", visits_, max_people, [&](Visit& visit) {
        archive.begin_record({});
        describe(archive, "who", visit.who);
        archive.key("town", visit.town);
        archive.optional_time("ends_at", visit.ends_at);
        archive.end_record();
    });
    archive.end_record();
}

} // namespace thorp
