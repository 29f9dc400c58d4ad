#include "testbed/actors.hpp"

namespace testbed {
namespace {

app::Spot turned(app::Spot from, app::Spot to, double share) {
    const app::Spot between = from + (to - from) * share;
    const double length = std::sqrt(std::norm(between));
    return length > 0.01 ? between / length : to;
}

} // namespace

const Actor* Actors::find(thorp_person_id person) const {
    const auto found = index_of_.find(person.bits);
    return found != index_of_.end() ? &actors_[found->second] : nullptr;
}

void Actors::update(thorp::World& world, thorp_view& view, double speed, double seconds) {
    do {
        bodies_.resize(std::max<size_t>(bodies_.size(), view.body_count));
        app::check(world.copy_view(view, bodies_.data(), static_cast<uint32_t>(bodies_.size())));
    } while (view.body_count > bodies_.size());

    // While paused, commands still change the view though its time stands.
    const bool paused = (view.flags & THORP_VIEW_PAUSED) != 0;
    if (view.time_milliseconds != time_ || paused) {
        take_new_bodies(view.body_count, !paused);
        time_ = view.time_milliseconds;
        share_ = 0;
    }
    // A little slack, so that a tick that comes a frame late causes no stop.
    constexpr double slack = 1.3;
    const double tick_s = view.tick_milliseconds / 1000.0;
    share_ = paused ? 1 : std::min(1.0, share_ + seconds * speed / (tick_s * slack));
    for (Actor& actor : actors_) {
        const app::Spot at = actor.from.at + (actor.to.at - actor.from.at) * share_;
        actor.walked_m += std::sqrt(std::norm(at - actor.shown.at));
        actor.shown = {at, turned(actor.from.facing, actor.to.facing, share_),
                       turned(actor.from.head, actor.to.head, share_)};
    }
}

void Actors::take_new_bodies(size_t count, bool is_continuous) {
    previous_.swap(actors_);
    actors_.clear();
    for (size_t index = 0; index < count; ++index) {
        const thorp_body& body = bodies_[index];
        const Actor::Pose pose{app::spot_of(body.at), std::polar<double>(1, body.facing),
                               std::polar<double>(1, body.head_facing)};
        Actor actor{body, pose, pose, pose};
        if (const auto [entry, is_new] = index_of_.try_emplace(body.person.bits, index); !is_new) {
            const Actor& before = previous_[std::exchange(entry->second, index)];
            actor.walked_m = before.walked_m;
            if (is_continuous && (body.flags & THORP_BODY_JUMPED) == 0) {
                actor.from = actor.shown = before.shown;
            }
        }
        actors_.push_back(actor);
    }
    std::erase_if(index_of_, [&](const auto& entry) {
        return entry.second >= count || actors_[entry.second].body.person.bits != entry.first;
    });
}

} // namespace testbed
