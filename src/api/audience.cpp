#include "thorp/audience.h"

#include "api/handles.hpp"

#include <algorithm>

using namespace thorp;

struct thorp_audience {
    struct Member {
        uint64_t id = 0;
        uint32_t body = 0;
    };

    Allocator allocator = current_allocator();
    thorp_position centre{};
    double radius = 0;
    Vector<Member> members{}; ///< Sorted by id, like the rest.
    Vector<Member> before{};
    Vector<uint32_t> bodies{};
    Vector<thorp_person_id> entered{};
    Vector<thorp_person_id> left{};

    static bool has(const Vector<Member>& some, uint64_t id) {
        const auto place = std::partition_point(
            some.begin(), some.end(), [&](const Member& member) { return member.id < id; });
        return place != some.end() && place->id == id;
    }

    [[nodiscard]] bool reaches(const thorp_vec3& at, uint32_t zone, double share) const {
        const thorp_vec3 apart{at.x - centre.at.x, at.y - centre.at.y, at.z - centre.at.z};
        return zone == centre.zone && apart.x * apart.x + apart.y * apart.y + apart.z * apart.z <=
                                          radius * radius * share * share;
    }
};

namespace {

constexpr double leaving_share = 1.1;

void list_those_only_in(const Vector<thorp_audience::Member>& these,
                        const Vector<thorp_audience::Member>& those, Vector<thorp_person_id>& ids) {
    ids.clear();
    for (const thorp_audience::Member& member : these) {
        if (!thorp_audience::has(those, member.id)) {
            ids.push_back({member.id});
        }
    }
}

} // namespace

thorp_status thorp_audience_create(const thorp_allocator* allocator, thorp_audience** audience) {
    return guarded([&] {
        not_null(audience, "audience") = nullptr;
        const AllocatorScope scope(allocator != nullptr ? checked_allocator(*allocator)
                                                        : Allocator());
        *audience = make_owned<thorp_audience>().release();
        return THORP_OK;
    });
}

void thorp_audience_destroy(thorp_audience* audience) { destroy(audience); }

thorp_status thorp_audience_update(thorp_audience* audience, const thorp_position* centre,
                                   double radius, const thorp_body* bodies, uint32_t count,
                                   uint32_t body_size, thorp_interest* interest) {
    return guarded([&] {
        thorp_audience& it = not_null(audience, "audience");
        const AllocatorScope scope(it.allocator);
        thorp_interest& answer = not_null(interest, "interest");
        check_array(bodies, count, body_size, "bodies");
        require(radius >= 0, "'radius' must not be negative");
        it.centre = not_null(centre, "centre");
        it.radius = radius;
        std::swap(it.members, it.before);
        it.members.clear();
        for (uint32_t index = 0; index < count; ++index) {
            const thorp_body& body = bodies[index];
            if (it.reaches(body.at, body.zone, 1) ||
                (it.reaches(body.at, body.zone, leaving_share) &&
                 thorp_audience::has(it.before, body.person.bits))) {
                it.members.push_back({body.person.bits, index});
            }
        }
        std::sort(it.members.begin(), it.members.end(),
                  [](const auto& a, const auto& b) { return a.id < b.id; });
        it.bodies.resize(it.members.size());
        std::transform(it.members.begin(), it.members.end(), it.bodies.begin(),
                       [](const auto& member) { return member.body; });
        list_those_only_in(it.members, it.before, it.entered);
        list_those_only_in(it.before, it.members, it.left);
        answer = {it.bodies.data(),
                  it.entered.data(),
                  it.left.data(),
                  count_of(it.bodies),
                  count_of(it.entered),
                  count_of(it.left),
                  0};
        return THORP_OK;
    });
}

uint32_t thorp_audience_hears(const thorp_audience* audience, const thorp_event* event) {
    if (audience == nullptr || event == nullptr) {
        return 0;
    }
    const auto knows = [&](thorp_person_id person) {
        return thorp_audience::has(audience->members, person.bits) ||
               thorp_audience::has(audience->before, person.bits);
    };
    switch (event->kind) {
    case THORP_EVENT_SHOWN:
    case THORP_EVENT_HIDDEN:
    case THORP_EVENT_QUESTION:
        return 0;
    case THORP_EVENT_THING_CHANGED:
        return audience->reaches(event->position.at, event->position.zone, leaving_share) ? 1 : 0;
    case THORP_EVENT_GATHERING_BEGAN:
    case THORP_EVENT_GATHERING_ENDED:
    case THORP_EVENT_BUILT:
    case THORP_EVENT_BUILDING_CHANGED:
    case THORP_EVENT_SHIP:
    case THORP_EVENT_DECIDED:
    case THORP_EVENT_RELOADED:
        return 1;
    default:
        return knows(event->person) || knows(event->other) ? 1 : 0;
    }
}
