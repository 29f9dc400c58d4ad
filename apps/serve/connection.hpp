#pragma once

#include "common/failure.hpp"
#include "thorp/realm.h"

#include <string>

namespace app {

struct NatsOptions {
    std::string servers;
    std::string credentials;
    std::string authority;
    std::string certificate;
    std::string key;
    uint32_t replicas = 1;
};

using Realm = thorp::Handle<thorp_realm, thorp_realm_destroy>;

/// Throws thorp-realm's last error, after `where`, unless the call went well.
inline void check_realm(thorp_status status, std::string_view where) {
    if (status != THORP_OK) {
        const bool is_input = status == THORP_ERROR_BAD_ARGUMENT || status == THORP_ERROR_BAD_INPUT;
        throw Failure(fmt::format("{}: {}", where, thorp_realm_last_error()),
                      is_input ? exit_bad_input : 1);
    }
}

[[nodiscard]] inline Realm open_realm(const NatsOptions& options) {
    thorp::Initialised<thorp_realm_def, thorp_realm_def_init> def;
    def.servers = thorp::text(options.servers);
    def.credentials_file = thorp::text(options.credentials);
    def.authority_file = thorp::text(options.authority);
    def.certificate_file = thorp::text(options.certificate);
    def.key_file = thorp::text(options.key);
    def.replicas = options.replicas;
    Realm realm;
    check_realm(thorp_realm_create(&def, realm.put()), "--nats");
    return realm;
}

} // namespace app
