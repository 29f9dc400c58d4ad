#include "thorp/session.h"

#include "api/command_arguments.hpp"
#include "runtime/session/coop/report.hpp"

using namespace thorp;

namespace {

/// The body of a function that passes on the request that `make(driver)` gives.
template <class Make> thorp_status ask_host(thorp_world* world, const Make& make) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        require(driver.host() != nullptr, "the world is no host");
        try {
            const Host::Request request = make(driver);
            require(request.kind == Host::Request::Kind::end ||
                        (request.player > 0 && request.player < max_players),
                    "a guest's number is from 1 to ", max_players - 1);
            return driver.host()->ask(request)
                       ? THORP_OK
                       : fail(THORP_ERROR_BUSY, "too many such calls are waiting");
        } catch (const StaleId&) {
            return stale_id();
        }
    });
}

} // namespace

void thorp_join_def_init(thorp_join_def* def, uint32_t size) {
    thorp_join_def defaults{};
    defaults.space = default_space;
    initialise(def, size, defaults);
}

void thorp_join_progress_init(thorp_join_progress* progress, uint32_t size) {
    initialise(progress, size);
}

thorp_status thorp_join_create(const thorp_join_def* given_def, thorp_join** join) {
    return guarded([&] {
        not_null(join, "join") = nullptr;
        const thorp_join_def def = checked_def(given_def);
        const AllocatorScope allocator(checked_allocator(def.allocator));
        const String name = def.name.size > 0 ? checked_key(def.name, "name") : "guest";
        *join = make_owned<thorp_join>(Space(def.space), std::allocate_shared<HostLink>(
                                                             SeamAllocator<HostLink>(),
                                                             checked_transport(def.transport), name,
                                                             checked_source(def.source),
                                                             checked_text(def.secret, "secret")))
                    .release();
        return THORP_OK;
    });
}

thorp_status thorp_join_update(thorp_join* join, thorp_join_progress* progress) {
    return guarded([&] {
        const AllocatorScope allocator(not_null(join, "join").allocator);
        if (progress != nullptr) {
            check_struct(progress, "progress");
        }
        const auto update = [&]() -> thorp_status {
            const Joining::Stage stage = join->joining.update();
            const Channel* channel = join->joining.link()->channel();
            thorp_join_progress now{sizeof now, static_cast<int32_t>(stage),
                                    join->joining.save().size(), join->joining.save().size()};
            if (stage == Joining::Stage::receiving) {
                now.received_bytes = channel->partial_bytes();
                now.total_bytes = channel->expected_bytes();
            }
            if (progress != nullptr) {
                *progress = now;
            }
            return stage == Joining::Stage::ready ? THORP_OK
                                                  : fail(THORP_ERROR_BUSY, "the join is under way");
        };
        return guarded(update, THORP_ERROR_BAD_INPUT);
    });
}

void thorp_join_destroy(thorp_join* join) { destroy(join); }

thorp_status thorp_world_grant(thorp_world* world, uint32_t player, uint32_t rights) {
    return ask_host(world, [&](const Driver& /*driver*/) {
        check_flags(rights, all_rights);
        return Host::Request{Host::Request::Kind::grant, player, rights};
    });
}

thorp_status thorp_world_give_avatar(thorp_world* world, uint32_t player, thorp_person_ref avatar) {
    return ask_host(world, [&](const Driver& driver) {
        return Host::Request{Host::Request::Kind::give_avatar, player, 0,
                             checked_person(driver, avatar, "avatar")};
    });
}

thorp_status thorp_world_send_away(thorp_world* world, uint32_t player, thorp_text reason) {
    return ask_host(world, [&](const Driver& /*driver*/) {
        return Host::Request{
            Host::Request::Kind::send_away, player, 0, {}, checked_key(reason, "reason")};
    });
}

thorp_status thorp_world_end_session(thorp_world* world) {
    if (world != nullptr && world->driver.guest() != nullptr) {
        return with_world(world, [](Driver& driver) {
            driver.guest()->leave();
            return THORP_OK;
        });
    }
    return ask_host(world, [](const Driver& /*driver*/) { return Host::Request{}; });
}

thorp_status thorp_reader_session(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [&](const World& /*world*/) {
        JsonWriter writer;
        writer.begin_object();
        if (const Host* host = reader->driver.host()) {
            host->write_report(writer);
        } else if (const Guest* guest = reader->driver.guest()) {
            guest->write_report(writer);
        } else {
            write_session(writer, {});
            writer.begin_array("guests");
            writer.end_array();
        }
        writer.end_object();
        return writer.take();
    });
}

thorp_status thorp_reader_divergence(thorp_reader* reader, thorp_bytes* own, thorp_bytes* hosts) {
    return ask(reader, [&](const World& /*world*/) -> thorp_status {
        not_null(own, "own") = not_null(hosts, "hosts") = {};
        const Guest* guest = reader->driver.guest();
        if (guest == nullptr || guest->divergence().own.empty()) {
            return fail(THORP_ERROR_NOT_FOUND, "there has been no repair");
        }
        *own = {guest->divergence().own.data(), guest->divergence().own.size()};
        *hosts = {guest->divergence().hosts.data(), guest->divergence().hosts.size()};
        return THORP_OK;
    });
}
