// The station's decks, from the server to the simulation, as a game would have them.

#include "support/pack_server.hpp"
#include "thorp/http.h"
#include "thorp/thorp.hpp"

#include <gtest/gtest.h>

#include <filesystem>

namespace thorp {
namespace {

support::PackServer::Files bake_station() {
    thorp_file file{};
    Town town;
    TownDef def;
    def.files = &file;
    def.file_count = 1;
    EXPECT_EQ(thorp_built_in_file(text("station"), &file), THORP_OK);
    EXPECT_EQ(town.create(def), THORP_OK);
    support::PackServer::Files files;
    const thorp_zone_file art{2, 0, text("walls.png"), {"paint", 5}};
    BakeDef bake;
    bake.files = &art;
    bake.file_count = 1;
    bake.user = &files;
    bake.write = [](void* user, thorp_text path, thorp_bytes contents) -> thorp_status {
        (*static_cast<support::PackServer::Files*>(user))[std::string(view_of(path))].assign(
            static_cast<const char*>(contents.data), contents.size);
        return THORP_OK;
    };
    EXPECT_EQ(town.bake(bake), THORP_OK);
    return files;
}

/// Visits every deck, and gives the summary.
std::string visit_decks(const std::string& manifest, const std::string& url,
                        const std::string& cache) {
    Initialised<thorp_http_def, thorp_http_def_init> http_def;
    http_def.url = text(url);
    http_def.cache_folder = text(cache);
    Handle<thorp_http, thorp_http_destroy> http;
    EXPECT_EQ(thorp_http_create(&http_def, http.put()), THORP_OK);
    TownDef town_def;
    town_def.manifest = {manifest.data(), manifest.size()};
    town_def.source = thorp_http_source(http.get());
    Town town;
    EXPECT_EQ(town.create(town_def), THORP_OK);
    WorldDef def;
    def.town = town.get();
    def.people = 40;
    def.retry_milliseconds = 1;
    World world;
    EXPECT_EQ(world.create(def), THORP_OK) << thorp_last_error();
    ObserveDef observer;
    observer.key = text("player");
    observer.radius = 1000;
    for (; observer.position.zone < 4; ++observer.position.zone) {
        EXPECT_EQ(world.observe(observer), THORP_OK);
        EXPECT_EQ(world.step(5000), THORP_OK);
    }
    OpenFile art;
    thorp_bytes contents{};
    EXPECT_EQ(world.open_file(1, "walls.png", art, contents), THORP_ERROR_NOT_FOUND);
    while (world.open_file(2, "walls.png", art, contents) == THORP_ERROR_BUSY) {
        std::this_thread::yield();
    }
    EXPECT_EQ(contents.size, 5U);
    Reader reader;
    thorp_text summary{};
    EXPECT_EQ(world.begin_read(0, reader), THORP_OK);
    EXPECT_EQ(reader.summary(summary), THORP_OK);
    return std::string(view_of(summary));
}

TEST(Streamed, TheStationComesThroughABadServerAndASecondStartDownloadsNothing) {
    const support::PackServer::Files files = bake_station();
    support::PackServer server(files);
    constexpr std::array faults{support::Fault::Kind::status, support::Fault::Kind::cut,
                                support::Fault::Kind::wrong_bytes};
    size_t next = 0;
    for (const auto& [path, contents] : files) {
        server.inject(path, {faults[next++ % faults.size()], 2});
    }
    const std::string cache = ::testing::TempDir() + "thorp-decks-" + std::to_string(getpid());
    const std::string first = visit_decks(files.at("town.pack"), server.url(), cache);
    const uint64_t requests = server.counts().requests;
    EXPECT_EQ(requests, 3 * (files.size() - 1));
    EXPECT_EQ(visit_decks(files.at("town.pack"), server.url(), cache), first);
    EXPECT_EQ(server.counts().requests, requests);
    std::filesystem::remove_all(cache);
}

} // namespace
} // namespace thorp
