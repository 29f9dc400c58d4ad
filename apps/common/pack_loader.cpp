#include "common/pack_loader.hpp"

#include "common/files.hpp"
#include "thorp/http.h"

#include <filesystem>

namespace app {

namespace {

std::shared_ptr<thorp_http> connect_to(const std::string& folder_url, const std::string& cache) {
    thorp::Initialised<thorp_http_def, thorp_http_def_init> def;
    def.url = thorp::text(folder_url);
    def.cache_folder = thorp::text(cache);
    thorp_http* http = nullptr;
    if (thorp_http_create(&def, &http) != THORP_OK) {
        fail("{}: {}", folder_url, thorp_net_last_error());
    }
    return {http, thorp_http_destroy};
}

std::string download(const thorp_source& source, const std::string& url, std::string_view path) {
    constexpr uint64_t largest_manifest = uint64_t{1} << 30U;
    struct Download {
        std::string contents;
        std::string cause;
    } download;
    thorp_fetch request{};
    request.struct_size = sizeof request;
    request.path = thorp::text(path);
    request.most_bytes = largest_manifest;
    request.sink = &download;
    request.write = [](void* sink, thorp_bytes piece) -> thorp_status {
        static_cast<Download*>(sink)->contents += view_of(piece);
        return THORP_OK;
    };
    request.explain = [](void* sink, thorp_text cause) {
        static_cast<Download*>(sink)->cause = thorp::view_of(cause);
    };
    if (source.fetch(source.user, &request) != THORP_OK) {
        fail("{}: {}", url, download.cause);
    }
    return std::move(download.contents);
}

} // namespace

bool is_pack(std::string_view name) { return name.ends_with(".pack"); }

LoadedTown load_pack(const TownOptions& options) {
    const std::string& name = options.name;
    if (!options.mods.empty()) {
        fail("{}: a pack takes no mods; give them to 'thorp bake'", name);
    }
    const bool is_remote = name.starts_with("http://") || name.starts_with("https://");
    const size_t folder_size = name.find_last_of('/') + 1;
    const std::string folder = name.substr(0, folder_size);
    const std::shared_ptr<thorp_http> http =
        is_remote ? connect_to(folder, options.cache) : nullptr;
    thorp::TownDef def;
    def.source = is_remote ? thorp_http_source(http.get())
                           : thorp_source{nullptr, nullptr, thorp::text(folder)};
    const std::string manifest =
        is_remote ? download(def.source, name, name.substr(folder_size)) : read_file(name);
    def.manifest = {manifest.data(), manifest.size()};
    LoadedTown loaded = make_town(def, name);
    loaded.source = http;
    loaded.facts.update({{"levels", Json::array()}, {"scenes", Json::array()}});
    loaded.files.assign(is_remote ? 0 : 1, name);
    return loaded;
}

} // namespace app
