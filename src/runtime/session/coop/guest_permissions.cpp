#include "runtime/session/coop/guest_permissions.hpp"

#include "runtime/session/coop/needed_rights.hpp"
#include "sim/answers/people.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr std::string_view observer_prefix = "player-";

std::string_view lack_of(std::optional<Right> right) {
    switch (right.value_or(no_right)) {
    case right_over_people:
        return "a guest needs the right over people for that, unless it is for its own avatar";
    case right_over_town:
        return "a guest needs the right over the town for that";
    case right_over_time:
        return "a guest needs the right over time for that";
    default:
        return "only the host can do that";
    }
}

using IsOwn = FunctionRef<bool(const PersonRef&)>;

template <class Record> bool concerns_only(const Record& record, IsOwn is_own) {
    return is_own(record.who);
}

bool concerns_only(const GiveOrder& order, IsOwn is_own) {
    return std::all_of(order.who.begin(), order.who.end(), is_own);
}

/// To name witnesses is to tell them, wherever they are.
bool concerns_only(const RaiseIncident& incident, IsOwn is_own) {
    return is_own(incident.who) && incident.witnesses.empty();
}

/// Otherwise a guest could do anything to anyone, from anywhere.
bool concerns_only(const DoDeed& deed, IsOwn is_own) { return is_own(deed.who) && deed.if_open; }

bool concerns_only(const Ask& question, IsOwn is_own) { return is_own(question.by); }
bool concerns_only(const BeginTalk& talk, IsOwn is_own) { return is_own(talk.with); }
bool concerns_only(const EndTalk& talk, IsOwn is_own) { return is_own(talk.with); }

template <class... Records>
bool is_for_own(std::span<const uint8_t> command, IsOwn is_own,
                std::type_identity<std::tuple<Records...>> /*kinds*/) {
    const auto is_so = [&](const auto& record) { return record && concerns_only(*record, is_own); };
    return (is_so(command_as<Records>(command)) || ...);
}

/// Whether going by this key would open a lock, or a deed that is not for everyone.
bool gives_powers(const World& world, std::string_view key) {
    const Rules& rules = world.town().content.rules;
    for (uint32_t row = 0; row < rules.patterns.size(); ++row) {
        if (asks_for(rules, row, key) &&
            world.ground().is_named_by_a_lock(rules.patterns[row].key)) {
            return true;
        }
    }
    return world.ground().is_named_by_a_lock(key) ||
           std::ranges::any_of(
               rules.deeds, [&](const DeedRule& deed) { return asks_for(rules, deed.actor, key); });
}

} // namespace

bool GuestPermissions::owns(const PersonRef& who, const World& world) const {
    const uint32_t slot = find_person(world, who);
    return slot != no_index &&
           std::any_of(avatars_.begin(), avatars_.end(),
                       [&](const Avatar& avatar) { return avatar.id == person_id(world, slot); });
}

bool GuestPermissions::acts_through_avatar(std::span<const uint8_t> command,
                                           const World& world) const {
    const auto is_own = [&](const PersonRef& who) { return owns(who, world); };
    return is_for_own(command, is_own, std::type_identity<AvatarCommands>());
}

std::string_view GuestPermissions::submit(std::span<const uint8_t> command, Session& session) {
    session.world().check_form(command);
    const CommandHeading heading = heading_of_command(command);
    if (const std::optional<Observe> observer = command_as<Observe>(command)) {
        return observe(*observer, heading.ticket, session);
    }
    if (const std::optional<AddPerson> person = command_as<AddPerson>(command);
        person && person->avatar) {
        return add_avatar(*person, heading.ticket, session);
    }
    if (const std::optional<Right> needed = right_needed_for(heading.kind);
        (!needed || (rights & *needed) != *needed) &&
        !acts_through_avatar(command, session.world())) {
        return lack_of(needed);
    }
    if (!note_holding(command, session.world())) {
        return "a guest may have up to 4096 holds and bodies that are handed over";
    }
    session.submit(command);
    return {};
}

/// Every player may call its observer "camera", so the key is made the guest's own.
std::string_view GuestPermissions::observe(Observe command, Ticket ticket, Session& session) {
    command.key = concat(observer_prefix, player_, "/", command.key);
    command.radius_m = std::min(command.radius_m, widest_observer_m);
    if (command.key.size() > max_key_bytes) {
        return "the key of a guest's observer may have up to 118 bytes";
    }
    // The world would refuse it too, but by then it would be off the list here.
    if (command.position.zone >= session.world().ground().zone_count()) {
        return "there is no such zone";
    }
    std::erase(observers_, command.key);
    if (command.radius_m > 0 && observers_.size() == max_own_observers) {
        return "a guest may have up to 4 observers";
    }
    if (command.radius_m > 0) {
        observers_.push_back(command.key);
    }
    session.submit(command_bytes(command, ticket));
    return {};
}

/// It is run at once, since only its outcome says whether the key has become the guest's.
std::string_view GuestPermissions::add_avatar(const AddPerson& command, Ticket ticket,
                                              Session& session) {
    const bool has_tags = command.labels != nullptr && !command.labels->tags.empty();
    session.seal(session.world().clock().now());
    if ((has_tags || gives_powers(session.world(), command.key)) &&
        (rights & right_over_people) == 0) {
        return "a guest needs the right over people for an avatar with tags, or with a key that "
               "opens a lock or a deed";
    }
    const World& world = session.world();
    std::erase_if(avatars_,
                  [&](const Avatar& avatar) { return find_person(world, avatar.id) == no_index; });
    if (avatars_.size() >= max_avatars) {
        return "a guest may have up to 4 avatars";
    }
    const bool is_free = find_person(world, command.key) == no_index;
    session.submit(command_bytes(command, ticket));
    session.seal(session.world().clock().now());
    if (const uint32_t slot = find_person(world, command.key); is_free && slot != no_index) {
        avatars_.push_back({person_id(world, slot)});
    }
    return {};
}

