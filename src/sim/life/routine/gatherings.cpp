#include "sim/life/routine/gatherings.hpp"

#include "sim/things/pitches.hpp"

#include <algorithm>
#include <numeric>

namespace thorp {

const Gathering* Gatherings::find_for(const Person& person) const {
    if (person.gathering == 0 || !circumstances_.runs(System::gatherings, person)) {
        return nullptr;
    }
    const auto found =
        std::find_if(called_.begin(), called_.end(), [&](const Gathering& gathering) {
            return gathering.serial == person.gathering;
        });
    return found != called_.end() ? &*found : nullptr;
}

void Gatherings::gather(const Gather& command, Vector<uint32_t>& concerned) {
    const Content& content = content_;
    const GatheringRule* rule =
        command.place.empty()
            ? &content.gatherings[index_of(command.key, keys_of(content.gatherings), "gathering")]
            : nullptr;
    Gathering gathering{.key = command.key,
                        .begins = clock_.calendar_after(
                            std::max(command.delay, clock_.calendar_pace() > 0 ? life_step : 0))};
    gathering.place = rule != nullptr ? rule->place : places_.find(command.place);
    require(gathering.place != no_index && !places_[gathering.place].is_removed,
            "the place of gathering '", command.key, "' is not in the town");
    gathering.activity = rule != nullptr ? rule->activity : content.rules.fallback_activity;
    if (!command.activity.empty()) {
        gathering.activity =
            index_of(command.activity, keys_of(content.rules.activities), "activity");
    }
    const Time span =
        command.span == 0 && rule != nullptr ? content.calendar.span_of(rule->hours) : command.span;
    gathering.ends = span > 0 ? round_up(gathering.begins + span, life_step) : never;
    if (rule != nullptr) {
        gathering.spots = rule->spots;
        gathering.cost_coins = rule->cost_coins;
        gathering.cheer = rule->cheer;
    }
    require(called_.size() < max_gatherings, "too many gatherings at once: the limit is ",
            max_gatherings);
    call(std::move(gathering), rule != nullptr ? rule->invitation : command.invitation, concerned);
    look_again();
}

/// The night is the best hours for sleep. A gathering with no end goes by its beginning.
bool Gatherings::is_at_night(const Gathering& gathering) const {
    const Rules& rules = content_.rules;
    const Calendar& calendar = content_.calendar;
    const float evening = rules.tuning.upbringing.evening_hours;
    const float from = calendar.hour_at(gathering.begins);
    const Hours held{from, gathering.ends != never
                               ? calendar.hours_in(gathering.ends - gathering.begins - life_step)
                               : 0};
    return std::any_of(
        rules.activities.begin(), rules.activities.end(), [&](const ActivityRule& rule) {
            const Hours& night = rule.best.parts[0];
            const Hours late{night.from - evening, night.length + evening};
            return rule.is_asleep && rule.site == Site::home && !rule.best.is_all_day() &&
                   (late.left_at(from) > 0 || held.left_at(night.from) > 0);
        });
}

bool Gatherings::is_for(uint32_t slot, const Gathering& gathering, bool is_late) const {
    const AgeRule& stage = people_.stage_of(slot);
    const auto shuns_it = [&](const std::pair<uint32_t, float>& appeal) {
        return appeal.first == gathering.activity &&
               appeal.second <= content_.rules.tuning.choice.shunned_appeal;
    };
    return stage.goes_out && (!is_late || people_.is_grown(slot)) &&
           std::none_of(stage.influence.appeal.begin(), stage.influence.appeal.end(), shuns_it);
}

/// Those who are named come first, in the order of the names, and so get the first spots. Of each
/// name the cast come first, and then the rest in an order that is drawn. It stops when it has
/// enough.
Vector<uint32_t> Gatherings::find_guests(const Gathering& gathering,
                                         const Invitation& invitation) const {
    const bool is_late = is_at_night(gathering);
    const std::span<const String> names = invitation.names;
    const auto is_willing = [&](uint32_t slot, size_t name) {
        const Person& person = people_[slot];
        const auto asks_for_them = [&](const String& one) {
            return person.key == one || one == people_.stage_of(slot).key;
        };
        return person.alive && !person.is_avatar &&
               circumstances_.runs(System::gatherings, person) &&
               Random(person.random_seed, Purpose::gathering,
                      static_cast<uint64_t>(gathering.begins))
                       .share() < invitation.share &&
               (names.empty() || (keys_.admits(slot, names.subspan(name, 1)) &&
                                  !keys_.admits(slot, names.first(name)))) &&
               (is_for(slot, gathering, is_late) ||
                std::any_of(names.begin(), names.end(), asks_for_them));
    };
    const uint32_t count = people_.slot_count();
    Random random(circumstances_.seed, Purpose::gathering, static_cast<uint64_t>(gathering.begins));
    uint32_t stride = 1 + random.below(count);
    while (count > 0 && std::gcd(stride, count) != 1) {
        ++stride;
    }
    Vector<uint32_t> guests;
    for (size_t name = 0; name < std::max<size_t>(1, names.size()); ++name) {
        for (uint32_t cast = 0; cast < content_.cast.size() && guests.size() < invitation.most;
             ++cast) {
            if (const uint32_t slot = people_.find(content_.cast[cast].key);
                slot != no_index && people_[slot].cast == cast && is_willing(slot, name)) {
                guests.push_back(slot);
            }
        }
        for (uint32_t seen = 0, slot = random.below(count);
             seen < count && guests.size() < invitation.most;
             ++seen, slot = (slot + stride) % count) {
            if (people_[slot].cast == no_index && is_willing(slot, name)) {
                guests.push_back(slot);
            }
        }
    }
    return guests;
}

void Gatherings::call(Gathering gathering, const Invitation& invitation,
                      Vector<uint32_t>& concerned) {
    dismiss(gathering.key, concerned);
    serials_ = std::max(1U, serials_ + 1);
    gathering.serial = serials_;
    for (const uint32_t slot : find_guests(gathering, invitation)) {
        people_[slot].gathering = gathering.serial;
        people_[slot].guest_number = static_cast<uint16_t>(gathering.guests.size());
        gathering.guests.push_back(slot);
        concerned.push_back(slot);
    }
    const Place& place = places_[gathering.place];
    if (invitation.layout != Layout::mingle && gathering.guests.size() > gathering.spots.size()) {
        const Vector<Spot> more =
            lay_out_spots(ground_.mesh(), place.position, invitation.layout, invitation.facing,
                          count_of(gathering.guests) - count_of(gathering.spots));
        gathering.spots.insert(gathering.spots.end(), more.begin(), more.end());
    }
    gathering.spots.resize(place.indoors ? 0 : gathering.spots.size());
    called_.push_back(std::move(gathering));
}

void Gatherings::invite(const Gathering& gathering, std::span<const uint32_t> guests,
                        Vector<uint32_t>& concerned) {
    const size_t index =
        std::ranges::find(called_, gathering.key, &Gathering::key) - called_.begin();
    const bool is_late = !gathering.is_outside && is_at_night(gathering);
    for (const uint32_t slot : guests) {
        Person& person = people_[slot];
        // Half of the room is kept for the game's and the calendar's.
        if (person.is_avatar || !circumstances_.runs(System::gatherings, person) ||
            !is_for(slot, gathering, is_late) || index >= max_gatherings / 2) {
            continue;
        }
        if (index == called_.size()) {
            serials_ = std::max(1U, serials_ + 1);
            called_.emplace_back(gathering).serial = serials_;
        }
        if (Gathering& called = called_[index];
            called.guests.size() < max_guests && person.gathering != called.serial) {
            person.gathering = called.serial;
            person.guest_number = static_cast<uint16_t>(called.guests.size());
            called.guests.push_back(slot);
            concerned.push_back(slot);
        }
    }
    if (index < called_.size() && called_[index].is_outside) {
        called_[index].spots = lay_out_spots(ground_.mesh(), places_[gathering.place].position,
                                             Layout::ring, 0, count_of(called_[index].guests));
    }
    look_again();
}

void Gatherings::dismiss(std::string_view key, Vector<uint32_t>& concerned) {
    for (size_t index = called_.size(); index-- > 0;) {
        if (called_[index].key == key) {
            end(index, concerned);
        }
    }
}

void Gatherings::end(size_t index, Vector<uint32_t>& concerned) {
    const Gathering& gathering = called_[index];
    for (const uint32_t slot : gathering.guests) {
        if (people_[slot].gathering == gathering.serial) {
            people_[slot].gathering = 0;
            concerned.push_back(slot);
        }
    }
    if (gathering.has_begun) {
        announcer_.emit(
            {.kind = EventKind::gathering_ended, .text = gathering.key, .place = gathering.place});
    }
    called_.erase(called_.begin() + static_cast<ptrdiff_t>(index));
}

bool Gatherings::is_called_off(const Gathering& gathering) const {
    const Calendar& calendar = content_.calendar;
    const auto is_rained_off = [&](const GatheringRule& rule) {
        return rule.key == gathering.key &&
               !rule.when.holds(calendar.date_of(calendar.day_at(gathering.begins)),
                                circumstances_.variables);
    };
    return places_[gathering.place].is_removed ||
           (gathering.is_dated &&
            std::any_of(content_.gatherings.begin(), content_.gatherings.end(), is_rained_off));
}

void Gatherings::follow_calendar(uint32_t rule, Vector<uint32_t>& concerned) {
    const GatheringRule& dated = content_.gatherings[rule];
    const Calendar& calendar = content_.calendar;
    const Time now = clock_.calendar_now();
    for (int64_t day = std::max<int64_t>(0, calendar.day_at(now) - 1);
         dated.from_hour && day <= calendar.day_at(now) + 2; ++day) {
        const Time begins = calendar.time_of(day, *dated.from_hour);
        const Time ends = begins + calendar.span_of(dated.hours);
        if (const Time notice = begins - calendar.span_of(dated.notice_hours); notice > now) {
            due_at_ = std::min(due_at_, notice);
            return;
        }
        if (begins > last_called_[rule] && ends > now && called_.size() < max_gatherings &&
            !places_[dated.place].is_removed &&
            dated.when.holds(calendar.date_of(day), circumstances_.variables)) {
            last_called_[rule] = begins;
            call({.key = dated.key,
                  .is_dated = true,
                  .place = dated.place,
                  .activity = dated.activity,
                  .begins = std::max(Time{0}, begins),
                  .ends = round_up(ends, life_step),
                  .spots = dated.spots,
                  .cost_coins = dated.cost_coins,
                  .cheer = dated.cheer},
                 dated.invitation, concerned);
        }
    }
}

/// A feast that the treasury can only half pay for brings half the cheer.
void Gatherings::begin(const Gathering& gathering) {
    const Money cost = to_money(gathering.cost_coins * static_cast<float>(gathering.guests.size()));
    const Money paid = economy_.pay(economy_.treasury, economy_.till(), cost);
    const float cheer = gathering.cheer * (cost > 0 ? to_coins(paid) / to_coins(cost) : 1);
    for (const uint32_t slot : gathering.guests) {
        if (Person& guest = people_[slot]; guest.gathering == gathering.serial) {
            guest.character.contentment = saturate(guest.character.contentment + cheer);
        }
    }
    announcer_.emit(
        {.kind = EventKind::gathering_began, .text = gathering.key, .place = gathering.place});
}

void Gatherings::step(Vector<uint32_t>& concerned) {
    const Time now = clock_.calendar_now();
    if (now < due_at_) {
        return;
    }
    due_at_ = never;
    for (size_t index = called_.size(); index-- > 0;) {
        if (called_[index].ends <= now || is_called_off(called_[index])) {
            end(index, concerned);
        }
    }
    for (uint32_t rule = 0; rule < last_called_.size(); ++rule) {
        follow_calendar(rule, concerned);
    }
    for (Gathering& gathering : called_) {
        if (gathering.begins <= now && !std::exchange(gathering.has_begun, true)) {
            begin(gathering);
        }
        due_at_ = std::min(due_at_, gathering.has_begun ? gathering.ends : gathering.begins);
    }
}

void Gatherings::describe_state(Archive& archive, const PersonLimits& limits) {
    archive.field("gatherings_called", serials_);
    archive.optional_time("gatherings_due_at", due_at_);
    archive.list("last_called", last_called_, max_gathering_rules,
                 [&](Time& time) { archive.field({}, time, {-latest_time, 2 * latest_time}); });
    require(last_called_.size() == content_.gatherings.size(),
            "the gatherings do not match the town's");
    archive.list("gatherings", called_, max_gatherings, [&](Gathering& gathering) {
        archive.begin_record({});
        archive.key("key", gathering.key);
        archive.field("serial", gathering.serial);
        archive.field("is_dated", gathering.is_dated);
        archive.field("has_begun", gathering.has_begun);
        if (archive.has_format(2)) {
            archive.field("is_outside", gathering.is_outside);
        }
        archive.index("place", gathering.place, limits.places);
        archive.index("activity", gathering.activity, limits.rules.activities.size());
        archive.field("begins", gathering.begins, {0, 3 * latest_time});
        archive.optional_time("ends", gathering.ends);
        archive.field("cost", gathering.cost_coins, {0, 1e6F});
        archive.field("cheer", gathering.cheer, {-1, 1});
        archive.list("guests", gathering.guests, max_guests,
                     [&](uint32_t& slot) { archive.index({}, slot, people_.slot_count()); });
        archive.list("spots", gathering.spots, max_guests, [&](Spot& spot) {
            archive.begin_record({});
            archive.record("position", spot.position, limits.zones);
            describe(archive, spot.facing);
            archive.end_record();
        });
        archive.end_record();
    });
}

void Gatherings::take_over(const Gatherings& old, const Translation& translation) {
    called_ = old.called_;
    last_called_ = translation.gatherings.of_values(old.last_called_, last_called_);
    serials_ = old.serials_;
    for (Gathering& gathering : called_) {
        gathering.key = translation.gatherings.key_after(gathering.key);
        translation.places.apply(gathering.place);
        gathering.activity = translation.activities.drops(gathering.activity)
                                 ? translation.after.rules.fallback_activity
                                 : translation.activities(gathering.activity);
        for (Spot& spot : gathering.spots) {
            spot.position = translation(spot.position);
        }
    }
}

} // namespace thorp
