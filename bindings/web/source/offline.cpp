// What the thorp command of the npm package has in place of sockets and other programs: a refusal.
#include "common/failure.hpp"
#include "common/godot_scene.hpp"
#include "thorp/http.h"
#include "thorp/net_error.h"
#include "thorp/udp.h"

namespace app {

bool is_godot_scene(std::string_view name) { return name.ends_with(".tscn"); }

std::string bake_godot_scene(const std::string& scene, bool /*is_strict*/) {
    fail("{}: only the native thorp command can have Godot read a scene", scene);
}

} // namespace app

const char* thorp_net_last_error() { return "only the native thorp command has a network"; }

void thorp_http_def_init(thorp_http_def* def, uint32_t /*size*/) { *def = {}; }
thorp_status thorp_http_create(const thorp_http_def* /*def*/, thorp_http** /*http*/) {
    return THORP_ERROR_BAD_ARGUMENT;
}
void thorp_udp_def_init(thorp_udp_def* def, uint32_t /*size*/) { *def = {}; }
thorp_status thorp_udp_host(const thorp_udp_def* /*def*/, thorp_udp** /*udp*/) {
    return THORP_ERROR_BAD_ARGUMENT;
}
thorp_status thorp_udp_join(const thorp_udp_def* /*def*/, thorp_udp** /*udp*/) {
    return THORP_ERROR_BAD_ARGUMENT;
}

// Nothing is ever made for these to be given.
void thorp_http_destroy(thorp_http* /*http*/) {}
thorp_source thorp_http_source(thorp_http* /*http*/) { return {}; }
void thorp_udp_destroy(thorp_udp* /*udp*/) {}
thorp_transport thorp_udp_transport(thorp_udp* /*udp*/) { return {}; }
thorp_text thorp_udp_invitation(const thorp_udp* /*udp*/) { return {}; }
uint32_t thorp_udp_port(const thorp_udp* /*udp*/) { return 0; }
