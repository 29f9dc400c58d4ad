// Where things are in NATS. docs/realm.md lists the same.
#pragma once

#include <string>

namespace thorp::realm::names {

constexpr const char* lease_bucket = "thorp_leases";
constexpr const char* lease_stream = "KV_thorp_leases";
constexpr const char* lease_prefix = "$KV.thorp_leases.";
constexpr const char* travel_stream = "THORP_TRAVELLERS";
constexpr const char* travel_prefix = "thorp.travel.";
constexpr const char* pool_prefix = "thorp.pool.";

inline std::string log_stream(const std::string& town) { return "THORP_LOG_" + town; }
inline std::string log_prefix(const std::string& town) { return "thorp.log." + town + "."; }
inline std::string snapshot_bucket(const std::string& town) { return "thorp_" + town; }
inline std::string snapshot_stream(const std::string& town) {
    return "OBJ_" + snapshot_bucket(town);
}

} // namespace thorp::realm::names
