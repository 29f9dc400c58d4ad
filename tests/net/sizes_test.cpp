// Programs that were built against other headers than thorp-net's.
#include "support/sizes.hpp"
#include "thorp/http.h"
#include "thorp/thorp.hpp"
#include "thorp/udp.h"

namespace thorp::testing {
namespace {

TEST(NetSizes, HttpRefusesStructsOfAnotherSize) {
    Handle<thorp_http, thorp_http_destroy> http;
    expect_size_checked(
        "thorp_http_def", thorp_http_def_init,
        [&](auto* it) { return thorp_http_create(it, http.put()); }, thorp_net_last_error);

    Initialised<thorp_http_def, thorp_http_def_init> def;
    def.url = text("http://127.0.0.1/pack"); // Nothing is fetched.
    ASSERT_EQ(thorp_http_create(&def, http.put()), THORP_OK);
    expect_size_checked(
        "thorp_http_counts", thorp_http_counts_init,
        [&](auto* it) { return thorp_http_copy_counts(http.get(), it); }, thorp_net_last_error);

    const thorp_source source = thorp_http_source(http.get());
    for (const size_t given : {sizeof(thorp_fetch) - 8, sizeof(thorp_fetch) + 8}) {
        thorp_fetch request{};
        request.struct_size = static_cast<uint32_t>(given);
        EXPECT_EQ(source.fetch(source.user, &request), THORP_ERROR_BAD_ARGUMENT);
        EXPECT_EQ(thorp_net_last_error(), advice_to_rebuild("thorp_fetch", given, sizeof request));
    }
}

TEST(NetSizes, UdpRefusesStructsOfAnotherSize) {
    Handle<thorp_udp, thorp_udp_destroy> udp;
    for (const auto start : {thorp_udp_join, thorp_udp_host}) {
        expect_size_checked(
            "thorp_udp_def", thorp_udp_def_init, [&](auto* it) { return start(it, udp.put()); },
            thorp_net_last_error);
    }
    ASSERT_TRUE(udp) << thorp_net_last_error(); // The defaults make a host, on loopback.
    expect_size_checked(
        "thorp_udp_counts", thorp_udp_counts_init,
        [&](auto* it) { return thorp_udp_copy_counts(udp.get(), it); }, thorp_net_last_error);
}

} // namespace
} // namespace thorp::testing