void GuestPermissions::begin_again() {
    for (Avatar& avatar : avatars_) {
        avatar.is_from_before = true;
    }
}

uint32_t GuestPermissions::take_back_avatar(std::span<const uint8_t> command, const World& world) {
    const std::optional<AddPerson> added = command_as<AddPerson>(command);
    const uint32_t slot = added && added->avatar ? find_person(world, added->key) : no_index;
    for (Avatar& avatar : avatars_) {
        if (slot != no_index && avatar.id == person_id(world, slot) &&
            std::exchange(avatar.is_from_before, false)) {
            return slot;
        }
    }
    return no_index;
}

void GuestPermissions::take_avatar(PersonId avatar) {
    std::erase_if(avatars_, [&](const Avatar& own) { return own.id == avatar; });
}

/// One person may be named by id or by key; and by a key that has yet to be added.
void GuestPermissions::forget_holding(const Holding& holding, const World& world) {
    const uint32_t slot = find_person(world, holding.who);
    const bool is_full = holdings_.size() == max_holdings;
    std::erase_if(holdings_, [&](const Holding& old) {
        const uint32_t theirs = find_person(world, old.who);
        const bool is_same_person =
            theirs == no_index ? old.who.key == holding.who.key : theirs == slot;
        return (is_same_person && old.owner == holding.owner) || (theirs == no_index && is_full);
    });
}

/// False if there is no room for it.
bool GuestPermissions::note_holding(std::span<const uint8_t> command, const World& world) {
    const auto note = [&](const Holding& holding, bool is_held) {
        forget_holding(holding, world);
        const bool has_room = holdings_.size() < max_holdings;
        if (is_held && has_room) {
            holdings_.push_back(holding);
        }
        return has_room || !is_held;
    };
    if (const std::optional<TakeHold> hold = command_as<TakeHold>(command)) {
        return note({hold->who, hold->hold.owner}, true);
    }
    if (const std::optional<Release> release = command_as<Release>(command)) {
        return note({release->who, release->owner}, false);
    }
    if (const std::optional<AddPerson> person = command_as<AddPerson>(command)) {
        return !person->held || find_person(world, person->key) != no_index ||
               note({{{}, person->key}, String()}, true);
    }
    const std::optional<HandOver> body = command_as<HandOver>(command);
    return !body || note({body->who, std::nullopt}, body->to_engine);
}

void GuestPermissions::remove_old_observers(Session& session) {
    for (const Observe& observer : session.world().detail().observers()) {
        const size_t after_number =
            observer.key.find_first_not_of("0123456789", observer_prefix.size());
        if (observer.key.starts_with(observer_prefix) && after_number != String::npos &&
            observer.key[after_number] == '/') {
            session.submit(command_bytes(Observe{observer.key, {}, 0}));
        }
    }
}

void GuestPermissions::keep_observers(Session& session) const {
    for (const Observe& observer : session.world().detail().observers()) {
        if (std::ranges::find(observers_, observer.key) != observers_.end()) {
            session.submit(command_bytes(observer));
        }
    }
}

void GuestPermissions::describe_all(Archive& archive) {
    // The host may give any number of avatars, beyond those that a guest adds.
    constexpr size_t most_given = 65536;
    archive.field("rights", rights, {0, all_rights});
    archive.list("avatars", avatars_, most_given, [&](Avatar& avatar) {
        uint64_t id = avatar.id.bits();
        archive.field("id", id);
        avatar.id = PersonId::from_bits(id);
        archive.field("is_given", avatar.is_given);
        archive.field("is_from_before", avatar.is_from_before);
    });
    archive.list("observers", observers_, max_own_observers,
                 [&](String& key) { archive.text({}, key, max_key_bytes); });
    archive.list("holdings", holdings_, max_holdings, [&](Holding& holding) {
        archive.record("who", holding.who);
        bool is_hold = holding.owner.has_value();
        String owner = holding.owner.value_or(String());
        archive.field("is_hold", is_hold);
        describe_optional(archive, "owner", owner);
        holding.owner = is_hold ? std::optional(owner) : std::nullopt;
    });
}

void GuestPermissions::let_go(Session& session) {
    session.seal(session.world().clock().now());
    const World& world = session.world();
    for (const Holding& holding : holdings_) {
        if (find_person(world, holding.who) != no_index) {
            session.submit(holding.owner ? command_bytes(Release{holding.who, *holding.owner})
                                         : command_bytes(HandOver{holding.who, false}));
        }
    }
    for (const Avatar& avatar : avatars_) {
        if (const PersonRef who{avatar.id, {}}; find_person(world, who) != no_index) {
            session.submit(avatar.is_given ? command_bytes(Release{who})
                                           : command_bytes(SetCondition{who, Condition::removed}));
        }
    }
    for (const String& key : observers_) {
        session.submit(command_bytes(Observe{key, {}, 0}));
    }
}

} // namespace thorp
