// The C functions of thorp-realm.
#include "thorp/realm.h"

#include "abi/last_error.hpp"
#include "abi/sizes.hpp"
#include "realm/names.hpp"
#include "realm/status.hpp"
#include "realm/tenure.hpp"

using namespace thorp::realm;

struct thorp_realm {
    explicit thorp_realm(const Access& access) : nats(access) {}

    JetStream nats;
    std::string status;
    std::string pool;
    std::string member = std::to_string(random_token());
    std::map<std::string, Clock::time_point> heard_at;
};

struct thorp_tenure : Tenure {
    using Tenure::Tenure;
};

namespace {

constinit thread_local thorp::abi::LastError last_error;

template <class Call> thorp_status guarded(const Call& call) noexcept {
    try {
        call();
        return THORP_OK;
    } catch (const Failure& failure) {
        last_error.set(failure.what());
        return failure.status();
    } catch (const std::bad_alloc&) {
        last_error.set("out of memory");
        return THORP_ERROR_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
        last_error.set(error.what());
        return THORP_ERROR_FAILED;
    } catch (...) {
        last_error.set("a callback threw an exception");
        return THORP_ERROR_FAILED;
    }
}

template <class Object> Object& given(Object* object, const char* name) {
    if (object == nullptr) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT, std::string("'") + name + "' is null");
    }
    return *object;
}

template <class Struct> Struct& checked(Struct* object, const char* name) {
    if (const std::optional<thorp::abi::Fault> fault = thorp::abi::fault_of(object, name)) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT, std::string(fault->text()));
    }
    return *object;
}

std::string checked_text(thorp_text text) {
    constexpr uint64_t longest_bytes = 4096;
    if (text.size == 0) {
        return {};
    }
    require_argument(text.data != nullptr && text.size <= longest_bytes &&
                         thorp::view_of(text).find('\0') == std::string_view::npos,
                     "a text is null, is over 4096 bytes, or holds a zero byte");
    return std::string(thorp::view_of(text));
}

std::string checked_name(thorp_text text) {
    std::string name = checked_text(text);
    require_argument(is_plain_name(name),
                     "a name in a realm must be 1 to 64 letters, digits, '-' and '_'");
    return name;
}

} // namespace

const char* thorp_realm_last_error(void) { return last_error.text(); }

void thorp_realm_def_init(thorp_realm_def* def, uint32_t size) {
    thorp_realm_def defaults{};
    defaults.replicas = 1;
    thorp::abi::initialise(def, size, defaults);
}

void thorp_tenure_def_init(thorp_tenure_def* def, uint32_t size) {
    thorp_tenure_def defaults{};
    defaults.lease_milliseconds = 5000;
    defaults.commit_milliseconds = 250;
    defaults.snapshot_milliseconds = 30000;
    thorp::abi::initialise(def, size, defaults);
}

void thorp_tenure_counts_init(thorp_tenure_counts* counts, uint32_t size) {
    thorp::abi::initialise(counts, size);
}

thorp_status thorp_realm_create(const thorp_realm_def* def, thorp_realm** realm) {
    return guarded([&] {
        constexpr uint32_t most_replicas = 5;
        given(realm, "realm") = nullptr;
        const thorp_realm_def& wish = checked(def, "def");
        require_argument(wish.replicas >= 1 && wish.replicas <= most_replicas,
                         "'replicas' must be from 1 to 5");
        const Access access{checked_text(wish.servers),        checked_text(wish.credentials_file),
                            checked_text(wish.authority_file), checked_text(wish.certificate_file),
                            checked_text(wish.key_file),       wish.replicas};
        *realm = std::make_unique<thorp_realm>(access).release();
    });
}

void thorp_realm_destroy(thorp_realm* realm) { delete realm; }

thorp_status thorp_realm_status(thorp_realm* realm, thorp_text* json) {
    return guarded([&] {
        given(json, "json") = {};
        thorp_realm& own = given(realm, "realm");
        own.status = status_of(own.nats);
        *json = thorp::text(own.status);
    });
}

thorp_status thorp_realm_count_pool(thorp_realm* realm, thorp_text pool,
                                    uint32_t silence_milliseconds, uint32_t* members) {
    return guarded([&] {
        given(members, "members") = 0;
        thorp_realm& own = given(realm, "realm");
        const std::string name = checked_name(pool);
        require_argument(own.pool.empty() || own.pool == name, "the realm is in another pool");
        own.pool = name;
        const Clock::time_point now = Clock::now();
        for (const std::string& member : own.nats.call_out(names::pool_prefix + name, own.member)) {
            if (member != own.member && is_plain_name(member)) {
                own.heard_at[member] = now;
            }
        }
        std::erase_if(own.heard_at, [&](const auto& heard) {
            return now - heard.second > Milliseconds(silence_milliseconds);
        });
        *members = static_cast<uint32_t>(own.heard_at.size()) + 1;
    });
}

thorp_status thorp_tenure_create(thorp_realm* realm, const thorp_tenure_def* def,
                                 thorp_tenure** tenure) {
    return guarded([&] {
        given(tenure, "tenure") = nullptr;
        const thorp_tenure_def& wish = checked(def, "def");
        const std::string holder = checked_text(wish.holder);
        require_argument(is_holder_name(holder), "'holder' must be 1 to 256 bytes of ASCII");
        require_argument(wish.lease_milliseconds >= shortest_lease_ms &&
                             wish.lease_milliseconds <= longest_lease_ms,
                         "'lease_milliseconds' must be from 200 to 3600000");
        const Tenure::Settings settings{checked_name(wish.town),
                                        {holder, random_token(), wish.lease_milliseconds},
                                        Milliseconds(wish.commit_milliseconds),
                                        Milliseconds(wish.snapshot_milliseconds)};
        *tenure = std::make_unique<thorp_tenure>(given(realm, "realm").nats, settings).release();
    });
}

void thorp_tenure_destroy(thorp_tenure* tenure) { delete tenure; }

thorp_status thorp_tenure_watch(thorp_tenure* tenure, uint32_t* is_free) {
    return guarded([&] {
        given(is_free, "is_free") = 0;
        *is_free = given(tenure, "tenure").is_free() ? 1 : 0;
    });
}

thorp_status thorp_tenure_claim(thorp_tenure* tenure, thorp_bytes* save, int64_t* bookmark) {
    return guarded([&] {
        given(save, "save") = {};
        const std::string& bytes = given(tenure, "tenure").claim(given(bookmark, "bookmark"));
        *save = {bytes.empty() ? nullptr : bytes.data(), bytes.size()};
    });
}

thorp_transport thorp_tenure_transport(thorp_tenure* tenure, thorp_transport inner) {
    const bool is_whole =
        inner.send != nullptr && inner.receive != nullptr && inner.close != nullptr;
    return tenure != nullptr && is_whole ? tenure->hold(inner) : thorp_transport{};
}

thorp_status thorp_tenure_update(thorp_tenure* tenure, thorp_world* world, int64_t bookmark) {
    return guarded([&] { given(tenure, "tenure").update(&given(world, "world"), bookmark); });
}

thorp_status thorp_tenure_release(thorp_tenure* tenure, thorp_world* world, int64_t bookmark) {
    return guarded([&] { given(tenure, "tenure").release(&given(world, "world"), bookmark); });
}

thorp_status thorp_tenure_copy_counts(const thorp_tenure* tenure, thorp_tenure_counts* counts) {
    return guarded([&] {
        thorp::abi::initialise(&checked(counts, "counts"), sizeof *counts,
                               given(tenure, "tenure").counts());
    });
}
