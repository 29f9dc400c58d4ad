#include "sim/life/society/acts.hpp"

namespace thorp {
namespace {

/// Near enough to stop and deal with someone.
constexpr float close_m = 1.6F;
/// Likewise, to hail someone who is on their way.
constexpr float hailing_m = 2.5F;
constexpr Time looks_on_the_way = 400;
/// After these, someone does it from where they have got to; and gives up the chase.
constexpr Time longest_approach = 30000;
constexpr Time longest_pursuit = 600000;

} // namespace

/// Someone does one deed at a time, and of those who seek a target for one, only the first goes.
bool Acts::is_taken_up(const Deed& deed) const {
    return attempts_.under_way.size() >= max_attempts ||
           std::ranges::any_of(attempts_.under_way, [&](const Attempt& other) {
               const bool is_begun = other.stage != Stage::waiting && other.stage != Stage::over;
               return is_begun &&
                      (other.deed.actor == deed.actor ||
                       (other.deed.kind == deed.kind && other.deed.target == deed.target &&
                        deed.target != PersonTag::nobody));
           });
}

bool Acts::is_watched(const Deed& deed) const {
    return std::ranges::any_of(std::array{deed.actor, deed.target}, [&](PersonTag tag) {
        const uint32_t slot = people_.find(tag);
        return slot != no_index && people_[slot].detail == Detail::embodied;
    });
}

void Acts::enter(Attempt& attempt, Stage stage, Time span) const {
    const bool is_on_the_way =
        stage == Stage::pursuing || stage == Stage::approaching || stage == Stage::escorting;
    attempt.stage = stage;
    attempt.gives_up_at = clock_.after(span);
    attempt.looks_at = is_on_the_way ? clock_.after(looks_on_the_way) : attempt.gives_up_at;
}

void Acts::try_deed(uint32_t slot, uint32_t kind) {
    Attempt attempt{.deed = {.kind = kind, .actor = people_.tag_of(slot)}};
    Random random = people_.random_for(slot, Purpose::target);
    if (people_[slot].began_at != never && opportunities_.complete(attempt.deed, random) &&
        !is_taken_up(attempt.deed)) {
        begin(attempt);
        if (attempt.stage != Stage::over) {
            attempts_.add(attempt);
        }
    }
}

void Acts::step() {
    Vector<Attempt>& all = attempts_.under_way;
    const size_t count = all.size(); // One may add others, which wait for the next step.
    for (size_t index = 0; index < count; ++index) {
        if (Attempt attempt = all[index]; attempt.looks_at <= clock_.life_now()) {
            advance(attempt);
            all[index] = attempt;
        }
    }
    std::erase_if(all, [](const Attempt& attempt) { return attempt.stage == Stage::over; });
}

/// One of the two has gone, or the game has taken over.
bool Acts::has_lapsed(const Attempt& attempt) const {
    const Deed& deed = attempt.deed;
    const uint32_t actor = people_.find(deed.actor);
    const bool has_target = deed.target != PersonTag::nobody;
    return actor == no_index || people_[actor].decider() >= Decider::game ||
           people_[actor].is_down() ||
           (has_target &&
            (people_.find(deed.target) == no_index || opportunities_.is_spared(deed)));
}

void Acts::advance(Attempt& attempt) {
    if (attempt.stage == Stage::over) {
        return;
    }
    if (attempt.stage == Stage::posing || has_lapsed(attempt)) {
        end(attempt);
        return;
    }
    switch (attempt.stage) {
    case Stage::waiting:
        attempt.deed.place = opportunities_.place_of(people_.find(attempt.deed.actor));
        if (opportunities_.obstacle_to(attempt.deed) || is_taken_up(attempt.deed)) {
            attempt.stage = Stage::over;
        } else {
            begin(attempt);
        }
        break;
    case Stage::asking:
        take_answer(attempt, attempts_.asking.usual_answer &&
                                 (attempt.deed.target == PersonTag::nobody ||
                                  !people_[people_.find(attempt.deed.target)].is_avatar));
        break;
    case Stage::acting:
        finish(attempt);
        break;
    default:
        close_in(attempt);
    }
}

void Acts::begin(Attempt& attempt) {
    const DeedRule& rule = rule_of(attempt);
    const uint32_t actor = people_.find(attempt.deed.actor);
    const uint32_t target = people_.find(attempt.deed.target);
    const bool is_seen = is_watched(attempt.deed);
    const bool is_close = target == no_index || presence_.metres_between(actor, target) <= close_m;
    if (target != no_index && rule.seeks &&
        (is_seen ? !is_close : !presence_.are_together(actor, target, close_m))) {
        enter(attempt, Stage::pursuing, longest_pursuit);
        staging_.pursue(actor, target, rule.is_urgent, attempt.gives_up_at);
    } else if (is_seen && !is_close && staging_.can_step_over(actor)) {
        enter(attempt, Stage::approaching, longest_approach);
        staging_.step_over(actor, target);
    } else {
        confront(attempt);
    }
}

void Acts::close_in(Attempt& attempt) {
    const uint32_t actor = people_.find(attempt.deed.actor);
    const uint32_t target = people_.find(attempt.deed.target);
    const bool is_late = clock_.life_now() >= attempt.gives_up_at;
    attempt.looks_at = clock_.after(looks_on_the_way);
    const bool is_broken_off = attempt.stage == Stage::approaching
                                   ? people_[actor].began_at == never
                                   : !staging_.is_pursuing(actor);
    if (target == no_index || is_broken_off) {
        end(attempt);
    } else if (attempt.stage == Stage::escorting) {
        if (is_late || people_[target].began_at != never) {
            end(attempt);
        }
    } else if (const float near_m = people_[target].is_on_the_way() ? hailing_m : close_m;
               presence_.metres_between(actor, target) <= near_m &&
               presence_.are_together(actor, target, near_m)) {
        attempt.deed.place =
            rule_of(attempt).seeks ? people_[target].present_at : attempt.deed.place;
        confront(attempt);
    } else if (attempt.stage == Stage::approaching && is_late) {
        confront(attempt);
    } else if (attempt.stage == Stage::approaching && staging_.can_step_over(actor)) {
        staging_.step_over(actor, target); // They have moved.
    }
}

void Acts::confront(Attempt& attempt) {
    const DeedRule& rule = rule_of(attempt);
    const uint32_t target = people_.find(attempt.deed.target);
    if (attempt.stage == Stage::approaching) {
        staging_.stop_short(people_.find(attempt.deed.actor));
    }
    const bool asks_player = target != no_index && people_[target].is_avatar &&
                             (rule.is_grave || rule.consent != no_index);
    if (!asks_player && (!rule.is_grave || attempts_.asking.milliseconds <= 0)) {
        act(attempt);
        return;
    }
    attempts_.serial = std::max(1U, attempts_.serial + 1);
    attempt.question = attempts_.serial;
    enter(attempt, Stage::asking,
          asks_player ? from_seconds(tuning_.confrontation_s) : attempts_.asking.milliseconds);
    if (is_watched(attempt.deed)) {
        pose(attempt, false);
    }
    deeds_.announce(attempt.deed, asks_player ? EventKind::confronted : EventKind::deed_asked, {},
                    0, attempt.question);
}

void Acts::take_answer(Attempt& attempt, bool yes) {
    if (yes) {
        act(attempt);
    } else {
        deeds_.forbid(attempt.deed);
        end(attempt);
    }
}

void Acts::act(Attempt& attempt) {
    if (is_watched(attempt.deed)) {
        enter(attempt, Stage::acting, from_seconds(rule_of(attempt).seconds));
        pose(attempt, true);
    } else {
        finish(attempt);
    }
}

void Acts::pose(const Attempt& attempt, bool with_animations) {
    const DeedRule& rule = rule_of(attempt);
    const uint32_t actor = people_.find(attempt.deed.actor);
    const uint32_t target = people_.find(attempt.deed.target);
    if (actor != no_index) {
        staging_.pose(actor, target, with_animations ? rule.animation : no_index,
                      attempt.gives_up_at + life_step);
    }
    if (actor != no_index && with_animations) {
        voices_.cue(Prompting::deed, actor, target, attempt.deed.kind);
    }
    if (target != no_index && !rule.is_sly) {
        staging_.pose(target, actor, with_animations ? rule.target_animation : no_index,
                      attempt.gives_up_at + life_step);
    }
}

/// Much may have changed since it began: another guard may have settled the matter.
void Acts::finish(Attempt& attempt) {
    const DeedRule& rule = rule_of(attempt);
    const Deed& deed = attempt.deed;
    const bool was_staged = attempt.stage != Stage::waiting;
    const uint32_t other = opportunities_.other_party_in(deed);
    const bool still_holds =
        !was_staged ||
        (matcher_.fits(rule.actor, people_.find(deed.actor), other) &&
         (rule.seeks || rule.on != DeedRule::Object::person ||
          (other != no_index && matcher_.fits(rule.target, other, people_.find(deed.actor)) &&
           presence_.are_together(people_.find(deed.actor), other, tuning_.near_m))));
    end(attempt);
    if (!still_holds || deeds_.perform(deed) != DeedOutcome::done || !rule.escorts) {
        return;
    }
    const uint32_t actor = people_.find(deed.actor);
    const uint32_t target = people_.find(deed.target);
    if (actor != no_index && target != no_index && people_[actor].decider() < Decider::game &&
        !people_[actor].is_down() && !people_[target].is_held() &&
        is_confined(content_.rules, people_[target]) && people_[target].began_at == never) {
        enter(attempt, Stage::escorting, longest_pursuit);
        staging_.pursue(actor, target, false, attempt.gives_up_at);
    }
}

void Acts::end(Attempt& attempt) {
    if (std::exchange(attempt.stage, Stage::over) == Stage::waiting) {
        return;
    }
    if (const uint32_t actor = people_.find(attempt.deed.actor); actor != no_index) {
        staging_.release(actor);
    }
    // They may be after someone themselves.
    if (const uint32_t target = people_.find(attempt.deed.target);
        target != no_index && people_[target].duties->pose.is_held) {
        staging_.release(target);
    }
}

void Acts::handle(const DoDeed& command, Ticket ticket) {
    const uint32_t actor = people_.need(command.who);
    const uint32_t kind = index_of(command.deed, keys_of(content_.rules.deeds), "deed");
    const DeedRule& rule = content_.rules.deeds[kind];
    const bool needs_target = rule.on == DeedRule::Object::person;
    require(command.target.is_given() == needs_target, "the deed '", rule.key,
            needs_target ? "' needs a target" : "' is not done to a person, so it takes no target");
    const uint32_t target = needs_target ? people_.need(command.target) : no_index;
    require(target != actor, "nobody can be the target of their own deed");
    Attempt attempt{.deed = {.kind = kind,
                             .actor = people_.tag_of(actor),
                             .target = needs_target ? people_.tag_of(target) : PersonTag::nobody,
                             .place = command.place.empty() ? opportunities_.place_of(actor)
                                                            : places_.need(command.place),
                             .prompt = Prompt::commanded}};
    const bool is_elsewhere = !command.place.empty() && !presence_.is_at(actor, attempt.deed.place);
    if (command.if_open && (is_elsewhere || opportunities_.obstacle_to(attempt.deed))) {
        deeds_.announce(attempt.deed, EventKind::deed_failed, "not_open", ticket);
        return;
    }
    require(rule.on != DeedRule::Object::place || attempt.deed.place != no_index, "the deed '",
            rule.key, "' needs a place, since '", people_[actor].key, "' is at none");
    const bool is_shown = is_watched(attempt.deed) && attempts_.under_way.size() < max_attempts &&
                          (!needs_target || presence_.are_together(actor, target, tuning_.near_m));
    if (is_shown) {
        enter(attempt, Stage::posing, from_seconds(rule.seconds));
        attempts_.add(attempt);
        pose(attempt, true);
    }
    deeds_.perform(attempt.deed, ticket);
}

void Acts::handle(const AllowDeed& command, Ticket /*ticket*/) {
    Vector<Attempt>& all = attempts_.under_way;
    const auto is_asked = [&](const Attempt& attempt) {
        return attempt.stage == Stage::asking && attempt.question == command.question;
    };
    if (const auto index = static_cast<size_t>(std::ranges::find_if(all, is_asked) - all.begin());
        index < all.size()) {
        Attempt attempt = all[index]; // The answer may add others.
        has_lapsed(attempt) ? end(attempt) : take_answer(attempt, command.yes);
        all[index] = attempt;
    }
}

} // namespace thorp
